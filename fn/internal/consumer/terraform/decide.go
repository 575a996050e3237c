package terraform

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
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
	config *config
	env    api.Env
	// lostShared is the shared config that served its source, and no longer does.
	lostShared string
	stay       stay
	claim      claim
	problems   problem.List
}

func (d *decision) isBlocked() bool { return d.problems.Blocking() != nil }

func (d *decision) isShared() bool { return d.config != nil && d.config.offer != nil }

func (p *planner) fetchDecision(w *workspace) decision {
	p.spendOnWorkspace(w)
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
	shared := p.fetchShared(w, d.module, d.grants)
	if shared.config != nil {
		d.module, d.config = shared.module, shared.config
	}
	d.problems.Add(d.module.problems...)
	d.problems.Add(shared.problems...)
	d.problems.Add(p.unknown)
	if d.isBlocked() {
		return d
	}

	d.problems.Add(w.checkArchiveRoot(d.module.text))
	if d.config == nil {
		p.fetchOwnConfig(&d, shared)
	}
	if !d.isBlocked() {
		p.fetchWiring(&d)
	}
	return d
}

// fetchOwnConfig gives a decision a config of this XR, if it needs one.
func (p *planner) fetchOwnConfig(d *decision, shared sharing) {
	d.problems.Add(p.fetchLoss(d.workspace, d.module))
	needsConfig := len(d.grants) > 0 || p.in.Declared != nil
	if !needsConfig {
		var why *problem.Problem
		needsConfig, why = p.fetchNeedForEmptyStore(d.workspace, d.module, shared.onHosts)
		d.problems.Add(why)
	}
	if len(d.grants) == 0 && p.in.Declared == nil {
		d.lostShared = p.fetchLostShared(d.workspace, d.module)
	}
	if needsConfig && !d.isBlocked() {
		d.config = p.fetchConfig(d.workspace, d.module.grants, d.grants)
	}
}

// fetchWiring gives a decision its env and its state.
func (p *planner) fetchWiring(d *decision) {
	w := d.workspace
	var moved *problem.Problem
	if d.config != nil {
		var problems problem.List
		d.env, problems = p.wiring(w, d.module, d.config)
		d.problems.Add(problems...)
		if d.isBlocked() {
			return
		}
		d.stay, moved = p.fetchStay(w, d.config.id, d.config.spec)
	} else {
		d.stay, moved = p.fetchStayOnOwn(w, d.module)
	}
	d.problems.Add(moved, w.checkStateName(d.stay))
	if d.config != nil || p.mayShareState(w) {
		d.claim = w.claimOn(d.stay)
	}
}

// fetchConfigsAhead asks, along with anything else, for the configs that will be needed
// once that is there. Crossplane calls only six times in a reconcile.
func (p *planner) fetchConfigsAhead(w *workspace) {
	if p.in != nil && p.in.Declared == nil {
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
	env, conflict := c.env.mergedWith(p.snap.Meter, w)
	problems.Add(conflict)
	return env, problems
}

// fetchNeedForEmptyStore reports whether a Workspace with no credential needs a
// config of ours all the same. If its own mounts no store, git uses that of
// whichever Workspace ran last, and so could send a token outside its scopes.
func (p *planner) fetchNeedForEmptyStore(w *workspace, m module, shared *credential.Set) (bool, *problem.Problem) {
	var neighbour *credential.Credential
	for _, u := range m.unserved {
		neighbour = cmp.Or(neighbour, p.creds.OnHostOf(u))
		if shared != nil {
			neighbour = cmp.Or(neighbour, shared.OnHostOf(u))
		}
	}
	if neighbour == nil {
		return false, nil
	}
	id := w.config()
	original, pending := p.fetchNextSpec(id)
	switch {
	case pending != nil:
		return false, pending
	case mountsStore(original):
		return false, nil
	case original.Exists() && p.fetchWhyNotCopyable(w) == nil:
		return true, nil
	}
	return false, w.problem(problem.LeftoverLogin,
		"has a source on the host of "+neighbour.String()+", which does not serve it, "+
			"and could download it with another Workspace's token, as "+id.String()+" cannot be copied",
		"give that config the credentials entry {filename: "+gitconfig.StoreFile+", source: None}")
}

func mountsStore(s api.ConfigSpec) bool {
	return slices.ContainsFunc(s.Files(""), func(f api.File) bool { return f.Name == gitconfig.StoreFile })
}
