# The credentials are listed in an EnvironmentConfig, so that Compositions need not repeat them. The
# first step puts it into the pipeline's context, as function-environment-configs would.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: environment
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Platform}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-go-templating}
    requirements:
      requiredResources:
      - {requirementName: environment, apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, name: git}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
          kind: Context
          data:
            apiextensions.crossplane.io/environment: {{ toJson (index .requiredResources.environment.items 0).resource.data }}
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - forEach: env.forges
        name: $(item.secret)
        scopes: [$(item.url)]
        from: {secret: {namespace: crossplane-system, name: $(item.secret)}}
      argocd:
        credentialTemplates:
        - forEach: env.forges
          url: $(item.url)
