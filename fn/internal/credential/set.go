package credential

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Annotation lists, on a composed resource, the credentials that it was given.
const Annotation = names.Domain + "credentials"

// budget is the most that one call spends on reading credentials. Keys that
// were decrypted are remembered, so a retry gets further.
const budget = 15 * time.Second

// A Set is the credentials of one run.
type Set struct {
	all     []*Credential
	byName  map[string]*Credential
	byScope map[giturl.Prefix][]*Credential
	// byFoldedScope is made when it is first needed.
	byFoldedScope map[giturl.Prefix]*Credential
	// unscoped has the credentials whose scopes are not known now.
	unscoped []*Credential
	// partial is true if even some credentials' names are not known now.
	partial bool
}

// Resolve reads the input's credentials.
func Resolve(ctx context.Context, run *compose.Run, in *v1alpha1.GitAccess) (*Set, error) {
	s := &Set{byName: map[string]*Credential{}, byScope: map[giturl.Prefix][]*Credential{}}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	shared := materials{}
	run.KeepWhileWaiting(externalRole)
	for i, spec := range in.Credentials {
		entries, known := run.Each(compose.Index("credentials", i), spec.Repeat)
		s.partial = s.partial || !known
		for j := range entries {
			// Decrypting many keys can outlast the caller.
			if err := ctx.Err(); err != nil {
				return nil, fmt.Errorf("cannot read every credential in time: %w", err)
			}
			s.add(newCredential(run, &entries[j], spec, in, shared))
		}
	}
	return s, nil
}

func (s *Set) add(c *Credential) {
	if other, taken := s.byName[c.Name]; taken {
		c.entry.Refuse("name", strconv.Quote(c.Name)+" is also the name of "+other.entry.Path("")+"; give each credential its own")
	}
	if !c.entry.Usable("name") {
		s.partial = true
		return
	}
	s.all, s.byName[c.Name] = append(s.all, c), c
	if len(c.Scopes) == 0 {
		s.unscoped = append(s.unscoped, c)
	}
	for _, scope := range c.Scopes {
		if holders := s.byScope[scope.Prefix()]; len(holders) == 0 || holders[len(holders)-1] != c {
			s.byScope[scope.Prefix()] = append(holders, c)
		}
	}
}

// Named returns the credential that a field names, and refuses the field if
// there is none. It may be nil for a credential that is not known yet.
func (s *Set) Named(e *compose.Entry, field, template string) *Credential {
	name := e.Trusted(field, template)
	c := s.byName[name]
	if c == nil && !s.partial {
		e.Refuse(field, "there is no credential "+strconv.Quote(name)+"; add it to credentials, or correct the name")
	}
	return c
}

// A Query narrows the choice of a credential.
type Query struct {
	// Consumer is the key of the composed resource that asks, if any.
	Consumer string
	// Registry chooses among registry tokens, and not among the others.
	Registry bool
	// Only, if set, is the one credential to consider.
	Only *Credential
}

// A Match is the credential for a URL, if there is one.
type Match struct {
	Credential *Credential
	// Depth is the number of path segments in the scope that matched.
	Depth int
	// Tentative is true if the credential's unavailable source has yet to
	// confirm that scope.
	Tentative bool
}

// For returns the credential with the longest scope that covers u.
func (s *Set) For(u giturl.URL, q Query) (Match, error) {
	for prefix := range u.Prefixes() {
		var match, tied *Credential
		for _, c := range s.byScope[prefix] {
			if c.Registry != q.Registry || c.MadeBy(q.Consumer) || q.Only != nil && q.Only != c {
				continue
			}
			if c.tentative {
				// Its Secret may narrow this scope, so there is no tie yet.
				return Match{Credential: c, Depth: prefix.Depth(), Tentative: true}, nil
			}
			match, tied = c, match
		}
		if tied != nil {
			return Match{}, fmt.Errorf("is covered equally by %s and %s; give one of them a longer scope", tied, match)
		}
		if match != nil {
			return Match{Credential: match, Depth: prefix.Depth()}, nil
		}
	}
	return Match{}, nil
}

// Covers reports whether any scope for git covers u.
func (s *Set) Covers(u giturl.URL) bool {
	m, err := s.For(u, Query{})
	return m.Credential != nil || err != nil
}

// Uncertain reports whether a choice could be another once the unavailable
// credentials state their scopes: if nothing matched, or if the resource had
// one of them before, as its Annotation says.
func (s *Set) Uncertain(matched bool, annotation, consumer string) bool {
	if !s.partial && len(s.unscoped) == 0 {
		return false
	}
	if !matched {
		return s.partial || slices.ContainsFunc(s.unscoped, func(c *Credential) bool { return !c.MadeBy(consumer) })
	}
	for name := range strings.SplitSeq(annotation, ",") {
		if c := s.byName[name]; c == nil && name != "" && s.partial || c != nil && len(c.Scopes) == 0 {
			return true
		}
	}
	return false
}

// WhyNone explains why no credential covers u.
func (s *Set) WhyNone(u giturl.URL) string {
	for _, c := range s.all {
		for _, scope := range c.uncovered {
			if scope.Covers(u) {
				return "has no credential: " + c.whyUncovered(scope)
			}
		}
	}
	return cmp.Or(s.NearMiss(u), "is outside the scopes of every credential; add a scope that covers it, with the same scheme and port")
}

// NearMiss explains a URL that only its letter case or its scheme keeps out of
// a scope. People do not expect those to matter.
func (s *Set) NearMiss(u giturl.URL) string {
	if s.byFoldedScope == nil {
		s.byFoldedScope = map[giturl.Prefix]*Credential{}
		for _, c := range s.all {
			for _, scope := range c.Scopes {
				s.byFoldedScope[scope.Prefix().Folded()] = c
			}
		}
	}
	for prefix := range u.Prefixes() {
		if c := s.byFoldedScope[prefix.Folded()]; c != nil && len(s.byScope[prefix]) == 0 {
			return "gets no credential, as it differs in letter case from a scope of " + c.String() + "; spell both alike"
		}
	}
	if twin, ok := forge.HTTPSOf(u); ok && s.Covers(twin) {
		return "gets no credential, as only its HTTPS spelling is in scope; write " + twin.String() + ", or add an SSH scope with a key"
	}
	return ""
}
