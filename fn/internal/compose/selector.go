package compose

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Selector chooses among the resources of earlier steps.
type Selector struct {
	path string
	// names says for each name whether anything had it.
	names  map[string]bool
	labels map[string]string
	// chose is true once anything has matched.
	chose bool
}

// Selector expands a selector.
func (e *Entry) Selector(field string, in v1alpha1.Selector) *Selector {
	s := &Selector{path: e.Path(field), names: map[string]bool{}, labels: map[string]string{}}
	for i, name := range in.Names {
		s.names[e.Trusted(Index(field+".names", i), name)] = false
	}
	for label, value := range in.MatchLabels {
		s.labels[label] = e.Trusted(field+".matchLabels["+label+"]", value)
	}
	return s
}

// Matches reports whether a resource with these labels, which goes by any of
// these names, is chosen.
func (s *Selector) Matches(labels wire.Value, names ...string) bool {
	named := len(s.names) == 0
	for _, name := range names {
		if _, ok := s.names[name]; ok {
			s.names[name], named = true, true
		}
	}
	for label, want := range s.labels {
		if got, ok := labels.Get(label).Scalar(); !ok || got != want {
			return false
		}
	}
	s.chose = s.chose || named
	return named
}

// NoteUnmatched points out the names that nothing had. They are no error, as
// an earlier step may compose a resource only sometimes.
func (r *Run) NoteUnmatched(s *Selector) {
	if len(s.labels) > 0 && !s.chose {
		r.Note(s.path + ": no earlier step composes such a resource with these labels")
	}
	for name, matched := range s.names {
		if !matched {
			r.Note(s.path + ": no earlier step composes such a resource named " + strconv.Quote(name))
		}
	}
}
