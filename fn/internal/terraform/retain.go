package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// retain keeps the configs, Secrets and Usages that this run did not compose
// for as long as a Workspace refers to them: one that is held, one that is
// moving to another config, or one that an earlier step dropped and that
// still has to destroy.
func (p *planner) retain() {
	left := map[string][]string{}
	for key := range p.run.Request.Observed.Resources {
		for _, role := range []string{usageRole, configRole, secretRole} {
			if names.HasRole(key, role) && !p.run.Has(key) {
				left[role] = append(left[role], key)
			}
		}
	}
	if len(left) == 0 {
		return
	}
	// These hold names: of the configs in use, and of what Usages protect.
	inUse, protected, released := maps.Clone(p.observedReferences()), map[string]bool{}, map[string]bool{}
	for _, key := range left[usageRole] {
		usage := p.run.Observed(key)
		if of := usage.Text("spec", "of", "resourceRef", "name"); p.stillUses(usage) {
			p.run.Keep(key)
			inUse[configName(usage)], protected[of] = true, true
		} else {
			released[of] = true
		}
	}
	// Crossplane deletes in any order, and fails the whole reconcile when a
	// Usage is in its way. So what one still guards goes a reconcile later.
	guarded := func(ours wire.Value) bool {
		name := ours.Text("metadata", "name")
		return protected[name] || released[name] && ours.Text("metadata", "labels", "crossplane.io/in-use") != ""
	}
	for _, key := range left[configRole] {
		if config := p.run.Observed(key); inUse[configName(config)] || guarded(config) || p.anyWorkspaceHas(config) {
			p.run.Keep(key)
			inUse[configName(config)] = true
		}
	}
	// A config that was composed anew has the Secret that it needs.
	for _, c := range p.wired {
		delete(inUse, c.id.Name)
	}
	for _, key := range left[secretRole] {
		if s := p.run.Observed(key); inUse[configName(s)] || guarded(s) {
			p.run.Keep(key)
		}
	}
}

func configName(ours wire.Value) string { return ours.Text("metadata", "labels", configLabel) }

func referenceOf(workspace wire.Value) string {
	return workspace.Text("spec", "providerConfigRef", "name")
}

func (p *planner) observedReferences() map[string]bool {
	if p.referenced != nil {
		return p.referenced
	}
	p.referenced = map[string]bool{}
	for _, resource := range p.run.Request.Observed.Resources {
		if tfapi.IsWorkspace(resource.Body) {
			p.referenced[referenceOf(resource.Body)] = true
		}
	}
	return p.referenced
}

// stillUses reports whether a Usage's Workspace exists and refers to the
// Usage's config.
func (p *planner) stillUses(usage wire.Value) bool {
	key, config := usage.Text("metadata", "annotations", workspaceAnnotation), configName(usage)
	if c := p.wired[key]; c != nil && c.id.Name == config {
		return false
	}
	if observed := p.run.Observed(key); observed.Exists() {
		return referenceOf(observed) == config
	}
	// A dropped Workspace leaves the observed state at once.
	by := usage.Get("spec", "by")
	id := workspacesOf(by.Text("apiVersion"), usage.Text("metadata", "namespace"))
	if id.Name = by.Text("resourceRef", "name"); id.Name != "" {
		workspace, fetched := p.run.Require(id)
		return !fetched || referenceOf(workspace) == config
	}
	workspaces, fetched := p.run.RequireLabelled(id, workspaceLabel, by.Text("resourceSelector", "matchLabels", workspaceLabel))
	return !fetched || anyRefersTo(workspaces, config)
}

// anyWorkspaceHas finds dropped Workspaces that no Usage names.
func (p *planner) anyWorkspaceHas(config wire.Value) bool {
	name := configName(config)
	workspaces, fetched := p.usersOf(compose.ID{APIVersion: config.Text("apiVersion"), Namespace: config.Text("metadata", "namespace"), Name: name})
	return !fetched || anyRefersTo(workspaces, name)
}

func anyRefersTo(workspaces []wire.Value, config string) bool {
	return slices.ContainsFunc(workspaces, func(w wire.Value) bool { return referenceOf(w) == config })
}

// keysStillRead returns the keys that a config's Secret no longer needs, but
// that some Workspace's env still names. Without them it could not destroy.
func (p *planner) keysStillRead(c *config) []wire.Field {
	var kept []wire.Field
	for key, value := range p.run.Observed(c.secretKey).Get("data").Fields() {
		if !strings.HasPrefix(key, gitconfig.VariablePrefix) || slices.ContainsFunc(c.data, func(f wire.Field) bool { return f.Name == key }) {
			continue
		}
		workspaces, fetched := p.usersOf(c.id)
		if !fetched || slices.ContainsFunc(workspaces, func(w wire.Value) bool {
			return slices.ContainsFunc(w.Get("spec", "forProvider", "env").Items(), func(v wire.Value) bool { return v.Text("secretKeyRef", "key") == key })
		}) {
			kept = append(kept, wire.F(key, value))
		}
	}
	return kept
}

// usersOf returns the Workspaces of the cluster that were given a config.
func (p *planner) usersOf(config compose.ID) (workspaces []wire.Value, fetched bool) {
	return p.run.RequireLabelled(workspacesOf(config.APIVersion, config.Namespace), configLabel, config.Name)
}

// workspacesOf returns the Workspace kind of an API group.
func workspacesOf(apiVersion, namespace string) compose.ID {
	api, _ := tfapi.Of(wire.Map(wire.S("apiVersion", apiVersion)))
	return api.Scoped(compose.ID{APIVersion: apiVersion, Kind: tfapi.KindWorkspace, Namespace: namespace})
}
