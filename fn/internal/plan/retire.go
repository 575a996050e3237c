package plan

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
)

// WorkspaceAnnotation has, on a Workspace's Usage, the Workspace's key. Format
// version 1 has only this, and no origin.
const WorkspaceAnnotation = names.Domain + "workspace-resource"

// An observedUsage is a Usage of ours, with the keys of its ends.
type observedUsage struct {
	api.Usage
	key string
	// of is empty if that resource is not an observed one of ours.
	of, by string
}

// observedUsages reads the Usages that skip does not name.
func observedUsages(snap *api.Snapshot, skip map[string]*Composed) []observedUsage {
	var usages []observedUsage
	for _, key := range snap.Ours(usageRole) {
		if skip[key] == nil {
			r := snap.Observed(key)
			by := cmp.Or(r.Annotation(api.OriginAnnotation), r.Annotation(WorkspaceAnnotation))
			usages = append(usages, observedUsage{Usage: r.AsUsage(), key: key, by: by})
		}
	}
	if len(usages) == 0 {
		return nil
	}
	type object struct{ kind, name string }
	keys := map[object]string{}
	for _, key := range snap.AllOurs() {
		keys[object{kind: snap.Observed(key).Kind(), name: snap.Observed(key).Name()}] = key
	}
	for i, u := range usages {
		usages[i].of = keys[object{kind: u.Of.Kind, name: u.Of.Name}]
	}
	return usages
}

func (u observedUsage) userWasDropped(snap *api.Snapshot) bool {
	return !isOurs(u.by) && !snap.Earlier(u.by).Exists()
}

// mayExist takes a resource that has not been looked for to exist.
func mayExist(answer api.Answer) bool { return answer.Pending != nil || len(answer.Items) > 0 }

// UsedByDropped returns the keys of this function's resources of a role that a
// Usage guards for a resource which an earlier step dropped, and which is not gone yet.
func UsedByDropped(snap *api.Snapshot, role string) (used map[string]bool, queries []api.Query) {
	used = map[string]bool{}
	for _, u := range observedUsages(snap, nil) {
		if names.RoleOf(u.of) == role && u.userWasDropped(snap) {
			queries = append(queries, u.UserQuery())
			used[u.of] = used[u.of] || mayExist(snap.Answer(u.UserQuery()))
		}
	}
	return used, queries
}

// retireUsages keeps the observed Usages that no use stands for, for as long as
// they are needed.
func (a *applier) retireUsages(guards []guard) {
	leftovers := observedUsages(a.snap, a.Composed)
	if len(leftovers) == 0 {
		return
	}
	// These are the keys at either end of a new Usage that does not protect yet.
	handingOver := map[string]bool{}
	for _, g := range guards {
		if !a.snap.Observed(g.key).Condition("Ready").IsTrue() {
			handingOver[g.use.Of], handingOver[g.use.By] = true, true
		}
	}
	released := map[string]bool{}
	for _, u := range leftovers {
		needed := a.fetchNeed(u, handingOver)
		if needed {
			a.placeItem(Item{Key: u.key})
		} else {
			released[u.of] = true
		}
	}
	// Crossplane deletes in any order, and fails the whole reconcile when a Usage is
	// in its way. So what one guards goes a reconcile later, and its values now.
	for key := range released {
		if observed := a.snap.Observed(key); a.Composed[key] == nil && observed.InUse() {
			a.compose(key, api.Emptied(observed), "", observed)
		}
	}
}

func (a *applier) fetchNeed(u observedUsage, handingOver map[string]bool) bool {
	switch {
	case a.Composed[u.of] == nil && !u.OfShared:
		return false
	case u.userWasDropped(a.snap):
		return mayExist(a.fetch(u.UserQuery()))
	}
	if user := a.Composed[u.by]; user != nil && user.standsIn {
		return true
	}
	return a.held[u.by] || u.of != "" && handingOver[u.of] || handingOver[u.by]
}
