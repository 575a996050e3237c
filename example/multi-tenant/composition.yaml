# Tenants list their repositories in a namespaced XR, each with a Secret of their own namespace. A
# Secret serves only the URLs that it states, and only the tenant's project. The module is the
# platform's: whoever chooses module code can read every Secret of the cluster.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: multi-tenant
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
          apiVersion: opentofu.m.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: infra
          spec:
            forProvider:
              source: Remote
              module: https://gitlab.com/acme/modules/infra.git?ref=v3
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: modules
        scopes: [https://gitlab.com/acme/modules/]
        from: {secret: {name: "$(xr.spec.git.secretName:-git)"}}
      - forEach: xr.spec.repositories
        name: repository-$(item.name)
        scopes: [$(item.url)]
        from: {secret: {name: $(item.secretName)}}
      terraform:
        providerConfig: {}
        requireRef: true
      argocd:
        project: $(namespace)
        repositories:
        - {forEach: xr.spec.repositories, url: $(item.url), name: $(item.name)}
        via:
          providerKubernetes:
            providerConfigRef: {name: in-cluster}
            # These are the tenant's own credentials, in Objects of the tenant's own namespace.
            exposeCredentials: true
  - step: readiness
    functionRef: {name: function-auto-ready}
