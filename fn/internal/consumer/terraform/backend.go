package terraform

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// With another backend Terraform finds no state, and creates everything again.
// This file keeps that from happening to a live Workspace.

func backendChange(w *workspace, cause string) *problem.Problem {
	return w.problem(problem.BackendChange, cause+", and create its resources again",
		"keep the backend, scope and selector as they were, or migrate the state and set terraform.allowBackendChange")
}

func haveSameBackend(a, b api.ConfigSpec) bool {
	backendOf := func(spec api.ConfigSpec) tfcode.Backend {
		return tfcode.Backend{Configuration: spec.Configuration(), File: spec.BackendFile()}
	}
	return backendOf(a).Same(backendOf(b))
}

func (p *planner) guardsBackend(w *workspace) bool {
	return w.live.Exists() && (p.in == nil || !p.in.AllowBackendChange)
}

// fetchBackendChange returns why a Workspace may not find its state under the next config, or nil.
func (p *planner) fetchBackendChange(w *workspace, next api.ID, spec api.ConfigSpec) *problem.Problem {
	if !p.guardsBackend(w) {
		return nil
	}
	now := w.liveConfig()
	current, pending := p.fetchCurrentSpec(now)
	switch {
	case pending != nil:
		return pending
	case !current.Exists() && now == next:
		// Someone deleted our config, and it is being put back.
		return nil
	case !current.Exists():
		return w.problem(problem.ConfigMissing,
			"cannot be moved to another config without a look at its backend, and "+now.String()+" does not exist",
			api.CreateIt+", or set terraform.allowBackendChange if the Workspace has no state")
	case !haveSameBackend(current, spec):
		return backendChange(w, "would get another state backend than it has in "+now.String())
	}
	return nil
}

// fetchReasonToStay returns why a Workspace cannot go back from our config to its own, or nil.
func (p *planner) fetchReasonToStay(w *workspace) *problem.Problem {
	if !p.guardsBackend(w) {
		return nil
	}
	now := w.liveConfig()
	labelled, _ := w.live.Label(configLabel)
	if labelled != now.Name && names.RoleOf(p.index.observedConfigs()[now]) != configRole {
		return nil
	}
	spec, why := p.fetchOwnSpec(w)
	if why != nil {
		return why
	}
	return p.fetchBackendChange(w, w.config(), spec)
}

// fetchBackendChangeOfOthers keeps a Workspace that is new to a config from changing
// its backend under those that are held, or dropped and still destroying.
func (p *planner) fetchBackendChangeOfOthers(w *workspace, c *config) *problem.Problem {
	if p.planned[c.key] || p.in.AllowBackendChange {
		return nil
	}
	current := p.snap.Observed(c.key).ConfigSpec()
	if !current.Exists() || haveSameBackend(current, c.spec) {
		return nil
	}
	hasReader, pending := p.fetchReader(c.id, func(reader) bool { return true })
	if !hasReader || pending != nil {
		return pending
	}
	return backendChange(w, "shares "+c.id.String()+" with a live Workspace, which would get another state backend")
}

// checkInlineBackend guards a backend that an Inline module brings itself.
func (p *planner) checkInlineBackend(w *workspace, m module) *problem.Problem {
	if !p.guardsBackend(w) || w.live.ModuleText() == m.text {
		return nil
	}
	live, wanted := w.live.Module(), w.Module()
	if live.Source != api.SourceInline || wanted.Source != api.SourceInline {
		return nil
	}
	// With no backend before, the module has no state to lose.
	scanned, _ := tfcode.Scan(live.Text, live.JSON)
	now := tfcode.Backend{Configuration: live.Text, JSON: live.JSON}
	if !scanned.HasBackend || now.Same(tfcode.Backend{Configuration: m.text, JSON: wanted.JSON}) {
		return nil
	}
	return backendChange(w, "would get another state backend than its module has now")
}
