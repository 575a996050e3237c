apiVersion: example.org/v1
kind: Project
metadata:
  name: demo
  namespace: team-a
spec:
  secretName: github
