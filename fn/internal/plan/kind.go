package plan

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

type kind struct{ apiVersion, name string }

// kinds has, for each kind that was looked into, why it cannot be composed, or nil.
type kinds map[kind]*problem.Problem

// fetchKind returns why the cluster may lack an object's kind, or nil. Crossplane
// saves its reference to a resource before it applies that. With a missing kind
// it then fails to observe the XR, and calls no function ever again.
func (a *applier) fetchKind(id api.ID) *problem.Problem {
	if id.Group() == "" || !a.snap.XR.InCluster || !a.snap.XR.V2 {
		return nil
	}
	if a.kinds == nil {
		a.kinds = kinds{}
	}
	k := kind{apiVersion: id.APIVersion, name: id.Kind}
	why, known := a.kinds[k]
	if !known && !a.isObserved(k) {
		why = a.fetchSchema(id)
	}
	a.kinds[k] = why
	return why
}

// fetchUsageKindAhead asks about Usages along with the kinds that they will guard, as
// Crossplane calls only six times in a reconcile.
func (a *applier) fetchUsageKindAhead(uses []Use) {
	if len(uses) > 0 && a.snap.AnswersSchemas() && a.Problems.Has(problem.NotFetched) {
		user := api.ID{Namespace: a.snap.XR.Namespace}
		a.fetchKind(api.UsageID(user, user, ""))
		// What a Secret is guarded by is namespaced, whoever uses it.
		a.fetchKind(api.UsageID(api.SecretID("any", ""), user, ""))
	}
}

func (a *applier) isObserved(k kind) bool {
	for _, key := range a.snap.ObservedKeys(k.name) {
		if a.snap.Observed(key).APIVersion() == k.apiVersion {
			return true
		}
	}
	return false
}

func (a *applier) fetchSchema(id api.ID) *problem.Problem {
	if !a.snap.AnswersSchemas() {
		// A query for an object of a missing kind fails this reconcile, which is
		// retried. The error names the kind.
		return a.fetch(api.ByName(id)).Pending
	}
	return MissingKind(id, a.fetch)
}

// MissingKind returns why the cluster may lack an object's kind, or nil. It is for a
// Crossplane that answers queries for schemas.
func MissingKind(id api.ID, fetch func(api.Query) api.Answer) *problem.Problem {
	// Every cluster has ConfigMaps. With no schema for those, this is crossplane
	// render on an XR that was taken from a cluster.
	schema, control := fetch(api.SchemaOf(id)), fetch(api.SchemaOf(api.ConfigMapID("", "")))
	if schema.Pending != nil || len(schema.Items) > 0 || len(control.Items) == 0 {
		return schema.Pending
	}
	return problem.New(problem.KindMissing, id.Kind,
		"is not composed, as the cluster does not serve it in "+id.APIVersion,
		"install what provides the CRD "+strings.ToLower(id.Kind)+"s."+id.Group())
}
