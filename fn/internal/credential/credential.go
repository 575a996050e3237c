// Package credential is the one resolver: it reads credentials from their
// sources, binds them to scopes, and decides what a tenant may reach.
package credential

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Credential is a login and the URLs that it may be sent to.
type Credential struct {
	Name string
	// Scopes is empty if they are not known, because the source is unavailable.
	Scopes []giturl.URL
	// Registry is true for a module registry's token.
	Registry bool
	// Username is the input's username, if it has one.
	Username string

	run       *compose.Run
	materials materials
	entry     *compose.Entry
	source    *source
	keys      keyMap
	shared    bool
	trustXR   bool
	// travels is true if Argo CD gets the credential as an ExternalSecret.
	travels bool
	// tentative is true while the source, which may narrow Scopes, is unavailable.
	tentative bool
	// uncovered has the scopes that a tenant chose in vain.
	uncovered []giturl.URL

	loaded   bool
	content  content
	material *Material
}

func (c *Credential) String() string { return "credential " + strconv.Quote(c.Name) }

func newCredential(run *compose.Run, e *compose.Entry, in v1alpha1.Credential, root *v1alpha1.GitAccess, shared materials) *Credential {
	c := &Credential{
		Name: e.String("name", in.Name), Username: strings.TrimSpace(e.String("username", in.Username)), Registry: in.Registry,
		run: run, materials: shared, entry: e, keys: readKeyMap(e, in.Keys), shared: in.ShareWithXRNamespace, trustXR: root.TrustXR,
		travels: in.From.ExternalSecret != nil && root.ArgoCD != nil && root.ArgoCD.Via != nil,
	}
	const maxName = 253
	if c.Name == "" || len(c.Name) > maxName || strings.ContainsAny(c.Name, ",\n") {
		e.Refuse("name", "must be one line of 1 to 253 characters, with no comma")
	}
	if username := secret.New(c.Username); checkOneLine(username) != nil || username.IsPlaceholder() || strings.Contains(c.Username, ":") {
		e.Refuse("username", "has a colon, a control character or a placeholder; give the plain username")
	}
	authored, chosen := readScopes(e, in.Scopes)
	if c.travels && (len(chosen) > 0 || len(in.Scopes) == 0) {
		e.Refuse("scopes", "must name the hosts, as this function never reads a credential that travels through argocd.via; write the scopes in the Composition")
	}
	if _, named := c.keys[Passphrase]; named && c.travels {
		e.Refuse("keys", "names a passphrase, but a key that travels through argocd.via cannot be decrypted; store it unencrypted")
	}
	scopesKnown := e.OK()
	if c.source = openSource(run, e, *in.From); scopesKnown {
		c.Scopes = slices.Concat(authored, chosen)
	}
	narrows := len(authored) == 0 || len(chosen) > 0 || c.source != nil && c.source.borrowed
	// One that travels is read only if Terraform needs it too.
	if !c.travels && c.Material() != nil && narrows {
		c.applyStatedScopes(authored, chosen)
	}
	c.tentative = narrows && c.material == nil
	if len(c.Scopes) > 0 && !slices.ContainsFunc(c.Scopes, func(u giturl.URL) bool { return u.Host != "app.terraform.io" }) {
		c.Registry = true
	}
	return c
}

// readScopes returns the scopes whose host the author wrote, and those whose
// host a tenant chose.
func readScopes(e *compose.Entry, templates []string) (authored, chosen []giturl.URL) {
	for i, template := range templates {
		field := compose.Index("scopes", i)
		text := e.Text(field, template)
		tenantHost := checkScope(e, field, text)
		switch scope, err := giturl.ParseScope(text.Value); {
		case err != nil:
			e.Refuse(field, giturl.Quote(text.Value)+" "+err.Error())
		case tenantHost:
			chosen = append(chosen, scope)
		default:
			authored = append(authored, scope)
		}
	}
	return authored, chosen
}

func (c *Credential) applyStatedScopes(authored, chosen []giturl.URL) {
	stated, err := statedScopes(c.content, c.material)
	if err == nil && len(stated)+len(c.Scopes) == 0 {
		err = errors.New("states no scopes; give the credential scopes, or give the Secret a url key or the annotation " + scopesAnnotation)
	}
	switch {
	case err != nil:
		c.damaged(err)
	case len(c.Scopes) == 0:
		c.Scopes = stated
	default:
		c.limitScopes(authored, chosen, stated)
	}
}

// Material returns the credential's content, or nil if that is unavailable.
// The run then says why.
func (c *Credential) Material() *Material {
	if !c.loaded && c.source != nil {
		c.loaded = true
		c.load()
	}
	return c.material
}

func (c *Credential) load() {
	if c.source.external != nil && !c.MayWriteTo(c.run.XR.Namespace) {
		return
	}
	var err error
	if c.content, err = c.source.read(); err != nil {
		report(c.run, c.String(), err)
		return
	}
	if c.material, err = c.materials.read(c.source, c.content.data, c.keys, c.Username); err != nil {
		c.damaged(err)
		return
	}
	c.checkAmbient(c.material)
}

func (c *Credential) damaged(err error) {
	c.material = nil
	report(c.run, c.String(), fmt.Errorf("%s %w", c.source.label, err))
}

// Unusable records that a consumer cannot use this kind of credential, and
// what would work.
func (c *Credential) Unusable(consumer, remedy string) {
	c.run.Wait(c.String() + ": " + consumer + " cannot use " + c.material.Kind() + "; " + remedy)
}

// Travels returns the store entry if Argo CD gets the credential as an
// ExternalSecret at the far end, and otherwise nil.
func (c *Credential) Travels() *External {
	if !c.travels || c.source == nil {
		return nil
	}
	return c.source.external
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
	return key != "" && c.source != nil && c.source.sibling == key
}
