package argocd

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// This file decides which clusters get a Secret, and whether it stays there when its XR goes.

func (f *fleet) follows() bool { return f.in != nil && f.in.FollowsApplications() }

// addClusters gives each selected Application to the planner of its cluster.
func (f *fleet) addClusters() {
	selected, notes := f.selectedApplications()
	f.out.Problems.Add(notes...)
	if !f.follows() || len(selected) == 0 {
		// The listed entries are checked even if they have nowhere to go.
		f.clusterAt(f.namedRoute()).applications = selected
		return
	}
	for _, app := range selected {
		p := f.clusterAt(f.routeOf(app.Outer, f.snap.EarlierID(app.key)))
		p.applications = append(p.applications, app)
		for _, source := range app.Sources() {
			if a, err := parseAddress(source.URL, source.Type); err == nil {
				url := withoutFinalSlash(a)
				p.readers[url] = append(p.readers[url], app)
			}
		}
	}
}

func withoutFinalSlash(a address) string { return NormalizeURL(strings.TrimRight(a.spelled, "/")) }

func (f *fleet) namedRoute() deliver.Route {
	if f.in == nil || f.in.Via == nil || f.follows() {
		return deliver.Direct{}
	}
	return deliver.Via(f.snap.XR, *f.in.Via.ProviderConfigRef, f.helperNamespace)
}

func (f *fleet) routeOf(r api.Resource, id api.ID) deliver.Route {
	return deliver.Beside(f.snap.XR, r, id.Namespace, f.helperNamespace)
}

func (f *fleet) clusterAt(route deliver.Route) *planner {
	if f.clusters[route.ID()] == nil {
		size := 0
		if f.in != nil && !f.follows() {
			size = len(f.in.Repositories)
		}
		f.clusters[route.ID()] = &planner{
			fleet: f, route: route, readers: map[string][]*application{}, pinned: map[string]bool{},
			byIdentity: make(map[secretIdentity]*repository, size), readable: make(map[string][]*repository, size),
		}
	}
	return f.clusters[route.ID()]
}

// clusterOf returns the planner that looks after an observed Secret. With only one route, that
// takes those of any former route too.
func (f *fleet) clusterOf(key string) *planner {
	if observed := f.snap.Observed(key); f.follows() {
		return f.clusterAt(f.routeOf(observed, observed.ID()))
	}
	return f.clusterAt(f.namedRoute())
}

// readersOf returns the cluster's Applications that a Secret is for, if Secrets follow them.
func (p *planner) readersOf(r *repository) []*application {
	if !r.template {
		return p.readers[withoutFinalSlash(r.address)]
	}
	isBelow := func(source api.Source) bool {
		if strings.Contains(source.URL, "{{") {
			return r.mayMatchTemplated(source.URL)
		}
		a, err := parseAddress(source.URL, source.Type)
		return err == nil && strings.HasPrefix(NormalizeURL(a.spelled), NormalizeURL(r.address.spelled))
	}
	return slices.DeleteFunc(slices.Clone(p.applications), func(app *application) bool {
		p.spendOnSources(app.Application)
		return !slices.ContainsFunc(app.Sources(), isBelow)
	})
}

// notesOnUnplaced names the entries that no cluster gets. Sending them to every cluster
// would spread credentials further than the author may mean.
func (f *fleet) notesOnUnplaced() problem.List {
	var notes problem.List
	for _, in := range f.in.Repositories {
		if f.follows() && !f.placed[in.At] {
			notes.Add(in.Problem(problem.NoSecret, "", "gets no Secret, as there is no Application for it to follow",
				"to send it all the same, set argocd.via.providerKubernetes.providerConfigRef"))
		}
	}
	return notes
}

// orphanedWithAnnotation has the key of the Application whose fate a Secret shares. It is a stored format.
const orphanedWithAnnotation = names.Domain + "orphaned-with"

// orphanedReaderOf returns an Application for whose sake a Secret is orphaned, or nil.
func (p *planner) orphanedReaderOf(r *repository) *application {
	if !p.follows() || p.in.Via.ManagementPolicies != nil {
		return nil
	}
	for _, app := range p.readersOf(r) {
		if app.Outer.Fate().Orphans() {
			return app
		}
	}
	return nil
}

func (p *planner) orphanedWith(r *repository) api.Pair {
	with := api.Pair{Name: orphanedWithAnnotation}
	if app := p.orphanedReaderOf(r); app != nil {
		with.Value = app.key
	}
	return with
}

// itemWithFate is item for a Secret that is still asked for, and whose Application's fate may have changed.
func (o observedSecret) itemWithFate(fate api.Fate, orphanedWith api.Pair) plan.Item {
	if o.resource.Fate().Orphans() == fate.Orphans() {
		return o.item()
	}
	o.resource = o.resource.WithFate(fate, orphanedWith)
	item := o.item()
	if item.Object == nil && !item.Withdrawn {
		item.Object = api.Kept{Observed: o.resource}
	}
	return item
}

func (p *planner) fateOf(r *repository) api.Fate {
	if app := p.orphanedReaderOf(r); app != nil {
		return app.Outer.Fate().Shared()
	}
	if p.isDirect() {
		return api.Fate{}
	}
	return api.Fate{ManagementPolicies: p.in.Via.ManagementPolicies}
}

// addPurges keeps a login from being left behind in a cluster: one that is withdrawn, and
// one that was to be orphaned only with an Application that is still there.
func (f *fleet) addPurges() {
	for _, key := range f.snap.Ours(secretRole) {
		observed := f.snap.Observed(key)
		if !observed.Fate().Orphans() {
			continue
		}
		reader := f.snap.Earlier(observed.Annotation(orphanedWithAnnotation))
		isStillThere := reader.Exists() && reader.WrapperConfig() == observed.WrapperConfig()
		if isStillThere || f.recall(key).standing == credential.Withdraw {
			f.out.Purges = append(f.out.Purges, key)
		}
	}
}
