# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: github
  namespace: team-a
data:
  GITHUB_TOKEN: ZXhhbXBsZS10b2tlbg==  # example-token
