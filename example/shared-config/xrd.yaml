apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: sharedgitconfigs.example.org
spec:
  group: example.org
  names: {kind: SharedGitConfig, plural: sharedgitconfigs}
  scope: Cluster
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [scope, secretRef, allowedNamespaces]
            properties:
              scope:
                description: The URL below which the token is used, such as https://gitlab.com/acme/.
                type: string
              secretRef:
                description: The Secret with the token, or with the GitHub App.
                type: object
                required: [name]
                properties:
                  name: {type: string}
                  namespace: {type: string, default: crossplane-system}
              githubApp:
                description: Says that the Secret holds a GitHub App. That needs External Secrets.
                type: boolean
                default: false
              allowedNamespaces:
                description: The namespaces whose XRs may use the token, with commas, or * for every XR.
                type: string
              copyOf:
                description: The cluster-scoped config that the Workspaces refer to.
                type: object
                default: {}
                properties:
                  apiVersion: {type: string, default: tf.m.upbound.io/v1beta1}
                  name: {type: string, default: default}
