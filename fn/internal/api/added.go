package api

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// Added is the metadata that the input adds to all that this function composes.
type Added struct {
	Meta
	// UnknownLabels and UnknownAnnotations name those that have no value now.
	UnknownLabels, UnknownAnnotations []string
}

// For returns the metadata for the resource with a key. What is not known stays as it was observed.
func (a Added) For(snap *Snapshot, key string) Meta {
	if len(a.UnknownLabels)+len(a.UnknownAnnotations) == 0 {
		return a.Meta
	}
	observed := snap.Observed(key)
	withObserved := func(known []Pair, unknown []string, lookUp func(string) (string, bool)) []Pair {
		for _, name := range unknown {
			if value, has := lookUp(name); has {
				known = append(slices.Clip(known), Pair{Name: name, Value: value})
			}
		}
		return known
	}
	return Meta{
		Labels:      withObserved(a.Labels, a.UnknownLabels, observed.Label),
		Annotations: withObserved(a.Annotations, a.UnknownAnnotations, observed.LookUpAnnotation),
	}
}

// writeAdded keeps an empty value, which a user may mean.
func writeAdded(w *wire.Writer, pairs []Pair) {
	for _, p := range pairs {
		w.Value(p.Name, wire.String(p.Value))
	}
}
