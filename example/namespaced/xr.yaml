apiVersion: example.org/v1
kind: Stack
metadata:
  name: demo
  namespace: team-a
spec:
  crossplane:
    compositionRef: {name: namespaced}
