# The XR no longer wants its Workspace, which is still destroying. Its config, Secret and Usages
# stay until it is gone.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: dropped-workspace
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
          {{- if .observed.composite.resource.spec.enabled }}
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            name: demo-network
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: network
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/network.git
          {{- end }}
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
