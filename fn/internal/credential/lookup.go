package credential

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A Query narrows the choice of a credential.
type Query struct {
	// Registry chooses among registry tokens, and not among the others.
	Registry bool
	// Only, if set, is the one credential to consider.
	Only *Credential
	// ForArgoCD takes a credential that is read at the far end to be available.
	ForArgoCD bool
	// Consumer is the key of the earlier step's resource that asks, if any.
	Consumer string
	// Before is the observed resource whose Annotation says what it had, if any.
	Before api.Resource
}

// An Outcome is the kind of answer that a look-up gives.
type Outcome int

// The outcomes.
const (
	// None means that no credential covers the URL.
	None Outcome = iota
	Found
	// Pending means that the credential is unavailable, or that one whose scopes
	// are not known could be the right one.
	Pending
	// Ambiguous means that two credentials cover the URL equally.
	Ambiguous
)

// A Match is the answer to a look-up.
type Match struct {
	Outcome Outcome
	// Credential has the longest scope that is known to cover the URL, and Depth
	// is the number of path segments in that scope.
	Credential *Credential
	Depth      int
	// Why is set if the outcome is Pending, and Rival if it is Ambiguous.
	Why   *problem.Problem
	Rival *Credential
}

// Tie describes an ambiguous match. The subject is the URL, as the user knows it.
func (m Match) Tie(path, subject string) *problem.Problem {
	return problem.New(problem.AmbiguousCredential, path,
		subject+" is covered equally by "+m.Rival.String()+" and "+m.Credential.String(),
		"give one of them a longer scope, or choose with a repository's credential")
}

// Lookup finds the credential for a URL.
func (s *Set) Lookup(u giturl.URL, q Query) Match {
	m := s.longest(u, q)
	var doubt *problem.Problem
	switch m.Outcome {
	case None:
		doubt = s.UnknownScopes(q)
	case Found:
		doubt = s.unknownPredecessor(q)
	default:
	}
	if doubt != nil {
		m.Outcome, m.Why = Pending, doubt
	}
	return m
}

func (s *Set) longest(u giturl.URL, q Query) Match {
	for prefix := range u.Prefixes() {
		m, holders := Match{Depth: prefix.Depth()}, s.byScope[prefix]
		s.meter.Spend(budget.Scopes, 1+len(holders)/10, lookUpCost)
		for _, c := range holders {
			switch {
			case c.Registry != q.Registry || c.MadeBy(q.Consumer) || q.Only != nil && q.Only != c:
			case c.Unavailable != nil && (!q.ForArgoCD || !c.ReadAtFarEnd):
				// Its Secret may narrow this scope, so there is no tie yet.
				return Match{Outcome: Pending, Credential: c, Depth: m.Depth, Why: c.Unavailable}
			case m.Credential != nil:
				m.Outcome, m.Rival, m.Credential = Ambiguous, m.Credential, c
			default:
				m.Outcome, m.Credential = Found, c
			}
		}
		if m.Outcome != None {
			return m
		}
	}
	return Match{}
}

// Covers reports whether any scope for git is known to cover u.
func (s *Set) Covers(u giturl.URL) bool { return s.longest(u, Query{}).Credential != nil }

// UnknownScopes returns why some credential that the query could choose has no
// known scopes, or nil.
func (s *Set) UnknownScopes(q Query) *problem.Problem {
	for _, c := range s.unscoped {
		s.meter.Spend(budget.Scopes, 1, comparisonCost)
		if !c.MadeBy(q.Consumer) && (q.Only == nil || q.Only == c) {
			return c.Unavailable
		}
	}
	return nil
}

// unknownPredecessor keeps a wider credential from taking the place of one whose
// scopes have vanished with its source.
func (s *Set) unknownPredecessor(q Query) *problem.Problem {
	if len(s.unscoped)+len(s.unnamed) == 0 || q.Only != nil {
		return nil
	}
	for _, name := range GivenTo(q.Before) {
		c := s.byName[name]
		if c != nil && len(c.Scopes) == 0 {
			return c.Unavailable
		}
		if pending := s.mayYetBeNamed(name); c == nil && pending != nil {
			return pending
		}
	}
	return nil
}

// GivenTo returns the names in a resource's Annotation.
func GivenTo(r api.Resource) []string {
	return strings.FieldsFunc(r.Annotation(Annotation), func(c rune) bool { return c == ',' })
}

// OnHostOf returns a credential with a scope on u's host, or nil.
func (s *Set) OnHostOf(u giturl.URL) *Credential { return s.origins[u.Origin()] }

// OnHostNamed is OnHostOf for any scheme and port.
func (s *Set) OnHostNamed(u giturl.URL) *Credential { return s.hostNames[hostNameOf(u)] }

func hostNameOf(u giturl.URL) string {
	name, _ := giturl.SplitPort(u.Host)
	return name
}

// Miss returns a note on a URL that gets no credential although one is for its host, or nil.
func (s *Set) Miss(path, subject string, u giturl.URL) *problem.Problem {
	if near := s.nearMiss(path, subject, u); near != nil {
		return near
	}
	c := s.OnHostNamed(u)
	if c == nil {
		return nil
	}
	remedy := "if it needs that, add a scope that covers it, with the same scheme and port"
	if u.Scheme == giturl.SSH && (c.Material == nil || !c.Material.Has(SSHPrivateKey)) {
		remedy = "if it needs a token, write its https:// address, within a scope"
	}
	return problem.New(problem.OutOfScope, path, subject+" is outside the scopes of "+c.String(), remedy)
}

// WhyNone refuses a URL that needs a credential and has none.
func (s *Set) WhyNone(path, subject string, u giturl.URL) *problem.Problem {
	for _, c := range s.all {
		s.meter.Spend(budget.Scopes, 1+len(c.unstated), comparisonCost)
		for _, scope := range c.unstated {
			if scope.Covers(u) {
				return c.notStated(path, subject+" has no credential: ", scope)
			}
		}
	}
	if near := s.nearMiss(path, subject, u); near != nil {
		return problem.New(problem.NoCredential, path, near.Cause, near.Remedy)
	}
	return problem.New(problem.NoCredential, path, subject+" is outside the scopes of every credential",
		"add a scope that covers it, with the same scheme and port")
}

// nearMiss returns a note on a URL that only its letter case, its scheme or a credential's
// consumers keeps from a login, or nil. People do not expect those to matter.
func (s *Set) nearMiss(path, subject string, u giturl.URL) *problem.Problem {
	if s.others != nil && s.others.Covers(u) {
		return problem.New(problem.NearMiss, path,
			subject+" gets no credential, as "+s.others.longest(u, Query{}).Credential.String()+" is for another consumer",
			"if it needs that, add this one to its consumers")
	}
	for prefix := range u.Prefixes() {
		s.meter.Spend(budget.Scopes, 1+len(u.Path)/100, lookUpCost)
		if c := s.byFoldedScope[prefix.Folded()]; c != nil && len(s.byScope[prefix]) == 0 {
			return problem.New(problem.NearMiss, path,
				subject+" gets no credential, as it differs in letter case from a scope of "+c.String(), "spell both alike")
		}
	}
	if twin, ok := s.HTTPSOf(u); ok && s.Covers(twin) {
		return problem.New(problem.NearMiss, path, subject+" gets no credential, as only its HTTPS spelling is in scope",
			"write "+twin.String()+", or add an SSH scope with a key")
	}
	return nil
}
