apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  region: eu-west-1
