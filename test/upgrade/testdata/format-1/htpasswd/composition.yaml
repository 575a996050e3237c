# Basic authentication for an ingress. The hashes in observed.yaml still verify, so they are kept.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: htpasswd
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: oauth, source: Secret, secretRef: {namespace: crossplane-system, name: oauth}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      htpasswd:
      - secret: {namespace: ingress, name: $(xr.metadata.name)-auth, key: auth}
        users:
        - from: {stepCredential: oauth}
        - from: {secret: {namespace: ingress, name: staff}}
          everyKey: true
