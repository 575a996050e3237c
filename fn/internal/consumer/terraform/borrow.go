package terraform

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// This file points Workspaces at the shared configs of other XRs. publish.go composes those.

// sharedAnnotation names, on a Workspace, the shared config that serves it. It stays while the
// Workspace has lost that, so that the condition can go on saying so. It is a stored format.
const sharedAnnotation = names.Domain + "shared-config"

// A sharing is what the shared configs have for one Workspace.
type sharing struct {
	// config is nil if none serves it. Otherwise the module is corrected to suit that.
	config *config
	module module
	// onHosts has stand-ins for every shared login, and is nil if they were not looked for.
	onHosts  *credential.Set
	problems problem.List
}

// fetchShared takes the module as the step's own credentials leave it, and all that they grant.
func (p *planner) fetchShared(w *workspace, own module, grants []grant) sharing {
	if p.in.Declared != nil || w.config().Namespace != "" || !p.snap.XR.V2 {
		return sharing{}
	}
	named := p.fetch(api.ByName(w.config()))
	_, namesShared := named.First().Label(copyOfLabel)
	switch {
	case namesShared && !p.creds.Admits(named.First()):
		return sharing{problems: problem.List{w.problem(problem.NotAdmitted,
			"refers to the shared "+w.config().String()+", which does not admit this XR", admitIt)}}
	case !namesShared && !own.lacksLogin:
		return sharing{}
	}
	c := p.fetchCatalog(w.config())
	p.spendOnCatalog(c, own)
	s := sharing{onHosts: c.all}
	if s.problems.Add(c.pending); c.pending != nil || len(c.admitted)+len(c.refusing) == 0 {
		return s
	}
	for _, o := range slices.Concat(c.admitted, c.refusing) {
		s.problems.Add(o.notes...)
	}
	open, current := c.openTo(w)
	reader := p.readerFor(c, open, current)
	m := reader.readModule(w)
	s.problems.Add(p.noteOnRefusal(w, c, m, own))

	isWaiting := slices.ContainsFunc(own.problems,
		func(p *problem.Problem) bool { return p.Severity() == problem.Waiting })
	switch {
	case isWaiting:
		// A credential that is missing now may be the one for this Workspace.
	case len(grants) > 0:
		s.problems.Add(w.noteOnMixing(own, m))
	case namesShared:
		s.config, s.module = p.configOf(open[0], w.Provider), m
	case len(m.grants) == 0:
		s.problems.Add(slices.DeleteFunc(m.problems, func(p *problem.Problem) bool { return p.Severity() > problem.Note })...)
	default:
		chosen, why := p.chooseOffer(w, open, current, m.grants)
		s.problems.Add(why)
		if chosen != nil {
			s.config, s.module = p.configOf(chosen, w.Provider), m
		}
	}
	return s
}

const admitIt = `have its namespace, or else "*", added to allowedNamespaces`

// noteOnRefusal is for a source that only a config which does not admit the XR covers.
func (p *planner) noteOnRefusal(w *workspace, c *catalog, shared, own module) *problem.Problem {
	for _, o := range c.refusing {
		for _, u := range shared.unserved {
			isCovered := func(scope giturl.URL) bool { return scope.Covers(c.all.OverHTTPS(u)) }
			if slices.ContainsFunc(o.scopes, isCovered) && slices.ContainsFunc(own.unserved, sameAs(u)) {
				return w.problem(problem.SharedConfig, "gets no login for "+giturl.Quote(u.String())+", as "+o.ID().String()+
					" does not admit this XR", "if it is private, "+admitIt)
			}
		}
	}
	return nil
}

// noteOnMixing is for a source that only a shared config covers, in a Workspace that needs a config of this XR.
func (w *workspace) noteOnMixing(own, shared module) *problem.Problem {
	for _, u := range own.unserved {
		if !slices.ContainsFunc(shared.unserved, sameAs(u)) && len(shared.grants) > 0 {
			return w.problem(problem.SharedConfig,
				"gets no login for "+giturl.Quote(u.String())+", as it has a credential of this step, and so no shared config",
				"if it is private, have either the step or one shared config cover all of its sources")
		}
	}
	return nil
}

// A bid is a config that covers all of a Workspace's private sources.
type bid struct {
	*offer
	// rank orders bids. It is compared item by item, and the highest wins.
	rank []int
}

// chooseOffer takes a stand-in for the longest scope of each source. It returns neither a config nor
// a problem for a Workspace whose own config has taken over from a retired one.
func (p *planner) chooseOffer(w *workspace, open []*offer, current *offer, grants []grant) (*offer, *problem.Problem) {
	var bids []bid
	for _, o := range open {
		if b, covers := bidOf(o, current, grants); covers {
			bids = append(bids, b)
		}
	}
	if len(bids) == 0 {
		return current, w.undecided("has sources in several shared configs, and can have only one",
			"list their credentials in one entry of sharedConfigs, or give this step credentials of its own")
	}
	isCurrent := func(b bid) bool { return b.offer == current }
	if slices.ContainsFunc(bids, isCurrent) && p.guardsBackend(w) {
		// One that works stays where its state is, whatever the platform adds.
		place := p.placeOf(w.live, current.ConfigSpec())
		bids = slices.DeleteFunc(bids, func(b bid) bool { return p.placeOf(w.live, b.ConfigSpec()).MovedFrom(place) != "" })
	}
	slices.SortStableFunc(bids, func(a, b bid) int { return slices.Compare(b.rank, a.rank) })

	best := bids[0]
	lacksOwnLogin := func(g grant) bool { return !best.ownLogins[g.credential.Scopes[0].Origin()] }
	switch {
	case len(bids) > 1 && slices.Equal(best.rank, bids[1].rank):
		return current, w.undecided(
			"is covered equally by the shared configs "+strconv.Quote(best.Name())+" and "+strconv.Quote(bids[1].Name()),
			"give one of them a longer scope, or name one in the Workspace's providerConfigRef")
	case best.isRetired && !slices.ContainsFunc(grants, lacksOwnLogin) && p.fetchCanReturn(w):
		return nil, nil
	case best.isRetired || best.DeletionWasRefused():
		return best.offer, problem.New(problem.SharedConfig, best.path(),
			"has left its XR's input, or someone has tried to delete it, and it stays for the Workspaces that use it",
			"have a credential of this step, or another shared config with the same backend, cover their sources")
	}
	return best.offer, nil
}

// undecided refuses a new Workspace. A live one stays where it is, as nothing in its XR has changed.
func (w *workspace) undecided(cause, remedy string) *problem.Problem {
	if w.live.Exists() {
		return w.problem(problem.SharedConfig, "keeps its config, as it "+cause, remedy)
	}
	return w.problem(problem.AmbiguousCredential, cause, remedy)
}

func (p *planner) fetchCanReturn(w *workspace) bool {
	_, why := p.fetchReturn(w)
	return why == nil
}

func bidOf(o, current *offer, grants []grant) (b bid, covers bool) {
	depth := 0
	for _, g := range grants {
		length, covers := o.depthFor(g.credential)
		if !covers {
			return bid{}, false
		}
		depth += length
	}
	point := func(earned bool) int {
		if earned {
			return 1
		}
		return 0
	}
	return bid{offer: o, rank: []int{point(!o.isRetired), depth, point(!o.DeletionWasRefused()), point(o == current)}},
		true
}

// configOf returns a shared config with the env that its Workspaces need. That reads no Secret.
func (p *planner) configOf(o *offer, provider api.Provider) *config {
	if o.config != nil {
		return o.config
	}
	var a access
	var logins []scopedToken
	offered, files := o.credentials(), o.ConfigSpec().Files("")
	for _, c := range offered {
		scope := c.Scopes[0]
		if c.Registry || !scope.IsHTTP() {
			continue
		}
		// There is one login for each origin.
		c.Name = scope.Origin()
		logins = append(logins, scopedToken{scope: scope, holder: holder{Credential: c, isForSource: true}})
		for _, certificate := range certificateFiles {
			name := certificate.nameFor(scope.Origin())
			if slices.ContainsFunc(files, func(f api.File) bool { return f.Name == name }) {
				a.env.setForScope("http", scope, certificate.setting, name)
			}
		}
	}
	a.addLogins(logins, o.ownLogins, p.in.RewriteNestedSSH)
	if p.in.RewriteNestedSSH {
		a.env.rewriteSSH(logins, nil, p.creds)
	}
	o.config = &config{home: home{id: o.ID()}, offer: o, spec: o.ConfigSpec()}
	o.config.labels = []api.Pair{{Name: configLabel, Value: labelValueOf(o.Name())}}
	if !provider.Old {
		o.config.env = a.env.boundTo(api.ID{}, provider)
	}
	return o.config
}

// fetchLostShared returns the shared config that a live Workspace had for a source which now gets no
// login, or "". Unlike a config of this XR, that cannot be emptied, so the Workspace leaves it.
func (p *planner) fetchLostShared(w *workspace, m module) string {
	name := w.live.Annotation(sharedAnnotation)
	if name == "" || !m.lacksLogin {
		return ""
	}
	now := p.liveAddresses(w.Workspace)
	isStillThere := func(u giturl.URL) bool { return u.Host != "" && slices.ContainsFunc(now, sameAs(u)) }
	if original, _ := p.fetchNextSpec(w.config()); bringsLogins(original) ||
		!slices.ContainsFunc(p.liveAddresses(w.live), isStillThere) {
		return ""
	}
	return name
}

func (d *decision) sharedConfigName() string {
	if d.isShared() {
		return d.config.id.Name
	}
	return d.lostShared
}

func (d *decision) noteOnLostShared() *problem.Problem {
	if d.lostShared == "" {
		return nil
	}
	return d.problem(problem.LostCredential,
		"keeps its backend, but cannot log in, as shared config "+strconv.Quote(d.lostShared)+" no longer serves it",
		"have its source covered again or, if it needs no login, remove the Workspace's annotation "+sharedAnnotation)
}
