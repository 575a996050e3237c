# An Inline Workspace. Its module blocks are corrected and get their credentials; a registry token
# goes into .terraformrc.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: inline-modules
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
              gotemplating.fn.crossplane.io/composition-resource-name: stack
          spec:
            forProvider:
              source: Inline
              module: |
                module "network" {
                  source = "git@gitlab.com:acme/network.git?ref=v1.2.0" # stays a comment
                }
                module "database" {
                  source  = "app.terraform.io/acme/database/aws"
                  version = "2.1.0"
                }
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: gitlab, source: Secret, secretRef: {namespace: crossplane-system, name: gitlab-token}}
    - {name: registry, source: Secret, secretRef: {namespace: crossplane-system, name: registry-token}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitlab
        scopes: [https://gitlab.com/acme/]
      - name: registry
        scopes: [https://app.terraform.io/acme/]
      terraform:
        requireRef: true
  - step: readiness
    functionRef: {name: function-auto-ready}
