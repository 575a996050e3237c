package credential

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Set is the credentials and users of one call. Nothing changes it once
// Resolve has returned it.
type Set struct {
	all     []*Credential
	byName  map[string]*Credential
	byScope map[giturl.Prefix][]*Credential
	// byFoldedScope and origins serve the notes on URLs that just miss.
	byFoldedScope      map[giturl.Prefix]*Credential
	origins, hostNames map[string]*Credential
	// unscoped has the credentials whose scopes are not known now.
	unscoped []*Credential
	// unnamed has those whose names are not, by what the name has to start with.
	unnamed []unnamed
	users   [][]UserSource
	gate    Gate
	meter   *budget.Meter
	// others has the credentials that are not for this set's consumer, if there are any.
	others *Set
	// rewrites is worked out only once an SSH address needs it.
	rewrites func() map[giturl.Prefix]giturl.Rewrite
}

type unnamed struct {
	prefix, origin string
	why            *problem.Problem
}

func newSet(gate Gate, meter *budget.Meter) *Set {
	s := &Set{
		gate: gate, meter: meter,
		byName: map[string]*Credential{}, byScope: map[giturl.Prefix][]*Credential{},
		byFoldedScope: map[giturl.Prefix]*Credential{}, origins: map[string]*Credential{},
		hostNames: map[string]*Credential{},
	}
	s.rewrites = sync.OnceValue(s.indexRewrites)
	return s
}

func (s *Set) add(c *Credential) {
	s.all = append(s.all, c)
	if c.Name == "" {
		// The items of one forEach list stand for each other.
		last := len(s.unnamed) - 1
		if last < 0 || s.unnamed[last].prefix != c.namePrefix || s.unnamed[last].origin != c.Origin {
			s.unnamed = append(s.unnamed, unnamed{prefix: c.namePrefix, origin: c.Origin, why: c.Unavailable})
		}
	} else {
		s.byName[c.Name] = c
	}
	if len(c.Scopes) == 0 {
		s.unscoped = append(s.unscoped, c)
	}
	for _, scope := range c.Scopes {
		holders := s.byScope[scope.Prefix()]
		if len(holders) == 0 || holders[len(holders)-1] != c {
			s.byScope[scope.Prefix()] = append(holders, c)
		}
		s.byFoldedScope[scope.Prefix().Folded()] = c
		if !c.Registry && scope.IsHTTP() {
			s.origins[scope.Origin()] = c
		}
		if !c.Registry {
			s.hostNames[hostNameOf(scope)] = c
		}
	}
}

// For returns the credentials that a consumer may use, as it has to see them.
func (s *Set) For(consumer string) *Set {
	differs := func(c *Credential) bool { return c.seenBy(consumer) != c }
	if !slices.ContainsFunc(s.all, differs) {
		return s
	}
	view := newSet(s.gate, s.meter)
	view.others = newSet(s.gate, s.meter)
	for _, c := range s.all {
		if seen := c.seenBy(consumer); seen != nil {
			view.add(seen)
		} else {
			view.others.add(c)
		}
	}
	return view
}

func (c *Credential) serves(consumer string) bool {
	return len(c.consumers) == 0 || slices.Contains(c.consumers, consumer)
}

// seenBy is nil for a consumer that may not use the credential.
func (c *Credential) seenBy(consumer string) *Credential {
	switch {
	case !c.serves(consumer):
		return nil
	case consumer == v1alpha1.ConsumerTerraform:
		return c.asMinted()
	}
	return c
}

// All returns the credentials, in the input's order.
func (s *Set) All() []*Credential { return s.all }

// Users returns the sources of users of the spec's htpasswd entry with this index.
func (s *Set) Users(entry int) []UserSource { return s.users[entry] }

// Readings returns the sources that have to be fetched: all but those that are
// read only at the far end.
func (s *Set) Readings(readHereToo []*Credential) []Reading {
	needed := map[string]bool{}
	for _, c := range readHereToo {
		needed[c.Name] = true
	}
	var readings []Reading
	for _, c := range s.all {
		if !c.ReadAtFarEnd || needed[c.Name] && !c.isGenerated() {
			readings = append(readings, c.Reading)
		}
	}
	for _, source := range slices.Concat(s.users...) {
		readings = append(readings, source.Reading)
	}
	return readings
}

// Named returns the credential that the field at a path names, or else why there is none.
func (s *Set) Named(path, name string) (*Credential, *problem.Problem) {
	if c := s.byName[name]; c != nil {
		return c, nil
	}
	if s.others != nil && s.others.byName[name] != nil {
		return nil, problem.New(problem.UnknownCredential, path,
			"credential "+strconv.Quote(name)+" is for another consumer", "add this one to its consumers")
	}
	if pending := s.mayYetBeNamed(name); pending != nil {
		return nil, pending
	}
	return nil, problem.New(problem.UnknownCredential, path, "there is no credential "+strconv.Quote(name),
		"add it to credentials, or correct the name")
}

// mayYetBeNamed returns why a credential that could have this name is not known, or nil.
func (s *Set) mayYetBeNamed(name string) *problem.Problem {
	s.meter.Spend(budget.Entries, len(s.unnamed), comparisonCost)
	for _, u := range s.unnamed {
		if strings.HasPrefix(name, u.prefix) {
			return u.why
		}
	}
	return nil
}
