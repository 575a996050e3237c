# What the cluster holds. Every credential here is made up.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: git
data:
  forges:
  - {url: "https://gitlab.com/acme/", secret: gitlab-token}
  - {url: "https://github.com/acme/", secret: github-token}
---
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbg==  # example-token
---
apiVersion: v1
kind: Secret
metadata:
  name: github-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbg==  # example-token
