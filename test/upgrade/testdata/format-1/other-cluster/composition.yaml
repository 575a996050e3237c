# Argo CD in another cluster. The credential travels as an ExternalSecret, so its value is in no
# Object.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: other-cluster
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: apps
        scopes: [https://gitlab.com/acme/]
        from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: aws}, key: prod/eks/argocd-token}}
      argocd:
        bootstrap: {url: "https://gitlab.com/acme/bootstrap.git", path: k8s}
        via:
          providerKubernetes: {providerConfigRef: {name: workload-cluster}}
