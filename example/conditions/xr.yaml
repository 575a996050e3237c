apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    compositionRef: {name: conditions}
  gitops: true
  services:
  - {name: shop, title: The shop}
  - {name: search}
  - {name: legacy, archived: true}
