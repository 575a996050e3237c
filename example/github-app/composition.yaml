# One GitHub App serves a Workspace and an Application. The Workspace gets tokens that External
# Secrets mints, and that can only read these two repositories. It needs ../bootstrap/rbac.yaml.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: github-app
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: network
          spec:
            forProvider:
              source: Remote
              module: https://github.com/acme/network.git
          ---
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata:
            name: apps
            namespace: argocd
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: apps
              # This kind has no Ready condition.
              gotemplating.fn.crossplane.io/ready: "True"
          spec:
            project: default
            source: {repoURL: "https://github.com/acme/apps.git", path: k8s}
            destination: {server: "https://kubernetes.default.svc", namespace: default}
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: app
        scopes: [https://github.com/acme/network.git, https://github.com/acme/apps.git]
        from: {secret: {namespace: crossplane-system, name: github-app}}
        mintToken: true
        keys:                                  # paths into the JSON under the key config
          githubAppID: "config.app_auth[0].id"
          githubAppInstallationID: "config.app_auth[0].installation_id"
          githubAppPrivateKey: "config.app_auth[0].pem_file"
      terraform:
        providerConfig: {}
      argocd: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
