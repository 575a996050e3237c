apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-git-access
  annotations:
    # crossplane render then calls the one that you started: function-git-access --insecure
    render.crossplane.io/runtime: Development
spec:
  # For a cluster, put the package that you published here.
  package: registry.example.org/function-git-access:v0.1.0
