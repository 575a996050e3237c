# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbg==  # example-token
---
apiVersion: tf.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "default"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  # With no such entry, git would use the login of whichever Workspace ran last.
  credentials:
  - {filename: .git-credentials, source: None}
