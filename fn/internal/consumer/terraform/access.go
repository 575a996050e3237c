package terraform

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// access is what some grants come to: the slots of a Secret, and an environment
// that tells git about them.
type access struct {
	slots    []filledSlot
	env      environment
	problems problem.List
}

// A scopedToken is a credential with one of the scopes that its token serves.
type scopedToken struct {
	scope giturl.URL
	holder
}

// A holder is a credential, and whether it is among the nestedCredentials.
type holder struct {
	*credential.Credential
	nested bool
}

func (p *planner) accessFor(grants []grant, provider api.Provider) access {
	var a access
	var logins, registries []scopedToken
	var keys []gitconfig.KeyScope
	for _, g := range grants {
		h := holder{Credential: g.credential, nested: slices.Contains(p.nested, g)}
		if h.Unavailable != nil {
			a.problems.Add(h.Unavailable)
			continue
		}
		tokens, keyScopes := h.uses()
		switch {
		case len(tokens) == 0 && (g.registry || len(keyScopes) == 0):
			a.problems.Add(unusable(g.credential, "Terraform"))
		case g.registry:
			registries = append(registries, tokens...)
		default:
			logins, keys = append(logins, tokens...), append(keys, keyScopes...)
			a.addCertificates(h, tokens)
			if len(keyScopes) > 0 {
				a.addKey(h)
			}
		}
	}
	a.addLogins(logins)
	a.addRegistries(registries, provider.CLIConfig)
	if p.in.RewriteNestedSSH && !provider.Old {
		a.env.rewriteSSH(logins, keys)
	}
	a.env.useKeys(keys)
	return a
}

// uses sorts a credential's scopes into those that its token serves and those
// that its key serves.
func (h holder) uses() (tokens []scopedToken, keys []gitconfig.KeyScope) {
	hasKey := h.Material.Has(credential.SSHPrivateKey)
	for _, scope := range h.Scopes {
		if hasTokenFor(h.Credential, scope) {
			tokens = append(tokens, scopedToken{scope: scope, holder: h})
		} else if hasKey && (scope.Scheme == giturl.SSH || scope.Scheme == giturl.HTTPS) {
			keys = append(keys, gitconfig.KeyScope{Scope: scope, Tag: names.Tag(h.Name)})
		}
	}
	return tokens, keys
}

// addSlot adds a slot, unless it is there already or the credential has nothing for it.
func (a *access) addSlot(key, origin string, h holder) {
	s := slot{key: key, origin: origin, Given: h.Given(), nested: h.nested}
	value := s.valueFrom(h.Material)
	if !value.IsSet() || s.isVariable() && slices.Contains(a.env.secretKeys, key) {
		return
	}
	a.slots = append(a.slots, filledSlot{slot: s, value: value, credential: h.Credential, source: h.Source})
	if s.isVariable() {
		a.env.secretKeys = append(a.env.secretKeys, key)
	}
}

// addLogins writes the store, in which the first login for an origin wins.
// Where several credentials share an origin, each scope gets a helper.
func (a *access) addLogins(logins []scopedToken) {
	first, shared := map[string]string{}, map[string]bool{}
	for _, l := range logins {
		origin := l.scope.Origin()
		if name, taken := first[origin]; !taken {
			first[origin] = l.Name
			a.addSlot(gitconfig.StoreFile, origin, l.holder)
		} else if name != l.Name {
			shared[origin] = true
		}
	}
	helped := slices.DeleteFunc(slices.Clone(logins), func(l scopedToken) bool { return !shared[l.scope.Origin()] })
	// Git applies every matching entry in order, so the longest goes last.
	slices.SortStableFunc(helped, func(x, y scopedToken) int {
		return cmp.Compare(x.scope.Prefix().Depth(), y.scope.Prefix().Depth())
	})
	for _, l := range helped {
		// The variables are named after the credential, and not numbered, as a dropped
		// Workspace keeps its env while the Secret changes.
		tag := names.Tag(l.Name, l.scope.Origin())
		// The empty value drops the helpers before it, the store included.
		a.env.setForScope("credential", l.scope, "helper", "", gitconfig.Helper(tag))
		a.addSlot(gitconfig.UsernameVariable+tag, l.scope.Origin(), l.holder)
		a.addSlot(gitconfig.PasswordVariable+tag, l.scope.Origin(), l.holder)
	}
}

func (a *access) addCertificates(h holder, tokens []scopedToken) {
	for _, file := range certificateFiles {
		if len(tokens) == 0 || !h.Material.Has(file.part) {
			continue
		}
		name := file.nameFor(h.Name)
		a.addSlot(name, "", h)
		for _, t := range tokens {
			a.env.setForScope("http", t.scope, file.setting, name)
		}
	}
}

func (a *access) addKey(h holder) {
	a.addSlot(gitconfig.SSHKeyVariable+names.Tag(h.Name), "", h)
	a.addSlot(gitconfig.KnownHostsVariable+names.Tag(h.Name), "", h)
	note := h.String() + " is an SSH key, so the provider's pod needs ssh and a passwd entry"
	if !h.Material.Has(credential.KnownHosts) {
		note += ", and the host's key in /etc/ssh/ssh_known_hosts unless the Secret gets a known_hosts key"
	}
	a.problems.Add(problem.New(problem.ProviderPod, section, note, ""))
}

func (a *access) addRegistries(registries []scopedToken, file string) {
	first := map[string]string{}
	for _, r := range registries {
		if name, taken := first[r.scope.Host]; !taken {
			first[r.scope.Host] = r.Name
			a.addSlot(file, r.scope.Origin(), r.holder)
		} else if name != r.Name {
			a.problems.Add(problem.New(problem.AmbiguousCredential, section,
				"a Workspace needs two tokens for the registry "+r.scope.Host+", and Terraform takes one for a host",
				"use one token for both"))
		}
	}
}
