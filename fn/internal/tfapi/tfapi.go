// Package tfapi knows the APIs of provider-terraform and provider-opentofu.
package tfapi

import (
	"cmp"
	"path"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// KindWorkspace is the kind of a Workspace in every group.
const KindWorkspace = "Workspace"

// The values of a Workspace's source.
const (
	SourceRemote = "Remote"
	SourceInline = "Inline"
	SourceFlux   = "Flux"
)

// An API is one of the providers' API groups.
type API struct {
	Group      string
	Namespaced bool
	// Old is true for the group whose Workspaces have no env, and whose
	// configs have neither backendFile nor pluginCache.
	Old bool
	// CLIConfig is the file in which the CLI finds registry tokens.
	CLIConfig string
}

var apis = map[string]API{
	"tf.upbound.io":         {CLIConfig: ".terraformrc"},
	"tf.m.upbound.io":       {CLIConfig: ".terraformrc", Namespaced: true},
	"opentofu.upbound.io":   {CLIConfig: ".tofurc"},
	"opentofu.m.upbound.io": {CLIConfig: ".tofurc", Namespaced: true},
	"tf.crossplane.io":      {CLIConfig: ".terraformrc", Old: true},
}

// Of returns the API of a resource, if it is one of the providers'.
func Of(body wire.Value) (API, bool) {
	group := compose.Group(body)
	api, ok := apis[group]
	api.Group = group
	return api, ok
}

// IsWorkspace reports whether a resource is a Workspace.
func IsWorkspace(body wire.Value) bool {
	_, ok := Of(body)
	return ok && body.Text("kind") == KindWorkspace
}

// ConfigOf returns the config that a Workspace in this namespace refers to.
func (a API) ConfigOf(workspace wire.Value, namespace string) compose.ID {
	ref := workspace.Get("spec", "providerConfigRef")
	id := compose.ID{APIVersion: workspace.Text("apiVersion"), Kind: v1alpha1.KindProviderConfig, Name: cmp.Or(ref.Text("name"), "default")}
	switch {
	case a.Namespaced && ref.Text("kind") == v1alpha1.KindProviderConfig:
		id.Namespace = namespace
	case a.Namespaced:
		id.Kind = v1alpha1.KindClusterProviderConfig
	}
	return id
}

// SecretOf returns the Secret and key that a config's credentials entry
// names. A namespaced config reads only its own namespace, whatever it says.
func SecretOf(entry wire.Value, config compose.ID) (secret compose.ID, key string) {
	ref := entry.Get("secretRef")
	return compose.SecretID(cmp.Or(config.Namespace, ref.Text("namespace")), ref.Text("name")), ref.Text("key")
}

// IsJSON reports whether an Inline Workspace's module is JSON.
func IsJSON(forProvider wire.Value) bool { return forProvider.Text("inlineFormat") == "JSON" }

// Entrypoint returns the subdirectory in which the provider runs Terraform, or
// "" for the module's root.
func Entrypoint(forProvider wire.Value) string {
	if dir := forProvider.Text("entrypoint"); dir != "" {
		return path.Clean("/" + strings.ReplaceAll(dir, "../", ""))[1:]
	}
	return ""
}

// IsOpenTofu reports whether the group is provider-opentofu's.
func (a API) IsOpenTofu() bool { return strings.HasPrefix(a.Group, "opentofu.") }

// Scoped drops the namespace of a cluster-scoped kind, which a manifest may
// still state.
func (a API) Scoped(id compose.ID) compose.ID {
	if !a.Namespaced || id.Kind == v1alpha1.KindClusterProviderConfig {
		id.Namespace = ""
	}
	return id
}
