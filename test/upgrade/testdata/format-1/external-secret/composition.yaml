# A token in an External Secrets store, on the first reconcile: the ExternalSecret is composed,
# and the repository waits for what it makes.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: external-secret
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
      - name: vault
        scopes: [https://gitlab.com/acme/]
        from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: aws}, key: prod/eks/argocd-token}}
      argocd:
        repositories:
        - url: https://gitlab.com/acme/apps.git
