package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// With another backend Terraform finds no state, and creates everything again.
// This file keeps that from happening to a live Workspace.

// A stay is where a Workspace's state is now, and where it will be.
type stay struct {
	// now is nil for a new Workspace, or if it cannot be seen.
	now, next *tfcode.Place
}

func backendChange(w *workspace, cause string) *problem.Problem {
	return w.problem(problem.BackendChange, cause+", and create its resources again",
		"keep the backend, scope and selector as they were, or migrate the state and set terraform.allowBackendChange")
}

func (p *planner) guardsBackend(w *workspace) bool {
	return w.live.Exists() && (p.in == nil || !p.in.AllowBackendChange)
}

// fetchStay returns a Workspace's places under the next config, and why it may not find its state there.
func (p *planner) fetchStay(w *workspace, next api.ID, spec api.ConfigSpec) (stay, *problem.Problem) {
	s := stay{next: p.placeOf(w.Workspace, spec)}
	if !w.live.Exists() {
		return s, nil
	}
	now := w.liveConfig()
	current, pending := p.fetchCurrentSpec(now)
	if current.Exists() {
		s.now = p.placeOf(w.live, current)
	}
	switch {
	case !p.guardsBackend(w):
		return s, nil
	case pending != nil:
		return s, pending
	case !current.Exists() && now == next:
		// Someone deleted our config, and it is being put back.
		s.now = p.placeOf(w.live, spec)
	case !current.Exists():
		return s, w.problem(problem.ConfigMissing,
			"cannot be moved to another config without a look at its backend, and "+now.String()+" does not exist",
			api.CreateIt+", or set terraform.allowBackendChange if the Workspace has no state")
	}
	return s, s.check(w, func() string { return "in " + now.String() })
}

// fetchStayOnOwn is fetchStay for a served Workspace that is to have its own config. What that
// config says is for its author to guard, but not what the Workspace adds to it.
func (p *planner) fetchStayOnOwn(w *workspace, m module) (stay, *problem.Problem) {
	if p.guardsBackend(w) && (p.isOnOurConfig(w) || p.snap.XR.V2 && w.liveConfig() != w.config()) {
		return p.fetchReturn(w)
	}
	isEdited := p.guardsBackend(w) && w.mayHaveMoved(m)
	if !isEdited && !p.mayShareState(w) {
		return stay{}, nil
	}
	var spec api.ConfigSpec
	if p.snap.XR.V2 {
		var pending *problem.Problem
		spec, pending = p.fetchNextSpec(w.config())
		if pending != nil {
			return stay{}, pending
		}
	}
	s := stay{next: p.placeOf(w.Workspace, spec)}
	if w.live.Exists() && w.liveConfig() == w.config() {
		s.now = p.placeOf(w.live, spec)
	}
	if s.now == nil || !p.guardsBackend(w) {
		return s, nil
	}
	return s, s.check(w, func() string { return "now" })
}

func (p *planner) isOnOurConfig(w *workspace) bool {
	if !w.live.Exists() {
		return false
	}
	now := w.liveConfig()
	labelled, _ := w.live.Label(configLabel)
	return labelled == labelValueOf(now.Name) || names.RoleOf(p.index.observedConfigs()[now]) == configRole
}

// fetchReturn is fetchStay for a Workspace that goes to the config that the earlier step names.
func (p *planner) fetchReturn(w *workspace) (stay, *problem.Problem) {
	spec, why := p.fetchOwnSpec(w)
	if why != nil {
		return stay{}, why
	}
	return p.fetchStay(w, w.config(), spec)
}

// check returns a refusal if the Workspace would not find the state that it has.
func (s stay) check(w *workspace, where func() string) *problem.Problem {
	if now, next := w.live.ExternalName(), w.ExternalName(); now != "" && next != "" && now != next {
		return w.problem(problem.BackendChange,
			"would get another "+api.ExternalNameAnnotation+", which names its state, and create its resources again",
			"keep "+now+", or migrate the state and set terraform.allowBackendChange")
	}
	setting := s.next.MovedFrom(s.now)
	if setting == "" {
		return nil
	}
	// An Inline module with no backend has no state to lose, and a Remote one's cannot be seen.
	wasInline, isInline := w.live.Module().Source == api.SourceInline, w.Module().Source == api.SourceInline
	if s.now.Type == "" && (wasInline || s.next.InModule) || s.now.InModule && s.next.Type == "" && !isInline {
		return nil
	}
	return backendChange(w, "would get another state backend than it has "+where()+", by its "+setting)
}

// fetchBackendChangeOfOthers keeps a Workspace that is new to a config from changing
// its backend under those that are held, or dropped and still destroying.
func (p *planner) fetchBackendChangeOfOthers(w *workspace, c *config) *problem.Problem {
	if p.planned[c.key] {
		return nil
	}
	setting, pending := p.fetchMoveUnderReaders(c, c.spec)
	if setting == "" || pending != nil {
		return pending
	}
	return backendChange(w,
		"shares "+c.id.String()+" with a live Workspace, which would get another state backend, by its "+setting)
}

// fetchMoveUnderReaders returns the setting by which a spec would move the states of
// the Workspaces that have a config now, or "".
func (p *planner) fetchMoveUnderReaders(c *config, next api.ConfigSpec) (setting string, pending *problem.Problem) {
	current := p.snap.Observed(c.key).ConfigSpec()
	if p.in.AllowBackendChange || !current.Exists() || current.HasCodeOf(next) {
		return "", nil
	}
	return p.fetchMoveFor(c.id, current, next)
}

// fetchMoveFor looks at each Workspace on a config, as one may override a setting, or have
// the backend that reads the config's locals.
func (p *planner) fetchMoveFor(config api.ID, current, next api.ConfigSpec) (setting string, pending *problem.Problem) {
	_, pending = p.fetchReader(config, func(r reader) bool {
		setting = p.placeOf(r.Workspace, next).MovedFrom(p.placeOf(r.Workspace, current))
		return setting != ""
	})
	return setting, pending
}

// reconfiguredAnnotation marks a Workspace that has needed -reconfigure. The flag then stays, as
// nothing shows when the provider has run with it.
const reconfiguredAnnotation = names.Domain + "reconfigured"

// needsReconfigure reports whether a harmless edit of the backend would fail init. The flag
// would hide a move too, so it is given only while moves are guarded.
func (p *planner) needsReconfigure(d *decision) bool {
	w, s := d.workspace, d.stay
	if s.now == nil || !p.guardsBackend(w) || !s.next.TakesReconfigure() {
		return false
	}
	isDecided := func(arg string) bool {
		return arg == api.ReconfigureFlag || arg == "-migrate-state" || arg == "-force-copy"
	}
	isNeeded := w.live.Annotation(reconfiguredAnnotation) != "" || s.next.NeedsReconfigure(s.now) ||
		// An edit of a shared config is made before this XR sees it.
		d.isShared() && d.config.offer.Annotation(reconfiguredAnnotation) != ""
	return isNeeded && !slices.ContainsFunc(w.InitArgs(), isDecided)
}
