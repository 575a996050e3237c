# An app of apps. The store key holds a url, which is the credential's scope, and a login.
# Crossplane needs rbac.yaml.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: bootstrap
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
      - name: bootstrap
        from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: aws}, key: example/eks/argocd-bootstrap-token}}
      argocd:
        bootstrap:
          url: https://gitlab.com/example/argocd-bootstrap.git
          targetRevision: main
          path: clusters/$(xr.metadata.name)
