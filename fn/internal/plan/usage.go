package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
)

const usageRole = "usage"

// A guard is a Usage that was composed for a Use.
type guard struct {
	key string
	use Use
}

// placeUsages composes a Usage for each use whose ends will both exist. A held
// resource keeps those that it has.
func (a *applier) placeUsages(uses []Use) []guard {
	if !a.snap.XR.V2 {
		// Crossplane 1 has no such kind.
		return nil
	}
	guards := make([]guard, 0, len(uses))
	for _, use := range withoutCycles(uses) {
		if a.held[use.By] {
			continue
		}
		of, by := cmp.Or(use.OfShared, a.idOf(use.Of)), a.idOf(use.By)
		if of.Name == "" || by.Kind == "" || by.Name == "" && use.ByLabel.Name == "" {
			continue
		}
		hint := strings.TrimPrefix(use.By, names.KeyPrefix)
		key := names.Key(usageRole, hint, use.By, of.Kind, of.Name)
		header := api.Header{ID: api.UsageID(of, by, a.snap.XR.Object(hint, key)), Meta: use.Meta}
		usage := api.Usage{Header: header, Of: of, By: by, ByLabel: use.ByLabel, OfShared: use.Of == ""}
		a.placeItem(Item{Key: key, Origin: use.By, Object: usage})
		guards = append(guards, guard{key: key, use: use})
	}
	return guards
}

// idOf returns the identity of a resource that will exist, or else the zero ID.
func (a *applier) idOf(key string) api.ID {
	switch c := a.Composed[key]; {
	case c != nil:
		return c.Object.Head().ID
	case isOurs(key) || a.Withheld[key]:
		return api.ID{}
	case a.snap.Earlier(key).Exists():
		return a.snap.EarlierID(key)
	}
	// A later step may compose it.
	return a.snap.Observed(key).ID()
}

// withoutCycles drops each use that would make resources wait for each other for
// ever. Only the use of another step's resource can close a cycle.
func withoutCycles(uses []Use) []Use {
	isForeign := func(use Use) bool { return use.Of != "" && !isOurs(use.Of) }
	if !slices.ContainsFunc(uses, isForeign) {
		return uses
	}
	kept := slices.DeleteFunc(slices.Clone(uses), isForeign)
	usedBy := map[string][]string{}
	for _, use := range kept {
		usedBy[use.By] = append(usedBy[use.By], use.Of)
	}
	for _, use := range uses {
		if isForeign(use) && !reachable(usedBy, use.Of)[use.By] {
			kept, usedBy[use.By] = append(kept, use), append(usedBy[use.By], use.Of)
		}
	}
	return kept
}

func reachable(edges map[string][]string, start string) map[string]bool {
	seen := map[string]bool{start: true}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range edges[queue[0]] {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return seen
}

// IsBeingDropped reports whether Crossplane has tried to delete another step's
// resource, and a Usage was in its way. Until that Usage goes, the XR is not Synced.
func IsBeingDropped(snap *api.Snapshot, key string) bool {
	return !snap.Earlier(key).Exists() && snap.Observed(key).DeletionWasRefused()
}
