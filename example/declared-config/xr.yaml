apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    compositionRef: {name: declared-config}
  region: eu-west-1
