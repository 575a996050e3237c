# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: oauth
  namespace: crossplane-system
data:
  username: cHJveHk=  # proxy
  password: ZXhhbXBsZS1wYXNzd29yZA==  # example-password
---
apiVersion: v1
kind: Secret
metadata:
  name: staff
  namespace: ingress
data:
  ops: ZXhhbXBsZS1vcHMtcGFzc3dvcmQ=  # example-ops-password
  qa: ZXhhbXBsZS1xYS1wYXNzd29yZA==  # example-qa-password
