# The XR of a claim, with a Secret of the claim's namespace. That is the tenant's own credential,
# so it serves only the tenant's project.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: claim
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XProject}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: github
        scopes: [https://github.com/acme/]
        from: {secret: {name: $(xr.spec.secretName)}}
      argocd:
        project: $(namespace)
        repositories:
        - url: https://github.com/acme/apps.git
