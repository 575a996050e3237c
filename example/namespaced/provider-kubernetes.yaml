# What argocd.via needs when Argo CD is in this cluster. Apply it once, and give the Provider
# `runtimeConfigRef: {name: provider-kubernetes}`.
#
# A provider's service account is named after its revision, unless this fixes the name.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-kubernetes
spec:
  serviceAccountTemplate:
    metadata:
      name: provider-kubernetes
---
# When Argo CD is in another cluster, bind this Role there, to the identity that the config uses.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: git-access
  namespace: argocd
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [external-secrets.io]
  resources: [externalsecrets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [argoproj.io]
  resources: [applications, applicationsets]
  verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: git-access
  namespace: argocd
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: git-access}
subjects:
- {kind: ServiceAccount, name: provider-kubernetes, namespace: crossplane-system}
---
# For namespaced XRs. Whoever may create an Object, in any namespace, can act through this config
# with all of the provider's permissions. So let tenants create XRs, and not Objects.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: in-cluster
spec:
  credentials: {source: InjectedIdentity}
---
# For cluster-scoped XRs.
apiVersion: kubernetes.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: in-cluster
spec:
  credentials: {source: InjectedIdentity}
