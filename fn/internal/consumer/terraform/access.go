package terraform

import (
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
	taken    map[slot]bool
}

// A scopedToken is a credential with one of the scopes that its token serves.
type scopedToken struct {
	scope giturl.URL
	holder
}

// A holder is a credential, and why a Workspace gets it: for a source, as one of the
// nestedCredentials, or both.
type holder struct {
	*credential.Credential
	isForSource, nested bool
}

// accessFor takes the grants that sources call for, all grants, and the origins for which
// the base's own store has a login.
func (p *planner) accessFor(own, grants []grant, provider api.Provider, theirs map[string]bool) access {
	p.spendOnGrants(grants)
	// One scope comes to about this many.
	const usualSettings = 8
	a := access{env: environment{settings: make([]gitconfig.Setting, 0, usualSettings)}}
	var logins, registries, archives []scopedToken
	var keys []gitconfig.KeyScope
	for _, g := range grants {
		h := holder{Credential: g.credential, isForSource: slices.Contains(own, g), nested: slices.Contains(p.nested, g)}
		if h.Unavailable != nil {
			a.problems.Add(h.Unavailable)
			continue
		}
		tokens, keyScopes := h.uses()
		switch {
		case g.use == forOCI:
			registries = append(registries, h.ociTokens()...)
		case len(tokens) == 0 && (g.use != forGit || len(keyScopes) == 0):
			a.problems.Add(unusable(g.credential, "Terraform"))
		case g.use == forRegistry:
			registries = append(registries, tokens...)
		case g.use == forArchive:
			archives = append(archives, tokens...)
		default:
			logins, keys = append(logins, tokens...), append(keys, keyScopes...)
			a.addCertificates(h.Name, h, tokens)
			if len(keyScopes) > 0 {
				a.addKey(h)
			}
		}
	}
	adjustsGit := p.in.RewriteNestedSSH && !provider.Old
	if provider.Old {
		// With no env, the store's one line is all that there can be.
		theirs = nil
	}
	a.addLogins(logins, theirs, adjustsGit)
	a.addOnePerHost(registries, provider.CLIConfig)
	a.addOnePerHost(archives, netrcFile)
	a.env.hasNetrc = len(archives) > 0
	if adjustsGit {
		a.env.rewriteSSH(logins, keys, p.creds)
	}
	a.env.useKeys(keys)
	return a
}

func (h holder) ociTokens() []scopedToken {
	var tokens []scopedToken
	for _, scope := range h.Scopes {
		if scope.Scheme == giturl.OCI {
			tokens = append(tokens, scopedToken{scope: scope, holder: h})
		}
	}
	return tokens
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
func (a *access) addSlot(key, origin string, h holder) { a.add(slot{key: key, origin: origin}, h) }

func (a *access) add(s slot, h holder) {
	s.nested = h.nested
	filled := s.filledFrom(h.Credential)
	if !filled.value.IsSet() || a.taken[filled.slot] {
		return
	}
	if a.taken == nil {
		a.taken = map[slot]bool{}
	}
	a.slots, a.taken[filled.slot] = append(a.slots, filled), true
	if s.isVariable() {
		a.env.secretKeys = append(a.env.secretKeys, s.key)
	}
}

// addCertificates names the files after an owner.
func (a *access) addCertificates(owner string, h holder, tokens []scopedToken) {
	for _, file := range certificateFiles {
		if len(tokens) == 0 || !h.Material.Has(file.part) {
			continue
		}
		name := file.nameFor(owner)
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

// addOnePerHost writes a file that has room for one login for a host.
func (a *access) addOnePerHost(tokens []scopedToken, file string) {
	first := map[string]string{}
	for _, t := range tokens {
		origin := t.scope.Origin()
		if t.scope.Scheme == giturl.OCI {
			// OpenTofu matches these by their paths.
			t.scope.User = ""
			origin = t.scope.String()
		}
		if name, taken := first[origin]; !taken {
			first[origin] = t.Name
			a.addSlot(file, origin, t.holder)
		} else if name != t.Name {
			a.problems.Add(problem.New(problem.AmbiguousCredential, section,
				"a Workspace needs two tokens for "+t.scope.Host+", and "+file+" takes one for a host", "use one token for both"))
		}
	}
}
