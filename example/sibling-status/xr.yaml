apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    compositionRef: {name: sibling-status}
  repositories: [shop]
