# A sibling mints the token. The Workspace that needs it is held back until observed.yaml shows
# it, and the sibling never is.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: connection-details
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
              gotemplating.fn.crossplane.io/composition-resource-name: access-token
          spec:
            forProvider:
              source: Inline
              module: |
                # A real one has a gitlab_group_access_token, and outputs its token.
                output "token" {
                  value     = file("/run/example/token")
                  sensitive = true
                }
            writeConnectionSecretToRef: {namespace: crossplane-system, name: minted}
          ---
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
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: minted
        scopes: [https://gitlab.com/acme/]
        from: {connectionDetails: {resource: access-token}}
        username: deploy
      terraform:
        providerConfig: {}
        nestedCredentials: [minted]
  - step: readiness
    functionRef: {name: function-auto-ready}
