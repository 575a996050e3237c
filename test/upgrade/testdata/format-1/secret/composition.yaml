# A Secret in the cluster that states its own scopes, so that the Composition needs none.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: secret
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
      - name: github
        from: {secret: {namespace: crossplane-system, name: github}}
      argocd:
        repositories:
        - url: https://github.com/acme/apps.git
