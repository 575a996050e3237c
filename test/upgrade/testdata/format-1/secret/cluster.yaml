# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: github
  namespace: crossplane-system
  annotations:
    gitaccess.fn.crossplane.io/scopes: https://github.com/acme/
data:
  GITHUB_TOKEN: ZXhhbXBsZS10b2tlbg==  # example-token
