# A ProviderConfig declared in the step, with a state backend of its own, and a listed repository.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: declared-config
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: network
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/network.git
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: gitlab, source: Secret, secretRef: {namespace: crossplane-system, name: gitlab-token}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitlab
        scopes: [https://gitlab.com/acme/]
      terraform:
        providerConfig:
          configuration: |
            provider "aws" {
              region = "$(xr.spec.region)"
            }
      argocd:
        repositories:
        - {url: "https://gitlab.com/acme/apps.git", name: apps}
  - step: readiness
    functionRef: {name: function-auto-ready}
