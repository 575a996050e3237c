# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbg==  # example-token
