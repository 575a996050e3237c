package credential

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// RewritesInto returns the SSH addresses that lead into one of the credential's scopes. Of
// two with one From, the first holds.
func (c *Credential) RewritesInto(scope giturl.URL) []giturl.Rewrite {
	own := slices.DeleteFunc(slices.Clone(c.sshToHTTPS), func(r giturl.Rewrite) bool { return !scope.Covers(r.To) })
	if len(own) > 0 {
		// The input says that the host is not as usual.
		return own
	}
	return forge.RewritesInto(scope)
}

// checkRewrites goes by the scopes that the input wrote, if it did, so that an owner who
// narrows them breaks no Composition.
func (c *Credential) checkRewrites(in spec.Credential) *problem.Problem {
	for i, r := range c.sshToHTTPS {
		covers := func(scope spec.Scope) bool { return scope.URL.Covers(r.To) }
		if len(in.Scopes) > 0 && !slices.ContainsFunc(in.Scopes, covers) {
			return in.Problem(problem.InvalidValue, problem.Index("sshToHTTPS", i)+".to", "is outside the credential's scopes",
				"add a scope that covers it")
		}
	}
	return nil
}

// HTTPSOf returns the HTTPS spelling of an SSH URL, if one is known.
func (s *Set) HTTPSOf(u giturl.URL) (giturl.URL, bool) {
	if u.Scheme != giturl.SSH {
		return giturl.URL{}, false
	}
	for prefix := range u.Prefixes() {
		if r, ok := s.rewrites()[prefix]; ok {
			return r.Apply(u)
		}
	}
	return forge.HTTPSOf(u)
}

func (s *Set) indexRewrites() map[giturl.Prefix]giturl.Rewrite {
	index := map[giturl.Prefix]giturl.Rewrite{}
	add := func(rewrites []giturl.Rewrite) {
		for _, r := range rewrites {
			if _, taken := index[r.From.Prefix()]; !taken {
				index[r.From.Prefix()] = r
			}
		}
	}
	for _, c := range s.all {
		add(c.sshToHTTPS)
	}
	for _, c := range s.all {
		for _, scope := range c.Scopes {
			add(c.RewritesInto(scope))
		}
	}
	return index
}

// OverHTTPS returns the spelling of a repository that a token would serve.
func (s *Set) OverHTTPS(u giturl.URL) giturl.URL {
	if twin, ok := s.HTTPSOf(u); ok {
		return twin
	}
	return u
}
