apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-git-access
  annotations:
    meta.crossplane.io/maintainer: The function-git-access maintainers
    meta.crossplane.io/source: github.com/function-git-access/function-git-access
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Gives Terraform and OpenTofu Workspaces and Argo CD access to private repositories.
    meta.crossplane.io/readme: |
      A Composition step that binds each credential to URL scopes, and gives it to whatever needs
      a repository in those scopes and to nothing else.

      - Corrects the module sources of Terraform and OpenTofu Workspaces, and composes their
        ProviderConfigs with mounted git credentials, keeping their state backend.
      - Composes Argo CD repository Secrets and a bootstrap Application, in this cluster or another.
      - Reads tokens and SSH keys from step credentials, Secrets, sibling resources and External
        Secrets, and keeps tenants from reaching each other's.

      See the [manual](https://github.com/function-git-access/function-git-access#readme).
spec:
  crossplane:
    version: ">=v2.0.0-0"
  capabilities: [composition]
