package terraform

import (
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// existingConfigs finds provider configs among the composed resources, or else
// in the cluster.
type existingConfigs struct {
	run               *compose.Run
	observed, desired map[compose.ID]composedConfig
}

type composedConfig struct {
	spec wire.Value
	ours bool
}

func (x *existingConfigs) index() {
	if x.observed == nil {
		x.observed, x.desired = x.configsOf(x.run.Request.Observed), x.configsOf(x.run.Request.Desired)
	}
}

func (x *existingConfigs) configsOf(state wire.State) map[compose.ID]composedConfig {
	configs := map[compose.ID]composedConfig{}
	for key, resource := range state.Resources {
		kind := resource.Body.Text("kind")
		if kind != v1alpha1.KindProviderConfig && kind != v1alpha1.KindClusterProviderConfig {
			continue
		}
		api, ok := tfapi.Of(resource.Body)
		if !ok {
			continue
		}
		configs[api.Scoped(x.run.IDOf(key, resource.Body))] = composedConfig{spec: resource.Body.Get("spec"), ours: names.HasRole(key, configRole)}
	}
	return configs
}

// isOurs reports whether this function composed the config.
func (x *existingConfigs) isOurs(id compose.ID) bool {
	x.index()
	return x.observed[id].ours
}

// next returns the spec that a config will have after this reconcile.
func (x *existingConfigs) next(w *workspace, id compose.ID) (wire.Value, bool) {
	x.index()
	if c, ok := x.desired[id]; ok {
		return c.spec, true
	}
	spec, fetched := x.fetch(id)
	if fetched && !spec.Exists() {
		w.wait(id.Missing() + ", or declare terraform.providerConfig")
	}
	return spec, spec.Exists()
}

// current returns the spec that a config has now.
func (x *existingConfigs) current(id compose.ID) (spec wire.Value, fetched bool) {
	x.index()
	if c, ok := x.observed[id]; ok {
		return c.spec, true
	}
	return x.fetch(id)
}

// fetch takes a config with no spec to be missing. That is how one arrives if
// it was given to crossplane render as a function credential.
func (x *existingConfigs) fetch(id compose.ID) (spec wire.Value, fetched bool) {
	object, fetched := x.run.Require(id)
	return object.Get("spec"), fetched
}
