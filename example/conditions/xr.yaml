apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  gitops: true
  services:
  - {name: shop, title: The shop}
  - {name: search}
  - {name: legacy, archived: true}
