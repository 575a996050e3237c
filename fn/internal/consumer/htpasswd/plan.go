// Package htpasswd plans Secrets that hold an htpasswd file.
package htpasswd

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

const role = "htpasswd"

// Plan returns the input's htpasswd Secrets.
func Plan(snap *api.Snapshot, s *spec.Spec, creds *credential.Set) plan.Plan {
	out := plan.Plan{Served: []plan.Count{{N: len(s.Htpasswd), Singular: "htpasswd file", Plural: "htpasswd files"}}}
	listed := map[api.ID]bool{}
	for i, in := range s.Htpasswd {
		sources, faults := checked(in, creds.Users(i))
		out.Problems.Add(faults...)
		unknown := cmp.Or(in.Unknown, checkSecret(snap.XR, in, listed[in.Secret]))
		listed[in.Secret] = true

		key := keyOf(in)
		targets := []target{{key: key, Htpasswd: in}}
		if !snap.Observed(key).Exists() {
			targets = append(targets, predecessors(snap, s, in, sources)...)
		}
		if unknown != nil {
			out.Problems.Add(unknown)
			targets = observedTargets(snap, in)
		}
		if len(targets) == 0 {
			out.Items = append(out.Items, plan.Item{Blocked: unknown})
		}
		for _, t := range targets {
			item, problems := t.item(snap, sources)
			out.Items = append(out.Items, item)
			out.Problems.Add(problems...)
		}
	}
	return out
}

// keyOf has the type too, as Kubernetes lets no Secret change that.
func keyOf(in spec.Htpasswd) string {
	identity := []string{in.Secret.Namespace, in.Secret.Name}
	if in.Type != "" {
		identity = append(identity, in.Type)
	}
	return names.Key(role, in.Secret.Name, identity...)
}

func checkSecret(xr api.XR, in spec.Htpasswd, isRepeated bool) *problem.Problem {
	switch {
	case xr.Namespace != "" && in.Secret.Namespace != xr.Namespace:
		return in.Problem(problem.WrongNamespace, "secret.namespace",
			"is "+strconv.Quote(in.Secret.Namespace)+", but a namespaced XR composes only into its own namespace",
			"leave it out, or use a cluster-scoped XR")
	case isRepeated:
		return in.Problem(problem.DuplicateName, "secret.name", in.Secret.String()+" is listed twice",
			"put all of its users in one entry")
	}
	return nil
}

// A target is a Secret to write.
type target struct {
	spec.Htpasswd
	key string
	// asObserved is true if nothing shows that the Secret is this entry's.
	asObserved bool
	// until is the key of the Secret that takes this one's place, if one does.
	until string
}

// observedTargets returns what an entry wrote before its Secret became unknown, so
// that the users still follow their sources.
func observedTargets(snap *api.Snapshot, in spec.Htpasswd) []target {
	var targets []target
	for _, key := range plan.ComposedFor(snap, role, in.Origin) {
		t := observedTarget(snap, key, in)
		t.asObserved = snap.Observed(key).Annotation(api.OriginAnnotation) == ""
		targets = append(targets, t)
	}
	return targets
}

func observedTarget(snap *api.Snapshot, key string, in spec.Htpasswd) target {
	observed := snap.Observed(key)
	t := target{Htpasswd: in, key: key}
	t.Secret, t.Type = observed.ID(), observed.SecretType()
	if data := observed.Data(); len(data) > 0 && !data[in.Key].IsSet() {
		// The entry's key has changed too, or is not known.
		t.Key = slices.Min(slices.Collect(maps.Keys(data)))
	}
	return t
}

// predecessors returns the Secrets that had an entry's users under another name. They
// stay until the new one can be made.
func predecessors(snap *api.Snapshot, s *spec.Spec, in spec.Htpasswd, sources []credential.UserSource) []target {
	var targets []target
	for _, key := range slices.Sorted(slices.Values(snap.Ours(role))) {
		origin := snap.Observed(key).Annotation(api.OriginAnnotation)
		isAnothers := slices.ContainsFunc(s.Htpasswd, func(other spec.Htpasswd) bool {
			return keyOf(other) == key || other.Unknown != nil && other.Origin == origin
		})
		if t := observedTarget(snap, key, in); !isAnothers && readFile(snap.Observed(key), t.Key).sharesASource(sources) {
			t.until = keyOf(in)
			targets = append(targets, t)
		}
	}
	return targets
}

func (t target) item(snap *api.Snapshot, sources []credential.UserSource) (plan.Item, problem.List) {
	if t.asObserved {
		return plan.Item{Key: t.key}, nil
	}
	observed := snap.Observed(t.key)
	item := plan.Item{Key: t.key, Origin: t.Origin, Until: t.until, NamedBy: t.At.Path("secret.name")}
	for _, s := range sources {
		if s.Unavailable == nil {
			item.Carries = append(item.Carries, s.Source)
		} else if !observed.Exists() {
			// A new file with some users missing would pass for a whole one.
			item.Blocked = cmp.Or(item.Blocked, s.Unavailable)
		}
	}
	if item.Blocked != nil {
		return item, nil
	}
	old := readFile(observed, t.Key)
	f := hasher{meter: snap.Meter, owner: t.key + snap.XR.Object("", t.key), cost: t.Cost}.file(sources, old)
	item.Incomplete = f.lacksUsers
	item.Object = api.Secret{
		Header: api.Header{ID: t.Secret, Meta: api.Meta{Annotations: []api.Pair{f.lines.attribution()}}},
		Type:   t.Type,
		// An empty file lets nobody in.
		Data: []api.Datum{{Key: t.Key, Value: f.lines.content()}},
	}
	var problems problem.List
	if f.unfinished {
		problems.Add(t.Problem(problem.StillHashing, "", "still hashing passwords", "the next reconcile goes on"))
	}
	if old.hasWithdrawn(sources) {
		problems.Add(t.Problem(problem.Withdrawn, "", "a source of users is withdrawn, and its users are removed", ""))
	}
	return item, problems
}
