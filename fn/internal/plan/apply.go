package plan

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// An Outcome is the desired state that a plan comes to.
type Outcome struct {
	// Composed has this function's resources, by key.
	Composed map[string]*Composed
	// Added is the input's metadata for each of them.
	Added api.Added
	// Changed has the changes to earlier steps' resources, and Withheld the keys of
	// those that must not be created yet.
	Changed  map[string]api.Change
	Withheld map[string]bool
	// HeldBack is true if the XR must not be Ready.
	HeldBack bool

	// Summary says what is served.
	Summary  string
	Queries  []api.Query
	Problems problem.List
}

// Composed is a resource of this function.
type Composed struct {
	Object api.Object
	Origin string
	Ready  bool
	// standsIn is true if it is kept only while something else is blocked.
	standsIn bool
}

// An applier builds one outcome.
type applier struct {
	Outcome
	snap *api.Snapshot
	// held has the keys of the earlier steps' resources whose edit is blocked.
	held  map[string]bool
	kinds kinds
}

// Apply compares a plan with what was observed. A placeholder, if one is needed,
// goes into the helper namespace.
func Apply(snap *api.Snapshot, p Plan, helperNamespace string) Outcome {
	a := &applier{snap: snap, held: map[string]bool{}, Outcome: Outcome{
		Composed: make(map[string]*Composed, len(p.Items)+len(p.Uses)),
		Changed:  make(map[string]api.Change, len(p.Edits)),
		Withheld: map[string]bool{},
		Summary:  p.Summary(),
		Queries:  slices.Clone(p.Queries),
		Problems: slices.Clone(p.Problems),
	}}
	for _, item := range p.Items {
		a.placeItem(item)
	}
	a.fetchUsageKindAhead(p.Uses)
	for _, edit := range p.Edits {
		a.placeEdit(edit)
	}
	a.retireUsages(a.placeUsages(p.Uses))
	a.purge(p.Purges)
	a.showHeldBack(helperNamespace)
	for _, q := range a.Queries {
		a.Problems.Add(snap.Answer(q).Pending)
	}
	return a.Outcome
}

// fetch returns the answer to a query, and has it asked again.
func (a *applier) fetch(q api.Query) api.Answer {
	a.Queries = append(a.Queries, q)
	return a.snap.Answer(q)
}

func (a *applier) placeItem(item Item) {
	if a.Composed[item.Until] != nil {
		return
	}
	observed := a.snap.Observed(item.Key)
	blocked := item.Blocked
	if item.Object != nil {
		blocked = a.fetchObstacle(item, observed)
	}
	a.Problems.Add(blocked)
	switch {
	case item.Object != nil && blocked == nil:
		a.compose(item.Key, item.Object, item.Origin, observed)
		a.HeldBack = a.HeldBack || item.Incomplete
	case a.Composed[item.Key] != nil:
		// Another item has worked it out.
	case observed.Exists() && !item.Withdrawn:
		a.compose(item.Key, api.Kept{Observed: observed}, "", observed)
		a.Composed[item.Key].standsIn = blocked != nil || item.Until != ""
	case blocked != nil:
		a.HeldBack = true
	}
}

// fetchObstacle returns why an item's object cannot be composed now, or nil.
func (a *applier) fetchObstacle(item Item, observed api.Resource) *problem.Problem {
	if item.NamedBy != "" {
		if taken := a.takenByEarlierStep(item); taken != nil {
			return taken
		}
	}
	if observed.Exists() {
		return nil
	}
	id := item.Object.Head().ID
	// The kind comes first, as a query for an object of a missing kind fails the reconcile.
	missing := a.fetchKind(id)
	if missing != nil {
		return missing
	}
	if item.NamedBy != "" {
		taken := a.fetchNamesake(item)
		if taken != nil {
			return taken
		}
	}
	return a.awaited(item.After, id.String())
}

// awaited returns why a new resource has to wait for others, or nil. Crossplane
// applies in no order, so in a cluster they have to be seen to work first. Argo CD
// would otherwise remember the failed login for minutes.
func (a *applier) awaited(keys []string, subject string) *problem.Problem {
	for _, key := range keys {
		c := a.Composed[key]
		if c == nil || a.snap.XR.InCluster && (!c.Ready || !a.snap.Observed(key).Exists()) {
			return problem.New(problem.AwaitedSecret, subject, "is created once the Secret that it needs is in place", "")
		}
	}
	return nil
}

func (a *applier) placeEdit(edit Edit) {
	isLive := a.snap.Observed(edit.Key).Exists()
	blocked := edit.Blocked
	if blocked == nil && !isLive {
		blocked = a.awaited(edit.After, "resource "+edit.Key)
	}
	a.Problems.Add(blocked)

	change := edit.Change
	if blocked != nil || edit.Needs != "" && a.Composed[edit.Needs] == nil {
		a.held[edit.Key], change = true, edit.WhileHeld
	}
	switch {
	case a.held[edit.Key] && !isLive:
		a.Withheld[edit.Key], a.HeldBack = true, true
	case change != nil:
		a.Changed[edit.Key] = change
	}
}

// purge keeps a wrapper that is to go for one more reconcile, in which it stops orphaning.
func (a *applier) purge(keys []string) {
	for _, key := range keys {
		if observed := a.snap.Observed(key); a.Composed[key] == nil {
			a.compose(key, api.Emptied(observed), "", observed)
		}
	}
}

func isOurs(key string) bool { return names.RoleOf(key) != "" }
