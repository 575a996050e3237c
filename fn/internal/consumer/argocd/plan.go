// Package argocd plans Argo CD's repository Secrets and the bootstrap
// Application, and serves the Applications of earlier steps.
//
// The methods whose names start with add change the plan, and with fetch record a query. All
// others only return values.
package argocd

import (
	"cmp"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const section = "argocd"

// The roles of this package's resource keys.
const (
	secretRole      = "repo"
	applicationRole = "app"
)

// A fleet builds one plan, for every cluster that gets Secrets.
type fleet struct {
	snap  *api.Snapshot
	creds *credential.Set
	// in is nil if the input has no argocd section.
	in              *spec.ArgoCD
	helperNamespace string

	// clusters has a planner for each route, by its ID. There is only one, unless Secrets follow their Applications.
	clusters map[string]*planner
	// planned has the keys of the Secrets in the plan.
	planned map[string]bool
	// placed has the listed entries that some cluster gets.
	placed map[problem.Place]bool
	out    plan.Plan
}

// A planner builds the part of the plan that goes to one cluster.
type planner struct {
	*fleet
	route deliver.Route
	// unknown is why no Secret can be worked out now.
	unknown *problem.Problem
	// applications has the selected ones that go there.
	applications []*application
	// readers has those by the normalized URLs that they read. It is filled only if Secrets follow them.
	readers map[string][]*application

	// byIdentity has the Secrets so far, by what Argo CD takes to be the same.
	byIdentity map[secretIdentity]*repository
	// readable has the Secrets that serve reads, by normalized URL, and templates
	// the templates that do.
	readable  map[string][]*repository
	templates []*repository
	// theirs has the repositories that earlier steps register themselves.
	theirs registrations
	// forOneProject has, by normalized URL, the projects of the cluster's Secrets. It is nil until needed.
	forOneProject map[string]string
	// pinned has the normalized URLs that held Applications go on reading.
	pinned map[string]bool
	// unknownProject is why some URL that an Application has may yet be listed for one project.
	unknownProject *problem.Problem
}

// Plan returns what the argocd section asks for. With no such section, it still
// looks after the Secrets of Applications that are being deleted.
func Plan(snap *api.Snapshot, s *spec.Spec, creds *credential.Set) plan.Plan {
	f := &fleet{
		snap: snap, creds: creds.For(v1alpha1.ConsumerArgoCD), in: s.ArgoCD, helperNamespace: s.HelperNamespace,
		clusters: map[string]*planner{}, placed: map[problem.Place]bool{},
	}
	if f.in == nil {
		f.planned = map[string]bool{}
	} else {
		f.addSection(s.HasSwitchedOff)
	}
	f.addLeftovers()
	f.addPurges()
	return f.out
}

func (f *fleet) addSection(mayBeEmpty bool) {
	size := len(f.in.Repositories)
	f.planned, f.out.Items = make(map[string]bool, size), make([]plan.Item, 0, size)
	f.out.Problems.Add(f.in.Unknown)
	f.addClusters()

	var candidates []spec.Candidate
	theirs := f.earlierRegistrations()
	for _, id := range sorted.Keys(f.clusters) {
		f.clusters[id].theirs = theirs[id]
		candidates = append(candidates, f.clusters[id].addCluster()...)
	}
	for _, rule := range f.in.IgnoreKeys {
		f.out.Problems.Add(rule.Applications.Unmatched(candidates)...)
	}
	f.out.Problems.Add(f.notesOnUnplaced()...)
	if len(candidates)+size == 0 && !mayBeEmpty {
		f.out.Problems.Add(problem.New(problem.Unmatched, section,
			"lists no repository, and finds no Application", "put this step after the one that composes them"))
	}
	f.out.Served = []plan.Count{
		{N: len(f.planned), Singular: "repository Secret", Plural: "repository Secrets"},
		{N: len(candidates), Singular: "Application", Plural: "Applications"},
	}
}

// addCluster adds one cluster's Secrets, and returns its Applications.
func (p *planner) addCluster() []spec.Candidate {
	p.unknown = cmp.Or(p.in.Unknown, p.checkNamespace())
	p.out.Problems.Add(p.unknown)

	// What the input lists comes first, as it decides the settings of a URL that an
	// Application has too.
	var candidates []spec.Candidate
	if bootstrap := p.addListed(); bootstrap != nil {
		candidates = append(candidates, p.addBootstrap(bootstrap))
	}
	for _, app := range p.applications {
		p.addApplication(app)
		candidates = append(candidates, app)
	}
	p.out.Problems.Add(p.notesOnChartTemplates()...)
	return candidates
}

func (p *planner) isDirect() bool { return p.route.ID() == "" }

func (p *planner) checkNamespace() *problem.Problem {
	xr := p.snap.XR
	if !p.isDirect() || xr.Namespace == "" || xr.Namespace == p.in.Namespace ||
		p.follows() && len(p.applications) == 0 {
		return nil
	}
	return p.in.Problem(problem.WrongNamespace, "namespace",
		"is "+strconv.Quote(p.in.Namespace)+", but a namespaced XR composes only into its own namespace, "+
			strconv.Quote(xr.Namespace),
		"name a config in argocd.via.providerKubernetes, use a cluster-scoped XR, or create the XR in Argo CD's namespace")
}

// addUse keeps a Secret until an Application is gone.
func (p *planner) addUse(r *repository, applicationKey string) {
	if p.fateOf(r).Orphans() {
		return
	}
	p.out.Uses = append(p.out.Uses, plan.Use{Of: r.key, By: applicationKey})
	if minter := minterOf(r.credential); minter != "" && !plan.IsBeingDropped(p.snap, minter) {
		p.out.Uses = append(p.out.Uses, plan.Use{Of: minter, By: r.key})
	}
}

// minterOf returns the sibling, if any, whose deletion may revoke a credential.
func minterOf(c *credential.Credential) string {
	if c == nil {
		return ""
	}
	return c.Minter
}
