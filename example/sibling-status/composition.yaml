# A sibling makes each repository, and Argo CD gets its URL from that sibling's status. Until the URL
# is there, only its own Secret waits.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sibling-status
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
          {{- range .observed.composite.resource.spec.repositories }}
          ---
          apiVersion: tf.upbound.io/v1beta1
          kind: Workspace
          metadata:
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: repo-{{ . }}
          spec:
            forProvider:
              source: Inline
              module: |
                # A real one has a gitlab_project, and outputs its http_url_to_repo.
                variable "name" {}
                output "url" { value = "https://gitlab.com/acme/${var.name}.git" }
              vars: [{key: name, value: "{{ . }}"}]
          {{- end }}
  - step: git-access
    functionRef: {name: function-git-access}
    input:
      apiVersion: gitaccess.fn.crossplane.io/v1alpha1
      kind: GitAccess
      credentials:
      - name: gitlab
        scopes: [https://gitlab.com/acme/]
        from: {secret: {namespace: crossplane-system, name: gitlab-token}}
      argocd:
        repositories:
        - forEach: xr.spec.repositories
          url: $(resources[repo-$(item)].status.atProvider.outputs.url)
  - step: readiness
    functionRef: {name: function-auto-ready}
