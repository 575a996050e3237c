package api

import "strings"

// A Provider is one API group of provider-terraform or provider-opentofu.
type Provider struct {
	Group      string
	Namespaced bool
	// Old is true for the group whose Workspaces have no env, and whose
	// configs have neither backendFile nor pluginCache.
	Old bool
	// CLIConfig is the file in which the CLI finds registry tokens.
	CLIConfig string
}

// The names of the CLIs' configuration files.
const (
	TerraformRC = ".terraformrc"
	TofuRC      = ".tofurc"
)

var providers = map[string]Provider{
	"tf.upbound.io":         {CLIConfig: TerraformRC},
	"tf.m.upbound.io":       {CLIConfig: TerraformRC, Namespaced: true},
	"opentofu.upbound.io":   {CLIConfig: TofuRC},
	"opentofu.m.upbound.io": {CLIConfig: TofuRC, Namespaced: true},
	"tf.crossplane.io":      {CLIConfig: TerraformRC, Old: true},
}

// WorkspaceKinds has the Workspaces of the groups that are still maintained.
var WorkspaceKinds = []ID{
	{APIVersion: "tf.upbound.io/v1beta1", Kind: KindWorkspace},
	{APIVersion: "tf.m.upbound.io/v1beta1", Kind: KindWorkspace},
	{APIVersion: "opentofu.upbound.io/v1beta1", Kind: KindWorkspace},
	{APIVersion: "opentofu.m.upbound.io/v1beta1", Kind: KindWorkspace},
}

// ProviderOf returns the provider that an apiVersion belongs to, if any.
func ProviderOf(apiVersion string) (Provider, bool) {
	group := groupOf(apiVersion)
	p, ok := providers[group]
	p.Group = group
	return p, ok
}

// ClusterConfigKind returns the group's cluster-scoped kind of config.
func (p Provider) ClusterConfigKind() string {
	if p.Namespaced {
		return KindClusterProviderConfig
	}
	return KindProviderConfig
}

// IsOpenTofu reports whether the group is provider-opentofu's.
func (p Provider) IsOpenTofu() bool { return strings.HasPrefix(p.Group, "opentofu.") }
