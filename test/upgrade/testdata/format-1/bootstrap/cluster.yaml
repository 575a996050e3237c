# What the cluster holds. Every credential here is made up.
# External Secrets makes this from the store key.
apiVersion: v1
kind: Secret
metadata:
  name: demo-argocd-bootstrap-token-vdvl4ewc5koi
  namespace: crossplane-system
data:
  url: aHR0cHM6Ly9naXRsYWIuY29tL2V4YW1wbGU=  # https://gitlab.com/example
  username: YXJnb2Nk  # argocd
  password: ZXhhbXBsZS1ib290c3RyYXAtdG9rZW4=  # example-bootstrap-token
