# A namespaced XR. Terraform uses a Secret of the XR's own namespace. Argo CD is in another, so
# its credential travels there as an ExternalSecret.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: namespaced
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Stack}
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
          apiVersion: tf.m.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: network
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/modules/network.git
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: modules
        scopes: [https://gitlab.com/acme/modules/]
        from: {secret: {name: git}}
      - name: apps
        scopes: [https://gitlab.com/acme/apps/$(namespace).git]
        from:
          externalSecret:
            storeRef: {kind: ClusterSecretStore, name: aws}
            key: teams/$(namespace)/argocd-token   # reads this team's repository, and no other
      terraform:
        providerConfig: {}
      argocd:
        project: $(namespace)
        repositories:
        - url: https://gitlab.com/acme/apps/$(namespace).git
        via:
          providerKubernetes: {providerConfigRef: {name: in-cluster}}
  - step: readiness
    functionRef: {name: function-auto-ready}
