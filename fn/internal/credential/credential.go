// Package credential reads credentials from their sources, and binds them to
// scopes. The result is an immutable Set.
package credential

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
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

	sshToHTTPS []giturl.Rewrite
	from       string
	keys       keyMap
	// unstated has the scopes from the XR that the source's own do not cover.
	unstated []giturl.URL
}

func (c *Credential) String() string { return "credential " + strconv.Quote(c.Name) }

// Covers reports whether one of the credential's scopes covers u.
func (c *Credential) Covers(u giturl.URL) bool {
	return slices.ContainsFunc(c.Scopes, func(scope giturl.URL) bool { return scope.Covers(u) })
}

// KeysOf returns the keys under which a part may be found, and whether the
// input names the key.
func (c *Credential) KeysOf(p Part) (keys []string, named bool) {
	if key, ok := c.keys[p]; ok {
		return []string{key}, true
	}
	const usualSpellings = 2
	return spellings[p][:min(len(spellings[p]), usualSpellings)], false
}

// MadeBy reports whether the composed resource with this key mints the
// credential, and so has to do without it.
func (c *Credential) MadeBy(key string) bool {
	return key != "" && c.Minter == key
}
