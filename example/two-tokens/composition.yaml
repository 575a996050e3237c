# Two tokens for one host. Each root module gets a config of its own; nested modules get a helper
# for each scope.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: two-tokens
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
              module: https://gitlab.com/acme/infra/network.git?ref=v1
          ---
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: queue
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/modules/queue.git?ref=v1
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: infra, source: Secret, secretRef: {namespace: crossplane-system, name: infra-token}}
    - {name: modules, source: Secret, secretRef: {namespace: crossplane-system, name: modules-token}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: infra
        scopes: [https://gitlab.com/acme/infra/]
      - name: modules
        scopes: [https://gitlab.com/acme/modules/]
      terraform:
        nestedCredentials: [modules]
  - step: readiness
    functionRef: {name: function-auto-ready}
