# Sources as people paste them. Each Workspace says in an annotation what was rewritten.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: module-sources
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
              gotemplating.fn.crossplane.io/composition-resource-name: browser
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/infra/modules/-/tree/v1.2.0/vpc?ref_type=tags
          ---
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: clone-button
          spec:
            forProvider:
              source: Remote
              module: git@gitlab.com:acme/network.git
          ---
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: misplaced-ref
          spec:
            forProvider:
              source: Remote
              module: git::https://gitlab.com/acme/infra.git?ref=v1.2.0//dns
          ---
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: public
          spec:
            forProvider:
              source: Remote
              module: github.com/example/modules/queue?ref=v2.0.0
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
        providerConfig: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
