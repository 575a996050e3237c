package policy_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/htpasswd"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/terraform"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func admit(t *testing.T, s fixture.Stages) problem.List {
	t.Helper()
	planned := s.Plan(terraform.Plan)
	planned.Add(s.Plan(argocd.Plan))
	planned.Add(s.Plan(htpasswd.Plan))
	planned.Add(deliver.Sources(s.Snapshot, s.Credentials.Readings(planned.Reads)))
	return s.Policy.Admit(planned, s.Credentials)
}

const (
	scope      = "name: git, scopes: ['https://gitlab.com/acme', 'oci://r.test']"
	platforms  = "credentials: [{" + scope + "}]\n"
	shared     = "credentials: [{" + scope + ", shareWithXRNamespace: true}]\n"
	tenantsOwn = "credentials: [{" + scope + ", from: {secret: {name: git}}}]\n"
	network    = "repositories: [{url: '" + fixture.Network + "'}]"
	via        = "via: {providerKubernetes: {providerConfigRef: {name: c}}}"
	exposedVia = "via: {providerKubernetes: {providerConfigRef: {name: c}, exposeCredentials: true}}"
)

func fromStore(kind string) string {
	return "credentials: [{" + scope + ", from: {externalSecret: {storeRef: {kind: " + kind + ", name: s}, key: k}}}]\n"
}

func claim(input, earlier string) rig.Composer {
	return rig.Composer{
		XR: fixture.ClaimXR("x: team-b, url: 'https://evil.test/r'"), Input: input, Earlier: earlier,
		Cluster: fixture.TokenSecret("namespace: team-a, name: git"),
	}
}

func namespaced(input, earlier string) rig.Composer {
	c := claim(input, earlier)
	c.XR = fixture.NamespacedXR("")
	return c
}

func TestTenantsNamespace(t *testing.T) {
	const (
		inClaims = "secretNamespace: $(namespace)\n"
		argoCD   = "argocd: {namespace: $(namespace), project: p, " + network
		users    = "htpasswd: [{cost: 4, secret: {name: a}, users: [{username: u, from: {stepCredential: git}"
	)
	remote := fixture.Remote("w", fixture.Network)
	copied := claim(inClaims+shared+"terraform: {}", remote)
	copied.Cluster = fixture.TokenSecret("namespace: platform, name: old") + fixture.DefaultConfig(
		"credentials: [{filename: .git-credentials, source: Secret, secretRef: {namespace: platform, name: old, "+
			"key: token}}]",
	)
	var cases []fixture.Case
	for reason, given := range map[string]rig.Composer{
		"a namespaced XR's Workspace":        namespaced(platforms+fixture.Declared, fixture.Namespaced("w", "")),
		"a Workspace in a claim's namespace": claim(platforms+fixture.Declared, fixture.Namespaced("w", "team-a")),
		"secretNamespace is the claim's":     claim(inClaims+platforms+fixture.Declared, remote),
		"a file of the original config":      copied,
		"argocd.namespace is the claim's":    claim(platforms+argoCD+"}", ""),
		"an Object's manifest goes there":    claim(platforms+argoCD+", "+exposedVia+"}", ""),
		"an ExternalSecret goes there":       claim(fromStore("ClusterSecretStore")+argoCD+", "+via+"}", ""),
		"an Object is there":                 namespaced(platforms+"argocd: {"+network+", "+exposedVia+"}", ""),
		"a cluster store is read there":      namespaced(fromStore("ClusterSecretStore")+fixture.Declared, ""),
		"a claim's cluster store is":         claim(inClaims+fromStore("ClusterSecretStore")+fixture.Declared, ""),
		"hashes for a namespaced XR":         namespaced(users+"}]}]", ""),
		"hashes for a claim":                 claim(users+"}]}]", ""),
	} {
		cases = append(cases, fixture.Case{Reason: reason, Given: given, Want: problem.NotShared, Says: `"team-a"`})
	}
	for reason, given := range map[string]rig.Composer{
		"a shared token":                     namespaced(shared+fixture.Declared, fixture.Namespaced("w", "")),
		"shared hashes":                      claim(users+", shareWithXRNamespace: true}]}]", ""),
		"the tenant's own token":             claim(inClaims+tenantsOwn+fixture.Declared, remote),
		"a claim whose Secrets go elsewhere": claim(platforms+fixture.Declared+fixture.ListApps, remote),
		"the tenant's own store":             namespaced(fromStore("SecretStore")+fixture.Declared, ""),

		"an Object that only names a value": namespaced(fromStore("ClusterSecretStore")+"argocd: {"+network+", "+via+"}", ""),
	} {
		cases = append(cases, fixture.Case{Reason: reason, Given: given})
	}
	fixture.Run(t, cases, admit)
}

func TestWhatATenantControls(t *testing.T) {
	holding := func(data map[string]string) rig.Composer {
		c := claim(tenantsOwn+"argocd: {project: p}", "")
		c.Cluster = rig.SecretManifest("namespace: team-a, name: git", data)
		return c
	}
	named := func(fields string) rig.Composer {
		return claim(platforms+"argocd: {repositories: [{name: $(xr.spec.x), "+fields+"}]}", "")
	}
	mounting := func(filename, namespace string) rig.Composer {
		return claim(platforms+"terraform: {providerConfig: {credentials: [{filename: "+filename+", source: Secret, "+
			"secretRef: {namespace: '"+namespace+"', name: $(xr.spec.x), key: k}}]}}", fixture.Remote("w", fixture.Network))
	}
	fixture.Run(t, []fixture.Case{
		{
			Reason: "a value in an Object",
			Given:  claim(platforms+"argocd: {"+network+", "+via+"}", ""),
			Want:   problem.ExposedInObject,
		},

		{Reason: "their token in a project", Given: claim(tenantsOwn+"argocd: {project: p, "+network+"}", "")},
		{Reason: "their token in all, by choice", Given: claim(tenantsOwn+"argocd: {allProjects: true, "+network+"}", "")},
		{Reason: "their token in all", Given: claim(tenantsOwn+fixture.ListApps, ""), Want: problem.NeedsProject},
		{
			Reason: "their token in a template",
			Given:  claim(tenantsOwn+"argocd: {project: p, credentialTemplates: [{url: 'https://gitlab.com/acme'}]}", ""),
			Want:   problem.NeedsProject, Says: "in place of a template",
		},
		{
			Reason: "their URL in all", Given: claim("argocd: {repositories: [{url: $(xr.spec.url), public: true}]}", ""),
			Want: problem.NeedsProject,
		},

		{
			Reason: "Argo CD's Azure identity", Given: holding(map[string]string{"useAzureWorkloadIdentity": "true"}),
			Want: problem.AmbientIdentity,
		},
		{
			Reason: "Argo CD's GCP identity",
			Given:  holding(map[string]string{"gcpServiceAccountKey": `{"type": "external_account"}`}),
			Want:   problem.AmbientIdentity,
		},

		{Reason: "a git repository's name", Given: named("url: '" + fixture.Network + "'")},
		{Reason: "a Helm repository's name", Given: named("url: 'oci://r.test/c', type: helm"), Want: problem.TenantWritten},
		{Reason: "an OCI repository's name", Given: named("url: 'oci://r.test/c'"), Want: problem.TenantWritten},

		{Reason: "a mounted Secret of their own", Given: mounting("f", "$(namespace)")},
		{Reason: "a mounted Secret of another", Given: mounting("f", ""), Want: problem.TenantWritten},
		{Reason: "one that would be read here", Given: mounting(".git-credentials", ""), Want: problem.TenantWritten},
	}, admit)
}
