# This is what Crossplane makes of claim.yaml. In a cluster, apply that.
apiVersion: example.org/v1
kind: XProject
metadata:
  name: demo
spec:
  claimRef: {apiVersion: example.org/v1, kind: Project, namespace: team-a, name: demo}
  secretName: github
