# Git, Helm and OCI repositories, a Secret for the source hydrator's pushes, and a template.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: argocd-repositories
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: gitlab, source: Secret, secretRef: {namespace: crossplane-system, name: gitlab-token}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitlab
        scopes: [https://gitlab.com/acme/, https://charts.example.com/, oci://registry.gitlab.com/acme/]
      argocd:
        repositories:
        - {url: "https://gitlab.com/acme/apps", depth: 1, enableLfs: true, project: shop}
        - {url: "https://gitlab.com/acme/hydrated.git", write: true}
        - {url: "https://charts.example.com/stable", type: helm}
        - {url: "oci://registry.gitlab.com/acme/manifests"}
        - {url: "oci://ghcr.io/other/charts", type: helm, public: true}
        credentialTemplates:
        - url: https://gitlab.com/acme/teams
