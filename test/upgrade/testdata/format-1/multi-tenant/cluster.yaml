# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: git
  namespace: team-a
data:
  token: ZXhhbXBsZS10ZWFtLXRva2Vu  # example-team-token
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-token
  namespace: team-a
  annotations:
    gitaccess.fn.crossplane.io/scopes: https://github.com/team-a/
data:
  token: ZXhhbXBsZS1zaG9wLXRva2Vu  # example-shop-token
