# Short-lived tokens for Helm charts in ECR. External Secrets writes them straight into Argo CD's Secret.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: generator
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: ecr
        scopes: [oci://111122223333.dkr.ecr.eu-west-1.amazonaws.com]
        from: {externalSecret: {generatorRef: {kind: ClusterGenerator, name: ecr}, refreshInterval: 1h}}
        consumers: [argocd]
      argocd:
        repositories:
        - {url: "oci://111122223333.dkr.ecr.eu-west-1.amazonaws.com/charts", type: helm}
