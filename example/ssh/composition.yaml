# A host that offers only SSH. Nested modules and Argo CD get the key from a Secret. The
# provider's pod needs ssh: see provider.yaml.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ssh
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
                  source = "ssh://git@git.example.com:7999/acme/network.git?ref=v1"
                }
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: deploy-key, source: Secret, secretRef: {namespace: crossplane-system, name: deploy-key}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: deploy-key
        scopes: ["ssh://git@git.example.com:7999/acme/"]
      terraform:
        providerConfig: {}
      argocd:
        repositories:
        - url: ssh://git@git.example.com:7999/acme/apps.git
  - step: readiness
    functionRef: {name: function-auto-ready}
