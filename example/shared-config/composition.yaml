# One XR of this kind gives a token to the Workspaces of every other XR. Apply xrd.yaml and this
# file as they are. Only administrators may create the XR, so its spec is trusted.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shared-config
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: SharedGitConfig}
  mode: Pipeline
  pipeline:
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      trustedPaths: [xr.spec, xr.metadata.name]
      credentials:
      - name: git
        unless: $(xr.spec.githubApp)
        scopes: [$(xr.spec.scope)]
        from: {secret: {namespace: $(xr.spec.secretRef.namespace), name: $(xr.spec.secretRef.name)}}
      - name: git
        when: $(xr.spec.githubApp)
        mintToken: true
        scopes: [$(xr.spec.scope)]
        from: {secret: {namespace: $(xr.spec.secretRef.namespace), name: $(xr.spec.secretRef.name)}}
      terraform:
        sharedConfigs:
        - name: $(xr.metadata.name)
          copyOf: {apiVersion: $(xr.spec.copyOf.apiVersion), name: $(xr.spec.copyOf.name)}
          credentials: [git]
          allowedNamespaces: [$(xr.spec.allowedNamespaces)]
