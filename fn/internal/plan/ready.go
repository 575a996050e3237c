package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// compose adds a resource to the outcome. Only two kinds report how they fare.
// The others are ready once they exist.
func (a *applier) compose(key string, o api.Object, origin string, observed api.Resource) {
	c := &Composed{Object: o, Origin: origin, Ready: true}
	if id := o.Head().ID; id.Kind == api.KindObject || id.Kind == api.KindExternalSecret {
		c.Ready = observed.Condition("Ready").IsTrue()
		a.Problems.Add(failureOf(id, observed))
	}
	a.Composed[key] = c
}

// failureOf quotes only a condition's reason. Its message could hold a value.
func failureOf(id api.ID, observed api.Resource) *problem.Problem {
	for _, conditionType := range []string{"Synced", "Ready"} {
		if c := observed.Condition(conditionType); c.IsFalse() && c.Reason != "Creating" {
			return problem.New(problem.NotSynced, id.String(),
				"is not "+conditionType+" ("+cmp.Or(c.Reason, "no reason given")+"), so what it delivers may be absent or stale",
				"see its status and events")
		}
	}
	return nil
}

// showHeldBack marks one composed resource as not ready. Saying so of the XR is
// not enough, as the SDK drops that when a later step writes the XR's status.
func (a *applier) showHeldBack(helperNamespace string) {
	if !a.HeldBack {
		return
	}
	if len(a.Composed) > 0 {
		a.Composed[slices.Min(slices.Collect(maps.Keys(a.Composed)))].Ready = false
		return
	}
	const role = "waiting"
	key := names.Key(role, "")
	namespace := cmp.Or(a.snap.Observed(key).ID().Namespace, helperNamespace)
	id := api.ConfigMapID(namespace, a.snap.XR.Object(role, key))
	a.Composed[key] = &Composed{Object: api.Placeholder{Header: api.Header{ID: id}}}
}
