package spec

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Selector chooses among the resources of earlier steps. It is an entry of its
// own, since the rest of a section may wait for a resource that it leaves out.
type Selector struct {
	Entry
	names  map[string]bool
	labels map[string]string
}

// A Candidate is a resource that a selector may choose.
type Candidate interface {
	// Names returns each name that the resource goes by.
	Names() []string
	Label(name string) (string, bool)
}

func (r *reader) selector(path string, in v1alpha1.Selector) Selector {
	e := r.entry("selector", path)
	var s Selector
	if len(in.Names)+len(in.MatchLabels) > 0 {
		s.names, s.labels = map[string]bool{}, map[string]string{}
	}
	for i, name := range in.Names {
		s.names[e.expand(problem.Index("names", i), name)] = true
	}
	for label, value := range in.MatchLabels {
		s.labels[label] = e.expand("matchLabels["+label+"]", value)
	}
	s.Entry = e.done()
	if len(e.failed) == 0 {
		// What it leaves out need not wait for its section's condition.
		s.Unknown = nil
	}
	return s
}

// Matches reports whether the selector chooses a resource.
func (s Selector) Matches(c Candidate) bool {
	for label, want := range s.labels {
		if got, ok := c.Label(label); !ok || got != want {
			return false
		}
	}
	return len(s.names) == 0 || slices.ContainsFunc(c.Names(), func(name string) bool { return s.names[name] })
}

// Unmatched returns notes on what the selector asks for and no candidate has.
// That is no error, as an earlier step may compose a resource only sometimes.
func (s Selector) Unmatched(candidates []Candidate) problem.List {
	if s.Unknown != nil || len(s.names)+len(s.labels) == 0 {
		return nil
	}
	const none = "no earlier step composes such a resource "
	var notes problem.List
	if len(s.labels) > 0 && !slices.ContainsFunc(candidates, s.Matches) {
		notes.Add(s.Problem(problem.Unmatched, "", none+"with these labels", ""))
	}
	seen := map[string]bool{}
	for _, c := range candidates {
		for _, name := range c.Names() {
			seen[name] = true
		}
	}
	for name := range s.names {
		if !seen[name] {
			notes.Add(s.Problem(problem.Unmatched, "", none+"named "+strconv.Quote(name), ""))
		}
	}
	return notes
}
