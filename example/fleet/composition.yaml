# An Application for each of the XR's clusters. Each Secret follows its Application, and is
# orphaned with it.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: fleet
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
          {{- range .observed.composite.resource.spec.clusters }}
          ---
          apiVersion: kubernetes.crossplane.io/v1alpha2
          kind: Object
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: apps-{{ . }}
          spec:
            providerConfigRef: {name: {{ . }}}
            deletionPolicy: Orphan
            forProvider:
              manifest:
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: apps, namespace: argocd}
                spec:
                  project: default
                  source: {repoURL: "https://gitlab.com/acme/apps.git", path: k8s}
                  destination: {server: "https://kubernetes.default.svc", namespace: default}
          {{- end }}
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      trustedPaths: [xr.spec.fleet]
      composed:
        labels: {fleet: $(xr.spec.fleet)}
      credentials:
      - name: apps
        scopes: [https://gitlab.com/acme/]
        from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: aws}, key: $(xr.spec.fleet)/argocd-token}}
      argocd:
        via:
          providerKubernetes: {}
  - step: readiness
    functionRef: {name: function-auto-ready}
