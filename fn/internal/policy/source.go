package policy

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// isBorrowed reports whether the XR chose a Secret outside the tenant's namespace.
func (p Policy) isBorrowed(s *credential.Source) bool { return s.ChosenByXR && !p.isTenants(s.Home) }

// isTenantsOwn reports whether a tenant who is not trusted controls a source.
func (p Policy) isTenantsOwn(s *credential.Source) bool {
	return p.isTenants(s.Home) && !p.spec.TrustXR
}

// AdmitsTenant implements credential.Gate. An XR with no tenant namespace is admitted only by *.
func (p Policy) AdmitsTenant(allowed []string) bool {
	return slices.Contains(allowed, "*") || slices.ContainsFunc(allowed, p.isTenants)
}

// AdmitReading implements credential.Gate. A borrowed Secret has to admit the
// tenant. If its name is trusted, one that says nothing admits everyone.
func (p Policy) AdmitReading(s *credential.Source) *problem.Problem {
	if !p.isBorrowed(s) {
		return nil
	}
	allowed, stated := s.AllowedNamespaces()
	if p.AdmitsTenant(allowed) || !stated && !s.ChosenByTenant {
		return nil
	}
	remedy := "list that namespace, or *, in the Secret's annotation " + credential.NamespacesAnnotation
	if !stated {
		remedy += orTrustIt
	}
	return problem.New(problem.NotAdmitted, s.At.Path("from.secret"),
		"the XR's author chose "+s.Label+", which is outside their own namespace and does not admit it", remedy)
}

// Binding implements credential.Gate.
func (p Policy) Binding(s *credential.Source, scope spec.Scope) credential.Binding {
	switch {
	case scope.IsWhollyTenants():
		return credential.MustBeStated
	case p.isBorrowed(s) && s.ChosenByTenant:
		return credential.BoundIfStated
	case p.isBorrowed(s) || scope.Text.FromXR:
		return credential.BoundByAnnotation
	}
	return credential.Unbound
}

// admitIdentity keeps a tenant's Secret from sending Argo CD's own identity to
// a host. Google's other kinds of key name a file or a URL to take a token from.
func (p Policy) admitIdentity(c *credential.Credential) *problem.Problem {
	if c.Material == nil || !p.isTenantsOwn(c.Source) {
		return nil
	}
	refuse := func(cause, remedy string) *problem.Problem {
		return problem.New(problem.AmbientIdentity, c.Source.At.Path("from"),
			c.Source.Label+" is the tenant's, and "+cause, remedy+", or set trustXR: true")
	}
	switch {
	case c.Material.Has(credential.AzureWorkloadIdentity):
		return refuse("asks for Argo CD's own Azure identity", "remove useAzureWorkloadIdentity")
	case c.App != nil && c.App.NamesItsAPI:
		return refuse("chooses the address that External Secrets would call",
			"write the scopes in the Composition, and remove any githubAppEnterpriseBaseUrl")
	case c.Material.Has(credential.GCPServiceAccountKey) && !c.Material.IsGCPServiceAccount():
		return refuse("its GCP key could use Argo CD's own identity", "use a key of type service_account")
	}
	return nil
}
