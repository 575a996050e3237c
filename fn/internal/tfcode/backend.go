package tfcode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// loginSettings say how to reach a state, and not where it is.
var loginSettings = []string{
	"access_key",
	"secret_key",
	"token",
	"access_token",
	"sas_token",
	"username",
	"password",
	"credentials",
	"profile",
	"role_arn",
	"assume_role",
	"client_id",
	"client_secret",
	"client_certificate",
	"client_key",
	"impersonate_service_account",
}

func backendBlocks(body hcl.Body) hcl.Blocks {
	var found hcl.Blocks
	for _, terraform := range blocks(body, hcl.BlockHeaderSchema{Type: "terraform"}) {
		found = append(found, blocks(terraform.Body,
			hcl.BlockHeaderSchema{Type: "backend", LabelNames: []string{"type"}}, hcl.BlockHeaderSchema{Type: "cloud"})...)
	}
	return found
}

// A Backend is the code that says where state is kept.
type Backend struct {
	Configuration string
	// JSON is the syntax of Configuration.
	JSON bool
	// File is a -backend-config file.
	File string
}

var locations = memo.New[memo.Key](1 << 20)

// Same reports whether both keep state in the same place. Layout, comments,
// order, other blocks and login settings do not matter.
func (b Backend) Same(other Backend) bool { return b == other || b.location() == other.location() }

func (b Backend) location() memo.Key {
	id := memo.KeyOf(b.Configuration, b.File, strconv.FormatBool(b.JSON))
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
	configuration, err := parse(b.Configuration, b.JSON)
	if err != nil {
		return nil, err
	}
	file, err := parse(b.File, false)
	if err != nil {
		return nil, err
	}
	s := &settings{values: map[string]string{}}
	for _, block := range backendBlocks(configuration) {
		s.values[block.Type+" "+strings.Join(block.Labels, " ")] = ""
		s.collect("", block.Body, b.Configuration)
	}
	if s.collect("", file, b.File); s.hasVariables {
		// OpenTofu lets a backend refer to these.
		definitions := []hcl.BlockHeaderSchema{{Type: "locals"}, {Type: "variable", LabelNames: []string{"name"}}}
		for _, block := range blocks(configuration, definitions...) {
			s.collect(block.Type+" "+strings.Join(block.Labels, " ")+".", block.Body, b.Configuration)
		}
	}
	return s.values, nil
}

type settings struct {
	values       map[string]string
	hasVariables bool
}

func (s *settings) collect(prefix string, body hcl.Body, code string) {
	// This complains of nested blocks, and still returns the attributes.
	attributes, _ := body.JustAttributes()
	for name, attribute := range attributes {
		if slices.Contains(loginSettings, prefix+name) {
			continue
		}
		value, ok := constant(attribute.Expr)
		if span := attribute.Expr.Range(); !ok {
			value = strings.Join(strings.Fields(code[span.Start.Byte:span.End.Byte]), " ")
		}
		s.values[prefix+name], s.hasVariables = value, s.hasVariables || strings.Contains(value, "local.") ||
			strings.Contains(value, "var.")
	}
	if native, ok := body.(*hclsyntax.Body); ok {
		for _, block := range native.Blocks {
			s.collect(prefix+block.Type+".", block.Body, code)
		}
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
