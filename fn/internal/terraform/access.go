package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// access is what some grants come to: files for a config to mount, and an
// environment for the Workspace.
type access struct {
	files []namedSecret
	env   environment
}

type namedSecret struct {
	name  string
	value secret.Value
}

// A scopedLogin is a token with one of its scopes.
type scopedLogin struct {
	scope giturl.URL
	login gitconfig.Login
	// credential is the credential's name. Variables and files are named after
	// it, and not numbered, as a dropped Workspace keeps its env while the
	// Secret changes.
	credential string
}

// accessFor reports false if a credential is unavailable or of no use.
func (p *planner) accessFor(grants []grant, api tfapi.API) (*access, bool) {
	a := &access{}
	var logins, registries []scopedLogin
	var keys []gitconfig.KeyScope
	ok := true
	for _, g := range grants {
		material := g.credential.Material()
		if material == nil {
			ok = false
			continue
		}
		tokens, keyScopes := usesOf(g.credential)
		switch {
		case len(tokens) == 0 && (g.registry || len(keyScopes) == 0):
			g.credential.Unusable("Terraform", usableKinds)
			ok = false
		case g.registry:
			registries = append(registries, tokens...)
		default:
			logins, keys = append(logins, tokens...), append(keys, keyScopes...)
			a.addCertificates(material, tokens)
			a.addKey(p.run, g.credential, len(keyScopes) > 0)
		}
	}
	a.addLogins(logins)
	if *p.in.RewriteNestedSSH && !api.Old {
		a.env.rewriteSSH(logins, keys)
	}
	a.env.useKeys(keys)
	return a, ok && a.addRegistries(p.run, registries, api.CLIConfig)
}

// usesOf sorts a credential's scopes into those that its token serves and
// those that its key serves.
func usesOf(c *credential.Credential) (tokens []scopedLogin, keys []gitconfig.KeyScope) {
	m := c.Material()
	for _, scope := range c.Scopes {
		if login, ok := m.Token(scope); ok && scope.IsHTTP() {
			tokens = append(tokens, scopedLogin{scope: scope, login: login, credential: c.Name})
		} else if m.Has(credential.SSHPrivateKey) && (scope.Scheme == giturl.SSH || scope.Scheme == giturl.HTTPS) {
			keys = append(keys, gitconfig.KeyScope{Scope: scope, Tag: names.Tag(c.Name)})
		}
	}
	return tokens, keys
}

// addLogins writes the store, in which the first login for an origin wins.
// Where several credentials share an origin, each scope gets a helper.
func (a *access) addLogins(logins []scopedLogin) {
	var store strings.Builder
	first, shared := map[string]string{}, map[string]bool{}
	for _, l := range logins {
		origin := l.scope.Origin()
		if name, taken := first[origin]; !taken {
			first[origin] = l.credential
			store.WriteString(l.login.Line())
		} else if name != l.credential {
			shared[origin] = true
		}
	}
	a.addFile(gitconfig.StoreFile, secret.New(store.String()))
	helped := slices.DeleteFunc(slices.Clone(logins), func(l scopedLogin) bool { return !shared[l.scope.Origin()] })
	// Git applies every matching entry in order, so the longest goes last.
	slices.SortStableFunc(helped, func(x, y scopedLogin) int { return cmp.Compare(x.scope.Prefix().Depth(), y.scope.Prefix().Depth()) })
	for _, l := range helped {
		a.env.useHelper(l)
	}
}

func (a *access) addFile(name string, content secret.Value) {
	if content.IsSet() {
		a.files = append(a.files, namedSecret{name: name, value: content})
	}
}

func (a *access) addCertificates(m *credential.Material, tokens []scopedLogin) {
	for _, file := range []struct {
		part    credential.Part
		setting string
	}{{credential.CA, "sslCAInfo"}, {credential.TLSClientCert, "sslCert"}, {credential.TLSClientKey, "sslKey"}} {
		if !m.Has(file.part) || len(tokens) == 0 {
			continue
		}
		name := ".git-access-" + strings.ToLower(file.setting) + "-" + names.Tag(tokens[0].credential) + ".pem"
		a.addFile(name, m.Get(file.part))
		for _, t := range tokens {
			a.env.setForScope("http", t.scope, file.setting, name)
		}
	}
}

func (a *access) addKey(run *compose.Run, c *credential.Credential, used bool) {
	if !used {
		return
	}
	m := c.Material()
	a.env.addSecret(gitconfig.SSHKeyVariable+names.Tag(c.Name), m.Get(credential.SSHPrivateKey))
	a.env.addSecret(gitconfig.KnownHostsVariable+names.Tag(c.Name), m.Get(credential.KnownHosts))
	note := "terraform: " + c.String() + " is an SSH key, so the provider's pod needs ssh and a passwd entry"
	if !m.Has(credential.KnownHosts) {
		note += ", and the host's key in /etc/ssh/ssh_known_hosts unless the Secret gets a known_hosts key"
	}
	run.Note(note)
}

func (a *access) addRegistries(run *compose.Run, registries []scopedLogin, filename string) bool {
	var file strings.Builder
	first := map[string]string{}
	for _, r := range registries {
		if name, taken := first[r.scope.Host]; taken && name != r.credential {
			run.Refuse("terraform", "a Workspace needs two tokens for the registry "+r.scope.Host+", and Terraform takes one for a host; use one token for both")
			return false
		} else if !taken {
			first[r.scope.Host] = r.credential
			file.WriteString("credentials " + tfcode.Quote(r.scope.Host) + " {\n  token = " + tfcode.Quote(r.login.Password.Reveal()) + "\n}\n")
		}
	}
	a.addFile(filename, secret.New(file.String()))
	return true
}
