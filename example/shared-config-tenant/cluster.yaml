# What the cluster holds.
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
---
# What ../shared-config composes. A config that you write by hand needs only this metadata.
apiVersion: tf.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: git-acme
  labels:
    gitaccess.fn.crossplane.io/copy-of: default
  annotations:
    gitaccess.fn.crossplane.io/scopes: https://gitlab.com/acme/
    gitaccess.fn.crossplane.io/allowed-namespaces: "*"
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "default"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    source: Secret
    secretRef: {namespace: crossplane-system, name: git-acme, key: .git-credentials}
