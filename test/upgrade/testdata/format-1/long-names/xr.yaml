apiVersion: example.org/v1
kind: Stack
metadata:
  name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
  namespace: team-a
spec: {}
