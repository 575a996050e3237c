# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: minted
  namespace: crossplane-system
data:
  attribute.token: ZXhhbXBsZS1taW50ZWQtdG9rZW4=  # example-minted-token
