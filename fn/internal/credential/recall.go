package credential

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A Given says where a value that an earlier reconcile wrote came from.
type Given struct {
	// Name is the credential's.
	Name string
	// From is a tag for the entry's source as it was written. For a Secret that the XR
	// chose, a dot and a tag for that Secret follow. It is a stored format, and is
	// empty for a value of format version 1.
	From string
}

// Given returns what to store beside the credential's values.
func (c *Credential) Given() Given { return Given{Name: c.Name, From: c.from} }

func provenanceOf(r Reading) string {
	if r.Source == nil || !r.Source.ChosenByXR {
		return r.Origin
	}
	return r.Origin + "." + names.Tag(r.Source.Label)
}

// A Standing says what becomes of a value that an earlier reconcile wrote.
type Standing int

// The standings.
const (
	// Renew replaces the value with the credential's current one.
	Renew Standing = iota
	// Keep leaves it, as the credential is missing or damaged.
	Keep
	// Withdraw removes it.
	Withdraw
)

// Recall returns the standing of a value. A scope still has to serve it. The
// credential is nil if the input has no such name.
func (s *Set) Recall(g Given, serves func(scope giturl.URL) bool) (Standing, *Credential) {
	c := s.byName[g.Name]
	switch {
	case c == nil && s.isAwaited(g):
		return Keep, nil
	case c == nil || c.Withdrawn:
		return Withdraw, c
	case len(c.Scopes) > 0 && !slices.ContainsFunc(c.Scopes, serves):
		return Withdraw, c
	case c.Unavailable != nil && c.hasLeftSecretOf(g):
		return Withdraw, c
	case c.Unavailable != nil:
		return Keep, c
	}
	return Renew, c
}

// isAwaited reports whether a value came from an entry whose names are not known now.
func (s *Set) isAwaited(g Given) bool {
	origin, _, _ := strings.Cut(g.From, ".")
	return slices.ContainsFunc(s.unnamed, func(u unnamed) bool {
		return strings.HasPrefix(g.Name, u.prefix) && (origin == "" || origin == u.origin)
	})
}

// hasLeftSecretOf reports whether the XR chose a value's Secret, and now names another.
// The first is then no longer read, so its owner could never withdraw the value.
func (c *Credential) hasLeftSecretOf(g Given) bool {
	_, secret, wasChosen := strings.Cut(g.From, ".")
	return wasChosen && c.Source != nil && secret != names.Tag(c.Source.Label)
}

// Withdrawal is the note that a credential's value has left what one section composes.
func Withdrawal(section, name string) *problem.Problem {
	return problem.New(problem.Withdrawn, section,
		"credential "+strconv.Quote(name)+" is withdrawn from what it served, and its value is removed",
		"if that was not meant, restore the credential and its scopes")
}
