# Workspaces of both providers and both scopes in one XR, each on a copy of its own config.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: mixed-providers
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
              gotemplating.fn.crossplane.io/composition-resource-name: cluster-scoped
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/network.git
          ---
          apiVersion: opentofu.m.upbound.io/v1beta1
          kind: Workspace
          metadata:
            namespace: infra
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: namespaced
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/network.git
            providerConfigRef: {kind: ProviderConfig, name: default}
          ---
          apiVersion: tf.m.upbound.io/v1beta1
          kind: Workspace
          metadata:
            namespace: infra
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: cluster-config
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
        rewriteNestedSSH: false
  - step: readiness
    functionRef: {name: function-auto-ready}
