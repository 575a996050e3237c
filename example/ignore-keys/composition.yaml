# An Argo CD that manages itself stays Synced when its accounts change.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ignore-keys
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
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata:
            name: argocd
            namespace: argocd
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: argocd
              # This kind has no Ready condition.
              gotemplating.fn.crossplane.io/ready: "True"
          spec:
            project: default
            source: {repoURL: "https://gitlab.com/acme/argocd.git", path: .}
            destination: {server: "https://kubernetes.default.svc", namespace: argocd}
            syncPolicy:
              syncOptions: [ServerSideApply=true]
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
      argocd:
        ignoreKeys:
        - {kind: ConfigMap, name: argocd-cm, prefix: accounts.}
        - {kind: Secret, name: argocd-secret, namespace: argocd, prefix: accounts., applications: {names: [argocd]}}
