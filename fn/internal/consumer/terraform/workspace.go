package terraform

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A workspace is a Workspace of an earlier step.
type workspace struct {
	// The embedded Workspace is as that step wants it. The live one does not exist
	// until it has been created.
	*api.Workspace
	live *api.Workspace
	key  string
	// namespace is empty for a cluster-scoped Workspace.
	namespace string
}

func earlierWorkspaces(snap *api.Snapshot) []*workspace {
	var all []*workspace
	for _, key := range snap.EarlierKeys(api.KindWorkspace) {
		wanted, ok := snap.Earlier(key).AsWorkspace()
		if !ok {
			continue
		}
		w := &workspace{Workspace: wanted, key: key}
		w.live, _ = snap.Observed(key).AsWorkspace()
		if w.Provider.Namespaced {
			w.namespace = snap.EarlierID(key).Namespace
		}
		all = append(all, w)
	}
	return all
}

// Names implements spec.Candidate.
func (w *workspace) Names() []string { return []string{w.key} }

func (w *workspace) path() string { return section + ": Workspace " + strconv.Quote(w.key) }

func (w *workspace) problem(code problem.Code, cause, remedy string) *problem.Problem {
	return problem.New(code, w.path(), cause, remedy)
}

// config returns the config that the earlier step names, and liveConfig the one
// that the Workspace has now.
func (w *workspace) config() api.ID     { return w.Config(w.namespace) }
func (w *workspace) liveConfig() api.ID { return w.live.Config(w.namespace) }

// checkScope catches what renders well and fails in a cluster.
func (w *workspace) checkScope(xr api.XR) *problem.Problem {
	switch {
	case w.Provider.Namespaced && w.namespace == "":
		return w.problem(problem.WrongNamespace, "is of a namespaced kind and has no namespace", "set metadata.namespace")
	case !w.Provider.Namespaced && xr.Namespace != "":
		return w.problem(problem.WrongNamespace, "is cluster-scoped, which a namespaced XR cannot compose",
			"use tf.m.upbound.io or opentofu.m.upbound.io")
	}
	return nil
}

// useOf keeps a config until the Workspace is destroyed.
func (w *workspace) useOf(c *config, xr api.XR) plan.Use {
	use := plan.Use{Of: c.key, By: w.key, ByLabel: w.labelForUsage(xr), Meta: api.Meta{
		Labels:      c.labels,
		Annotations: []api.Pair{{Name: plan.WorkspaceAnnotation, Value: w.key}},
	}}
	if c.offer != nil {
		use.OfShared = c.id
	}
	return use
}

// labelForUsage is zero for a Workspace that a Usage can name.
func (w *workspace) labelForUsage(xr api.XR) api.Pair {
	if w.Name() != "" {
		return api.Pair{}
	}
	return api.Pair{Name: workspaceLabel, Value: xr.Object(w.key, w.key)}
}
