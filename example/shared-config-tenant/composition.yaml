# A namespaced XR with no credential. Its Workspace is pointed at the config that
# ../shared-config composes.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shared-config-tenant
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Stack}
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
          apiVersion: tf.m.upbound.io/v1beta1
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
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      terraform: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
