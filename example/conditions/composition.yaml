# Switches, and a reference inside a default.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: conditions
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
      - name: gitlab
        scopes: [https://gitlab.com/acme/]
        from: {secret: {namespace: crossplane-system, name: gitlab-token}}
      argocd:
        when: $(xr.spec.gitops:-false)
        repositories:
        - forEach: xr.spec.services
          unless: $(item.archived:-false)
          name: $(item.title:-$(item.name))
          url: https://gitlab.com/acme/$(item.name).git
