apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    compositionRef: {name: other-cluster}
