# The examples share this kind, so it takes any spec. Yours should list its fields.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: platforms.example.org
spec:
  group: example.org
  names: {kind: Platform, plural: platforms}
  scope: Cluster
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
