# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: git
  namespace: team-a
data:
  token: ZXhhbXBsZS10ZWFtLXRva2Vu  # example-team-token
