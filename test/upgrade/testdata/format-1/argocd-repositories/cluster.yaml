# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==  # example-token/with@odd:chars
