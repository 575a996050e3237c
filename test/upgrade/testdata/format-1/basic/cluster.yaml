# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==  # example-token/with@odd:chars
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  name: default
spec:
  credentials:
  - filename: aws-credentials
    source: Secret
    secretRef: {namespace: crossplane-system, name: aws, key: credentials}
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "default"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
