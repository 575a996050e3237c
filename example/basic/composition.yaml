# The common case. An earlier step composes a Workspace and an Application; one token serves both.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: basic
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
              module: https://gitlab.com/acme/network.git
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
            source: {repoURL: "https://gitlab.com/acme/apps", path: k8s}
            destination: {server: "https://kubernetes.default.svc", namespace: apps}
            syncPolicy: {automated: {}, syncOptions: [CreateNamespace=true]}
  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: gitlab, source: Secret, secretRef: {namespace: crossplane-system, name: gitlab-token}}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitlab
        scopes: [https://gitlab.com/acme/]
      terraform: {}
      argocd: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
