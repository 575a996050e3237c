# Crossplane may compose Secrets and providers' resources by default, but not these.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossplane-git-access
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [argoproj.io]
  resources: [applications, applicationsets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [external-secrets.io]
  resources: [externalsecrets]
  verbs: [get, list, watch, create, update, patch, delete]
# For mintToken.
- apiGroups: [generators.external-secrets.io]
  resources: [githubaccesstokens]
  verbs: [get, list, watch, create, update, patch, delete]
