package tfcode

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// loginSettings say how to reach a state, and not where it is.
var loginSettings = []string{"access_key", "secret_key", "token", "access_token", "password", "sas_token", "client_secret", "credentials"}

func backendBlocks(body hcl.Body) hcl.Blocks {
	var found hcl.Blocks
	for _, terraform := range blocks(body, hcl.BlockHeaderSchema{Type: "terraform"}) {
		found = append(found, blocks(terraform.Body,
			hcl.BlockHeaderSchema{Type: "backend", LabelNames: []string{"type"}}, hcl.BlockHeaderSchema{Type: "cloud"})...)
	}
	return found
}

// A Backend is where a provider config keeps state.
type Backend struct{ Configuration, File string }

var locations = memo.New[memo.Key](1 << 20)

// Same reports whether both keep state in the same place. Layout, comments,
// order, other blocks and login settings do not matter.
func (b Backend) Same(other Backend) bool { return b == other || b.location() == other.location() }

func (b Backend) location() memo.Key {
	id := memo.KeyOf(b.Configuration, b.File)
	location, ok := locations.Get(id)
	if !ok {
		// Code that does not parse is the same only as itself.
		location = id
		if settings, err := b.settings(); err == nil {
			location = memo.KeyOf(fmt.Sprintf("%q", settings))
		}
		locations.Put(id, location, len(location))
	}
	return location
}

func (b Backend) settings() (map[string]string, error) {
	configuration, err := parse(b.Configuration, false)
	if err != nil {
		return nil, err
	}
	file, err := parse(b.File, false)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for _, block := range backendBlocks(configuration) {
		settings[block.Type+" "+strings.Join(block.Labels, " ")] = ""
		collect(settings, "", block.Body, b.Configuration)
	}
	collect(settings, "", file, b.File)
	maps.DeleteFunc(settings, func(name, _ string) bool { return slices.Contains(loginSettings, name) })
	return settings, nil
}

func collect(settings map[string]string, prefix string, body hcl.Body, code string) {
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		return
	}
	for name, attribute := range native.Attributes {
		value, ok := constant(attribute.Expr)
		if span := attribute.Expr.Range(); !ok {
			value = strings.Join(strings.Fields(code[span.Start.Byte:span.End.Byte]), " ")
		}
		settings[prefix+name] = value
	}
	for _, block := range native.Blocks {
		collect(settings, prefix+block.Type+".", block.Body, code)
	}
}

// KubernetesBackend returns a backend that keeps state in Secrets of the
// provider's own cluster.
func KubernetesBackend(namespace, suffix string) string {
	return `terraform {
  backend "kubernetes" {
    secret_suffix     = ` + Quote(suffix) + `
    namespace         = ` + Quote(namespace) + `
    in_cluster_config = true
  }
}
`
}
