// Package credential reads credentials from their sources, and binds them to
// scopes. The result is an immutable Set.
package credential

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// Annotation lists, on a composed resource, the credentials that it was given.
const Annotation = names.Domain + "credentials"

// A Credential is a login and the URLs that it may be sent to.
type Credential struct {
	Reading
	Name string
	// Scopes is empty if they are not known now.
	Scopes []giturl.URL
	// Material is nil if the credential is unavailable.
	Material *Material
	// Registry is true for a module registry's token.
	Registry bool
	// Username is the input's username, if it has one.
	Username string
	// ReadAtFarEnd is true if Argo CD gets the credential as an ExternalSecret.
	// It is then fetched here only if another consumer needs it.
	ReadAtFarEnd bool

	// Minter is the key of the composed resource that makes the credential, if one does.
	Minter string
	// App is set for a GitHub App that is to mint tokens, and can.
	App *App
	// Recipe is set, in Terraform's Set, for a token that External Secrets mints. Material then has a stand-in.
	Recipe *Recipe
	// SharedConfig names the config, if this only stands for a login that it has.
	SharedConfig string

	consumers []string
	// namePrefix is what a name that is not known has to start with.
	namePrefix string
	// cannotMint is why an entry with mintToken has no App.
	cannotMint *problem.Problem

	sshToHTTPS []giturl.Rewrite
	from       string
	keys       keyMap
	// unstated has the scopes from the XR that the source's own do not cover.
	unstated []giturl.URL
}

func (c *Credential) String() string {
	if c.SharedConfig != "" {
		return "shared config " + strconv.Quote(c.SharedConfig)
	}
	return "credential " + strconv.Quote(c.Name)
}

// Covers reports whether one of the credential's scopes covers u.
func (c *Credential) Covers(u giturl.URL) bool {
	return slices.ContainsFunc(c.Scopes, func(scope giturl.URL) bool { return scope.Covers(u) })
}

// MadeBy reports whether the composed resource with this key mints the
// credential, and so has to do without it.
func (c *Credential) MadeBy(key string) bool {
	return key != "" && c.Minter == key
}
