# A host with a private CA. The credential's ca.crt reaches nested modules.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: private-ca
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
          apiVersion: opentofu.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: stack
          spec:
            forProvider:
              source: Inline
              module: |
                module "network" {
                  source = "https://git.example.com/acme/network.git?ref=v1"
                }
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: gitea, source: Secret, secretRef: {namespace: crossplane-system, name: gitea}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitea
        scopes: [https://git.example.com/acme/]
      terraform:
        providerConfig: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
