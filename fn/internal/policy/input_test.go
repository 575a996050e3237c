package policy_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// tenantWrites returns a claim whose author wrote $(xr.spec.x).
func tenantWrites(x, input string) rig.Composer {
	return rig.Composer{XR: fixture.ClaimXR("x: " + rig.Quote(x)), Input: input}
}

func admitInput(_ *testing.T, s fixture.Stages) problem.List { return s.Policy.AdmitInput() }

func TestFieldsThatGrantAccess(t *testing.T) {
	const url = "url: '" + fixture.Network + "'"
	var cases []fixture.Case
	for field, input := range map[string]string{
		"secretNamespace":     "secretNamespace: $(xr.spec.x)",
		"from.stepCredential": "credentials: [{name: a, from: {stepCredential: $(xr.spec.x)}}]",
		"keys[password]":      "credentials: [{name: git, keys: {password: $(xr.spec.x)}}]",

		"storeRef.name": "credentials: [{name: a, from: {externalSecret: " +
			"{key: k, storeRef: {name: $(xr.spec.x)}}}}]",
		"nestedCredentials[0]":       "terraform: {nestedCredentials: [$(xr.spec.x)]}",
		"workspaces.names[0]":        "terraform: {workspaces: {names: [$(xr.spec.x)]}}",
		"backend.suffix":             "terraform: {providerConfig: {backend: {suffix: $(xr.spec.x)}}}",
		"backend.namespace":          "terraform: {providerConfig: {backend: {namespace: $(xr.spec.x)}}}",
		"credentials[0].filename":    "terraform: {providerConfig: {credentials: [{filename: $(xr.spec.x), source: None}]}}",
		"argocd.project":             "argocd: {project: '$(xr.spec.absent:-p)'}",
		"argocd.namespace":           "argocd: {namespace: $(xr.spec.x)}",
		"bootstrap.project":          "argocd: {bootstrap: {" + url + ", project: $(xr.spec.x)}}",
		"repositories[0].proxy":      "argocd: {repositories: [{" + url + ", proxy: 'http://$(xr.spec.x)'}]}",
		"repositories[0].credential": "argocd: {repositories: [{" + url + ", credential: $(xr.spec.x)}]}",
		"providerConfigRef.name":     "argocd: {via: {providerKubernetes: {providerConfigRef: {name: $(xr.spec.x)}}}}",
		"bootstrap.name": "argocd: {bootstrap: {" + url + ", name: $(xr.spec.x)}, " +
			"via: {providerKubernetes: {providerConfigRef: {name: c}}}}",
		"secret.namespace": "htpasswd: [{secret: {namespace: $(xr.spec.x), name: a}, " +
			"users: [{from: {stepCredential: git}}]}]",
	} {
		cases = append(cases,
			fixture.Case{
				Reason: field, Given: tenantWrites("team-b", input), Want: problem.TenantWritten, Says: field + ": grants access",
			},
			fixture.Case{Reason: field + " under trustXR", Given: tenantWrites("team-b", "trustXR: true\n"+input)},
		)
	}
	fixture.Run(t, cases, admitInput)
}

func TestTenantTextWithinLimits(t *testing.T) {
	scope := func(template, x string) rig.Composer {
		return tenantWrites(x, "credentials: [{name: git, scopes: ['"+template+"']}]")
	}
	storeKey := func(template, x string) rig.Composer {
		return tenantWrites(x, "credentials: [{name: git, from: {externalSecret: {storeRef: {name: s}, key: '"+template+
			"'}}}]")
	}
	sibling := func(template string) rig.Composer {
		return tenantWrites("a", "credentials: [{name: git, from: {connectionDetails: {resource: '"+template+"'}}}]")
	}
	refused := func(reason string, given rig.Composer, says string) fixture.Case {
		return fixture.Case{Reason: reason, Given: given, Want: problem.TenantWritten, Says: says}
	}
	const inHost, prefixed, leaves = "in its scheme, host or port", "literal prefix", "could leave the prefix"
	cases := []fixture.Case{
		{Reason: "a segment of a scope", Given: scope("https://h.test/teams/$(xr.spec.x)/", "b")},
		{Reason: "a segment of a scope in scp syntax", Given: scope("git@h.test:$(xr.spec.x)/", "b")},
		{Reason: "a whole scope", Given: scope("$(xr.spec.x)", "https://h.test")},
		refused("a host", scope("https://$(xr.spec.x)/teams", "evil.test"), inHost),
		refused("the end of a host", scope("https://h.test$(xr.spec.x)/teams", ".evil.test"), inHost),
		refused("a scheme", scope("$(xr.spec.x)://h.test/", "http"), inHost),

		{Reason: "a key below a folder", Given: storeKey("teams/$(namespace)/$(xr.spec.x)", "git/token")},
		refused("a whole key", storeKey("$(xr.spec.x)", "prod/root"), prefixed),
		refused("the end of a folder", storeKey("teams/a$(xr.spec.x)", "b/token"), prefixed),
		refused("a key that climbs", storeKey("teams/a/$(xr.spec.x)", "../b/token"), leaves),
		refused("an empty key", storeKey("teams/$(xr.spec.x)", ""), leaves),

		{Reason: "a sibling with a prefix", Given: sibling("token-$(xr.spec.x)")},
		refused("any sibling", sibling("$(xr.spec.x)"), "choose any resource"),
		{
			Reason: "an htpasswd Secret in the tenant's own namespace",
			Given: tenantWrites("team-a",
				"htpasswd: [{secret: {namespace: $(xr.spec.x), name: a}, users: [{from: {stepCredential: git}}]}]"),
		},
	}
	for _, segment := range []string{"", " ", ".", "..", ".git", "a/../b", "%2e%2e", "a%2Fb"} {
		given := scope("https://h.test/teams/$(xr.spec.x)", segment)
		cases = append(cases, refused("the segment "+segment, given, "one path segment"))
	}
	fixture.Run(t, cases, admitInput)
}
