package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A decision is what becomes of one Workspace. If any problem is more than a
// note, the Workspace is held.
type decision struct {
	*workspace
	isSelected bool
	module     module
	grants     []grant
	// config is nil if the Workspace stays on, or goes back to, its own.
	config   *config
	env      api.Env
	stay     stay
	claim    claim
	problems problem.List
}

func (d *decision) isBlocked() bool { return d.problems.Blocking() != nil }

func (p *planner) fetchDecision(w *workspace) decision {
	d := decision{workspace: w}
	if p.in == nil || p.in.Workspaces.Unknown == nil && !p.in.Workspaces.Matches(w) {
		d.problems.Add(w.checkArchiveRoot(""))
		if p.isOnOurConfig(w) && p.guardsBackend(w) {
			_, why := p.fetchReturn(w)
			d.problems.Add(why)
		}
		return d
	}
	d.isSelected = true
	d.problems.Add(w.checkScope(p.snap.XR))
	if d.isBlocked() {
		return d
	}
	d.module = p.readModule(w)
	d.grants = p.withNested(d.module.grants, w)
	d.problems.Add(d.module.problems...)
	d.problems.Add(p.unknown)
	if d.isBlocked() {
		return d
	}
	d.problems.Add(w.checkArchiveRoot(d.module.text), p.fetchLoss(w, d.module))

	needsConfig := len(d.grants) > 0 || p.in.Declared != nil
	if !needsConfig {
		var why *problem.Problem
		needsConfig, why = p.fetchNeedForEmptyStore(w, d.module)
		d.problems.Add(why)
	}
	if d.isBlocked() {
		return d
	}
	var moved *problem.Problem
	if needsConfig {
		d.config = p.fetchConfig(w, d.module.grants, d.grants)
		var problems problem.List
		d.env, problems = p.wiring(w, d.module, d.config)
		d.problems.Add(problems...)
		if d.isBlocked() {
			return d
		}
		d.stay, moved = p.fetchStay(w, d.config.id, d.config.spec)
	} else {
		d.stay, moved = p.fetchStayOnOwn(w, d.module)
	}
	d.problems.Add(moved, w.checkStateName(d.stay))
	if needsConfig || p.mayShareState(w) {
		d.claim = w.claimOn(d.stay)
	}
	return d
}

// fetchConfigsAhead asks, along with anything else, for the configs that will be needed
// once that is there. Crossplane calls only six times in a reconcile.
func (p *planner) fetchConfigsAhead(w *workspace) {
	if p.in != nil && p.in.Declared == nil && p.checkCopyable(w, w.config()) == nil {
		p.fetchNextSpec(w.config())
	}
	if p.guardsBackend(w) {
		p.fetchCurrentSpec(w.liveConfig())
	}
}

// wiring returns a Workspace's env under one of our configs, or else why it cannot have that config.
func (p *planner) wiring(w *workspace, m module, c *config) (api.Env, problem.List) {
	problems := slices.Clone(c.problems)
	if declared := p.in.Declared; declared != nil && declared.Backend != nil && m.hasBackend {
		problems.Add(w.problem(problem.UnsupportedConfig, "has a backend in its module, and would get a second",
			"set terraform.providerConfig.backend: {type: None}"))
	}
	if problems.Blocking() != nil {
		return api.Env{}, problems
	}
	env, conflict := c.env.mergedWith(w)
	problems.Add(conflict)
	return env, problems
}

// fetchNeedForEmptyStore reports whether a Workspace with no credential needs a
// config of ours all the same. If its own mounts no store, git uses that of
// whichever Workspace ran last, and so could send a token outside its scopes.
func (p *planner) fetchNeedForEmptyStore(w *workspace, m module) (bool, *problem.Problem) {
	i := slices.IndexFunc(m.unserved, func(u giturl.URL) bool { return p.creds.OnHostOf(u) != nil })
	if i < 0 {
		return false, nil
	}
	id := w.config()
	original, pending := p.fetchNextSpec(id)
	switch {
	case pending != nil:
		return false, pending
	case mountsStore(original):
		return false, nil
	case original.Exists() && p.checkCopyable(w, id) == nil:
		return true, nil
	}
	return false, w.problem(problem.LeftoverLogin,
		"has a source on the host of "+p.creds.OnHostOf(m.unserved[i]).String()+", outside its scopes, "+
			"and could download it with another Workspace's token, as "+id.String()+" cannot be copied",
		"give that config the credentials entry {filename: "+gitconfig.StoreFile+", source: None}")
}

func mountsStore(s api.ConfigSpec) bool {
	return slices.ContainsFunc(s.Files(""), func(f api.File) bool { return f.Name == gitconfig.StoreFile })
}
