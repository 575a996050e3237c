//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// A layout is a way to combine the scopes of an XR, its Workspaces and their config.
type layout struct {
	xr stack.Ref
	// apiVersion is that of the Workspaces and configs.
	apiVersion, configKind string
}

var (
	clusterScoped = layout{xr: clusterXR, apiVersion: "tf.upbound.io/v1beta1", configKind: "ProviderConfig"}
	namespaced    = layout{xr: namespacedXR, apiVersion: "tf.m.upbound.io/v1beta1", configKind: "ProviderConfig"}
	// mixed has namespaced Workspaces, whose XR and config are cluster-scoped.
	mixed = layout{xr: clusterXR, apiVersion: "tf.m.upbound.io/v1beta1", configKind: "ClusterProviderConfig"}
)

func (l layout) hasNamespacedWorkspaces() bool { return strings.Contains(l.apiVersion, ".m.") }

// workspace returns the Workspace "network" for the earlier step. It refers to the story's own config.
func (s *story) workspace(l layout, source string) string {
	return s.workspaceWith(l, "network", fmt.Sprintf("forProvider: {source: Remote, module: %q}", source))
}

func (s *story) workspaceWith(l layout, key, spec string) string {
	namespace, config := "", "{name: "+s.name+"}"
	if l.hasNamespacedWorkspaces() {
		namespace, config = s.name, "{name: "+s.name+", kind: "+l.configKind+"}"
	}
	return fmt.Sprintf(`
apiVersion: %s
kind: Workspace
metadata:
  namespace: %q
  annotations: {gotemplating.fn.crossplane.io/composition-resource-name: %s}
spec: {providerConfigRef: %s, %s}
`, l.apiVersion, namespace, key, config, spec)
}

// ownBackend is an in-cluster backend that no other story uses.
func (s *story) ownBackend() string {
	return s.fill(`terraform {
  backend "kubernetes" {
    secret_suffix     = "${name}"
    namespace         = "crossplane-system"
    in_cluster_config = true
  }
}
`)
}

// putConfig writes the story's own config, with no credentials.
func (s *story) putConfig(l layout) { s.putConfigWith(l, s.ownBackend(), "[]") }

// putConfigWithLogin writes the story's own config as people do without this function.
func (s *story) putConfigWithLogin(l layout, configuration string) {
	s.Helper()
	file := "https://git:" + s.token.Value + "@" + stack.ForgeURL[len("https://"):] + "\n"
	s.Apply(rig.SecretManifest(s.fill("namespace: ${name}, name: by-hand"), map[string]string{"file": file}))
	s.putConfigWith(l, configuration,
		s.fill("[{filename: .git-credentials, source: Secret, secretRef: {namespace: ${name}, name: by-hand, key: file}}]"))
}

func (s *story) putConfigWith(l layout, configuration, credentials string) {
	s.Helper()
	namespace := ""
	if l == namespaced {
		namespace = s.name
	}
	s.Apply(
		fmt.Sprintf(
			"{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %q}, spec: {configuration: %q, credentials: %s}}",
			l.apiVersion,
			l.configKind,
			s.name,
			namespace,
			configuration,
			credentials,
		),
	)
}

// configOf returns the config that a Workspace refers to now.
func (s *story) configOf(l layout, workspace stack.Ref) rig.Object {
	s.Helper()
	name := s.Get(workspace).Text("spec.providerConfigRef.name")
	return s.Get(stack.Ref{APIVersion: l.apiVersion, Kind: l.configKind, Namespace: workspace.Namespace, Name: name})
}

// stepCredential is an input's credentials, for any layout.
const stepCredential = `
credentials:
- name: git
  scopes: ["${scope}"]
  shareWithXRNamespace: true
`

// storedCredential is stepCredential for the token that putInStore keeps under the key git.
const storedCredential = `
credentials:
- name: git
  scopes: ["${scope}"]
  from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: "${name}"}, key: git, refreshInterval: 5s}}
`
