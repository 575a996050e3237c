apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: platforms.example.org}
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
          spec:
            type: object
            properties:
              secretName: {type: string}
              secretNamespace: {type: string}
              woken: {type: string}
              claimRef: {type: object, properties: {namespace: {type: string}}}
          status:
            type: object
            properties:
              note: {type: string}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: stacks.example.org}
spec:
  group: example.org
  names: {kind: Stack, plural: stacks}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              secretName: {type: string}
              secretNamespace: {type: string}
              woken: {type: string}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xlegacies.example.org}
spec:
  group: example.org
  names: {kind: XLegacy, plural: xlegacies}
  claimNames: {kind: Legacy, plural: legacies}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              secretName: {type: string}
              secretNamespace: {type: string}
              woken: {type: string}
