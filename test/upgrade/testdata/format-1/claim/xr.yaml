apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  claimRef: {apiVersion: example.org/v1, kind: PlatformClaim, namespace: team-a, name: demo}
  secretName: github
