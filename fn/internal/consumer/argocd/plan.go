// Package argocd plans Argo CD's repository Secrets and the bootstrap
// Application, and serves the Applications of earlier steps.
//
// The methods whose names start with add change the plan, and with fetch record a query. All
// others only return values.
package argocd

import (
	"cmp"
	"context"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

const section = "argocd"

// The roles of this package's resource keys.
const (
	secretRole      = "repo"
	applicationRole = "app"
)

// A planner builds one plan.
type planner struct {
	snap  *api.Snapshot
	creds *credential.Set
	// in is nil if the input has no argocd section.
	in    *spec.ArgoCD
	route deliver.Route
	// unknown is why no Secret can be worked out now.
	unknown *problem.Problem

	// byIdentity has the Secrets so far, by what Argo CD takes to be the same.
	byIdentity map[secretIdentity]*repository
	// readable has the Secrets that serve reads, by normalized URL, and templates
	// the templates that do.
	readable  map[string][]*repository
	templates []*repository
	// planned has the keys of the Secrets in the plan.
	planned map[string]bool
	// theirs has the repositories that earlier steps register themselves.
	theirs registrations
	// forOneProject has, by normalized URL, the projects of the cluster's Secrets. It is nil until needed.
	forOneProject map[string]string
	// pinned has the normalized URLs that held Applications go on reading.
	pinned map[string]bool
	// unknownProject is why some URL that an Application has may yet be listed for one project.
	unknownProject *problem.Problem
	out            plan.Plan
}

// Plan returns what the argocd section asks for. With no such section, it still
// looks after the Secrets of Applications that are being deleted.
func Plan(_ context.Context, snap *api.Snapshot, s *spec.Spec, creds *credential.Set) plan.Plan {
	p := &planner{snap: snap, creds: creds, in: s.ArgoCD, pinned: map[string]bool{}}
	if p.in == nil {
		p.planned = map[string]bool{}
		p.addLeftovers()
		return p.out
	}
	size := len(p.in.Repositories)
	p.byIdentity, p.readable = make(map[secretIdentity]*repository, size), make(map[string][]*repository, size)
	p.planned, p.out.Items = make(map[string]bool, size), make([]plan.Item, 0, size)
	p.route, p.unknown = deliver.Direct{}, cmp.Or(p.in.Unknown, checkNamespace(snap.XR, p.in))
	if p.in.Via != nil {
		p.route = deliver.Via(snap.XR, p.in.Via.ProviderConfigRef, s.HelperNamespace)
	}
	p.out.Problems.Add(p.unknown)
	p.theirs = earlierRegistrations(snap)

	// What the input lists comes first, as it decides the settings of a URL that an
	// Application has too.
	bootstrap := p.addListed()
	var candidates []spec.Candidate
	if bootstrap != nil {
		candidates = append(candidates, p.addBootstrap(bootstrap))
	}
	candidates = append(candidates, p.addApplications()...)
	for _, rule := range p.in.IgnoreKeys {
		p.out.Problems.Add(rule.Applications.Unmatched(candidates)...)
	}
	p.out.Problems.Add(p.notesOnChartTemplates()...)
	if len(candidates)+len(p.in.Repositories) == 0 {
		p.out.Problems.Add(problem.New(problem.Unmatched, section,
			"lists no repository, and finds no Application", "put this step after the one that composes them"))
	}
	p.out.Served = []plan.Count{
		{N: len(p.planned), Singular: "repository Secret", Plural: "repository Secrets"},
		{N: len(candidates), Singular: "Application", Plural: "Applications"},
	}
	p.addLeftovers()
	return p.out
}

func checkNamespace(xr api.XR, in *spec.ArgoCD) *problem.Problem {
	if in.Via != nil || xr.Namespace == "" || xr.Namespace == in.Namespace {
		return nil
	}
	return in.Problem(problem.WrongNamespace, "namespace",
		"is "+strconv.Quote(in.Namespace)+", but a namespaced XR composes only into its own namespace, "+
			strconv.Quote(xr.Namespace),
		"set argocd.via.providerKubernetes, use a cluster-scoped XR, or create the XR in Argo CD's namespace")
}

// addUse keeps a Secret until an Application is gone.
func (p *planner) addUse(r *repository, applicationKey string) {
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
