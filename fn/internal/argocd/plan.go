// Package argocd composes Argo CD's repository Secrets and the bootstrap
// Application, and serves the Applications of earlier steps.
package argocd

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The roles of this package's resource keys.
const (
	secretRole      = "repo"
	applicationRole = "app"
)

type planner struct {
	run     *compose.Run
	creds   *credential.Set
	in      *v1alpha1.ArgoCD
	section *compose.Entry

	namespace, project string
	route              route
	rules              []ignoreRule

	// planned has the Secrets so far, by what Argo CD takes to be the same.
	planned map[secretIdentity]*repository
	// readable has the Secrets that serve reads, by normalized URL.
	readable map[string][]*repository
	// templates has the templates that serve reads.
	templates []*repository
	// incomplete is true if some entry of the input is not known now.
	incomplete bool
}

// Plan composes what the argocd section asks for.
func Plan(run *compose.Run, in *v1alpha1.ArgoCD, creds *credential.Set) {
	if in == nil {
		return
	}
	e := run.At("argocd")
	p := &planner{
		run: run, creds: creds, in: in, section: e,
		namespace: e.CheckNamespace("namespace", e.Trusted("namespace", in.Namespace)),
		project:   readProject(e, in.Project, ""),
		planned:   map[secretIdentity]*repository{}, readable: map[string][]*repository{},
	}
	p.route = p.chooseRoute()
	selector := e.Selector("applications", in.Applications)
	p.rules = readIgnoreRules(e, in.IgnoreKeys)
	if !e.OK() {
		p.holdSecrets()
		if in.Bootstrap != nil {
			run.HoldRole(applicationRole)
		}
	}
	for i, r := range in.Repositories {
		p.list(compose.Index("argocd.repositories", i), r, false)
	}
	for i, t := range in.CredentialTemplates {
		p.list(compose.Index("argocd.credentialTemplates", i), v1alpha1.Repository{Connection: t}, true)
	}
	if in.Bootstrap != nil {
		p.bootstrap(in.Bootstrap)
	}
	p.serveApplications(selector)
	run.NoteUnmatched(selector)
	for _, rule := range p.rules {
		run.NoteUnmatched(rule.selector)
	}
}

// holdSecrets is for an entry that is not known now, and could be any URL's.
func (p *planner) holdSecrets() {
	p.incomplete = true
	p.run.HoldRole(secretRole)
}

// readProject expands a project. A Secret in a project adds its URL to that
// project's sourceRepos, so no tenant writes one.
func readProject(e *compose.Entry, template, fallback string) string {
	if template == "" {
		return fallback
	}
	return e.CheckName("project", e.Trusted("project", template))
}

func (p *planner) chooseRoute() route {
	if via := p.in.Via; via != nil && via.ProviderKubernetes != nil {
		return newObjectRoute(p.run, p.section, via.ProviderKubernetes)
	}
	if own := p.run.XR.Namespace; own != "" && own != p.namespace {
		p.section.Refuse("namespace", "is "+strconv.Quote(p.namespace)+", but a namespaced XR composes only into its own namespace, "+strconv.Quote(own)+
			"; set argocd.via.providerKubernetes, use a cluster-scoped XR, or create the XR in Argo CD's namespace")
	}
	return directRoute{run: p.run}
}
