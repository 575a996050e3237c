package terraform

import (
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

const backendRemedy = ", and create its resources again; keep the backend, scope and selector as they were, " +
	"or migrate the state and set terraform.allowBackendChange"

func backendOf(spec wire.Value) tfcode.Backend {
	return tfcode.Backend{Configuration: spec.Text("configuration"), File: spec.Text("backendFile")}
}

func (p *planner) guardsBackend(w *workspace) bool {
	return w.observed.Exists() && (p.in == nil || !p.in.AllowBackendChange)
}

// keepsBackend reports whether a Workspace finds its state under the next
// config. With another backend, Terraform would create everything again.
func (p *planner) keepsBackend(w *workspace, next compose.ID, spec wire.Value) bool {
	if !p.guardsBackend(w) {
		return true
	}
	now := w.api.ConfigOf(w.observed, w.namespace)
	current, fetched := p.existing.current(now)
	switch {
	case !fetched:
		return false
	case !current.Exists() && now == next:
		// Someone deleted our config, and it is being put back.
		return true
	case !current.Exists():
		w.wait("cannot be moved to another config without a look at its backend, and " + now.Missing() +
			", or set terraform.allowBackendChange if the Workspace has no state")
		return false
	case !backendOf(current).Same(backendOf(spec)):
		w.refuse("would get another state backend than it has in " + now.String() + backendRemedy)
		return false
	}
	return true
}

// mayLeave reports whether a Workspace can go back from our config to its own.
func (p *planner) mayLeave(w *workspace) bool {
	if !p.guardsBackend(w) {
		return true
	}
	now, next := w.api.ConfigOf(w.observed, w.namespace), w.api.ConfigOf(w.body, w.namespace)
	if !p.existing.isOurs(now) && w.observed.Text("metadata", "labels", configLabel) != now.Name {
		return true
	}
	spec, ok := p.existing.next(w, next)
	return ok && p.keepsBackend(w, next, spec)
}

// othersKeepBackend keeps a Workspace that is new to a config from changing
// its backend under those that are held, or dropped and still destroying.
func (p *planner) othersKeepBackend(w *workspace, c *config) bool {
	current := p.run.Observed(c.key).Get("spec")
	if p.run.Has(c.key) || !current.Exists() || p.in.AllowBackendChange || backendOf(current).Same(backendOf(c.spec)) {
		return true
	}
	others, fetched := p.usersOf(c.id)
	if len(others) > 0 || p.observedReferences()[c.id.Name] {
		w.refuse("shares " + c.id.String() + " with a live Workspace, which would get another state backend" + backendRemedy)
		return false
	}
	return fetched
}

// checkInlineBackend guards a backend that an Inline module brings itself.
func (p *planner) checkInlineBackend(w *workspace, m module) {
	live := w.observed.Get("spec", "forProvider")
	if !p.guardsBackend(w) || live.Text("source") != tfapi.SourceInline || w.forProvider.Text("source") != tfapi.SourceInline {
		return
	}
	now := tfcode.Backend{Configuration: live.Text("module"), JSON: tfapi.IsJSON(live)}
	if now.Configuration == m.text {
		return
	}
	// With no backend before, the module has no state to lose.
	if scanned, _ := tfcode.Scan(now.Configuration, now.JSON); scanned.HasBackend && !now.Same(tfcode.Backend{Configuration: m.text, JSON: tfapi.IsJSON(w.forProvider)}) {
		w.refuse("would get another state backend than its module has now" + backendRemedy)
	}
}
