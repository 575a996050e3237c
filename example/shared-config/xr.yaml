apiVersion: example.org/v1
kind: SharedGitConfig
metadata:
  name: git-acme
spec:
  scope: https://gitlab.com/acme/
  secretRef: {name: gitlab-token}
  allowedNamespaces: "*"
