# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: infra-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS1pbmZyYS10b2tlbg==  # example-infra-token
---
apiVersion: v1
kind: Secret
metadata:
  name: modules-token
  namespace: crossplane-system
data:
  username: ZGVwbG95  # deploy
  password: ZXhhbXBsZS1tb2R1bGVzLXRva2Vu  # example-modules-token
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
