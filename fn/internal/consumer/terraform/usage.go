package terraform

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The order of deletion is a chain. Each Workspace uses its config, and the config
// uses its Secret and whatever else of the XR it depends on. So a Secret is guarded
// once, however many Workspaces read it.

// ordersDeletion reports whether a config is to guard what it uses. A shared one always is.
// With no terraform section, one that is guarded itself goes on doing so.
func (p *planner) ordersDeletion(configKey string) bool {
	if names.RoleOf(configKey) == sharedRole {
		return true
	}
	if p.in == nil {
		return p.snap.Observed(configKey).InUse()
	}
	return p.in.Usages
}

// addUsesOfMounted adds the Secrets and ExternalSecrets of other steps that a config
// mounts. Naming its own Secret, if that is known, saves the search for it.
func (p *planner) addUsesOfMounted(configKey string, config api.ID, spec api.ConfigSpec, ownSecret string) {
	for _, f := range spec.Files(config.Namespace) {
		if f.Source != v1alpha1.SourceSecret || f.From.Name == ownSecret {
			continue
		}
		if key, ok := p.index.madeSecrets()[f.From.Secret()]; ok {
			p.addUse(key, configKey, config)
		}
	}
}

func (p *planner) addUse(of, configKey string, config api.ID) {
	if !p.ordersDeletion(configKey) {
		return
	}
	if plan.IsBeingDropped(p.snap, of) {
		// It may go, unless a Workspace that was dropped with it has yet to destroy.
		isNeeded, _ := p.fetchReader(config, func(r reader) bool { return r.dropped })
		if !isNeeded {
			return
		}
	}
	labels := []api.Pair{{Name: configLabel, Value: config.Name}}
	p.out.Uses = append(p.out.Uses, plan.Use{Of: of, By: configKey, Meta: api.Meta{Labels: labels}})
}
