package policy

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Admit judges what was planned, by where each object really goes.
func (p Policy) Admit(planned plan.Plan, creds *credential.Set) problem.List {
	var problems problem.List
	for _, c := range creds.All() {
		problems.Add(p.admitIdentity(c))
	}
	for _, mount := range planned.Mounts {
		problems.Add(p.admitMount(mount))
	}
	for _, item := range planned.Items {
		if item.Object == nil {
			continue
		}
		for _, source := range item.Carries {
			problems.Add(cmp.Or(p.admitAppKey(item, source), p.admitNamespace(item.Object, source)))
			problems.Add(p.admitWrapper(item.Object, source))
		}
		if item.Repository != nil {
			problems.Add(p.admitProject(item), admitName(item.Repository))
		}
	}
	return problems
}

// readableIn returns the namespaces in which an object makes the values that it
// carries readable. A wrapper's cluster may be this one.
func readableIn(o api.Object) []string {
	switch o := o.(type) {
	case api.Wrapper:
		if byReference(o) {
			return readableIn(o.Manifest)
		}
		return append(readableIn(o.Manifest), o.ID.Namespace)
	case api.ExternalSecret:
		if !slices.ContainsFunc(o.Entries, func(e api.StoreEntry) bool { return !e.IsNamespaced() }) {
			// That store or generator is in the same namespace, whose users can read it anyway.
			return nil
		}
	}
	return []string{o.Head().ID.Namespace}
}

// byReference reports whether a wrapper names a value, and does not hold it.
func byReference(o api.Object) bool {
	w, isWrapper := o.(api.Wrapper)
	return isWrapper && w.Manifest.Head().ID.Kind == api.KindExternalSecret
}

// admitNamespace keeps others' values out of the tenant's namespace.
func (p Policy) admitNamespace(o api.Object, s *credential.Source) *problem.Problem {
	alreadyThere := p.isTenants(s.Home) && !byReference(o)
	if p.xr.TenantNamespace == "" || s.Shared || alreadyThere || !slices.ContainsFunc(readableIn(o), p.isTenants) {
		return nil
	}
	cause := s.Label + " would be written into namespace " + strconv.Quote(p.xr.TenantNamespace) +
		", where the tenant can read it"
	if s.At == (problem.Place{}) {
		return problem.New(problem.NotShared, "terraform", "the config's file in "+cause,
			"declare terraform.providerConfig, and list that Secret as a credential with shareWithXRNamespace")
	}
	return problem.New(problem.NotShared, s.At.Path("shareWithXRNamespace"), cause,
		"set shareWithXRNamespace: true, or use a Secret of that namespace or, for Terraform, a shared config")
}

// admitAppKey keeps a GitHub App's key away from tenants and their Workspaces. No setting
// allows it, as the key mints any token of any installation, and never expires.
func (p Policy) admitAppKey(item plan.Item, s *credential.Source) *problem.Problem {
	if !s.HoldsAppKey {
		return nil
	}
	namespaces := readableIn(item.Object)
	i := slices.IndexFunc(namespaces, func(namespace string) bool {
		return namespace != s.Home && (p.isTenants(namespace) || item.BesideWorkspace && namespace != p.spec.SecretNamespace)
	})
	if i < 0 {
		return nil
	}
	return problem.New(problem.NotShared, s.At.Path("mintToken"),
		"would put the App's key into namespace "+strconv.Quote(namespaces[i])+", which is a tenant's or a Workspace's",
		"mint in a cluster-scoped XR with terraform.sharedConfigs, and leave this credential out here")
}

// admitWrapper keeps values out of Objects, which more people can read than Secrets.
func (p Policy) admitWrapper(o api.Object, s *credential.Source) *problem.Problem {
	if _, isWrapper := o.(api.Wrapper); !isWrapper || byReference(o) {
		return nil
	}
	if a := p.spec.ArgoCD; a != nil && a.Via != nil && a.Via.ExposeCredentials {
		return nil
	}
	return problem.New(problem.ExposedInObject, "argocd.via.providerKubernetes.exposeCredentials",
		s.Label+" would be readable in an Object's spec and status",
		"take it from an externalSecret, whose value is in no Object, or set exposeCredentials: true")
}

// admitMount keeps a tenant from having the provider mount another namespace's Secret.
func (p Policy) admitMount(m plan.Mount) *problem.Problem {
	if !m.TenantChosen || p.isTenants(m.Namespace) {
		return nil
	}
	return grantsAccess(m.Path)
}

// admitProject keeps what a tenant controls out of other tenants' projects,
// where it could replace or block their access.
func (p Policy) admitProject(item plan.Item) *problem.Problem {
	r := item.Repository
	if r.Project != "" || p.spec.ArgoCD != nil && p.spec.ArgoCD.AllProjects {
		return nil
	}
	var controlled string
	switch {
	case len(item.Carries) == 0 && r.TenantURL:
		controlled = " has a URL that the XR's author wrote and no credential"
	case slices.ContainsFunc(item.Carries, p.isTenantsOwn) && !byReference(item.Object):
		controlled = " would have the tenant's own " + item.Carries[0].Label
	default:
		return nil
	}
	remedy := "set argocd.project"
	if r.Template {
		remedy = "list repositories with a project in place of a template"
	}
	return problem.New(problem.NeedsProject, r.At.Path("url"),
		giturl.Quote(r.URL)+controlled+", and would serve every project", remedy+", or set argocd.allProjects: true")
}

// admitName keeps a tenant from naming a Helm or OCI repository. Argo CD resolves
// a chart's @name dependencies by that, in every project.
func admitName(r *plan.Repository) *problem.Problem {
	if !r.TenantName || r.Type == v1alpha1.TypeGit {
		return nil
	}
	return grantsAccess(r.At.Path("name"))
}
