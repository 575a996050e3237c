package policy_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	trustXR = "trustXR: true\n"
	admits  = credential.NamespacesAnnotation + ": "
	states  = credential.ScopesAnnotation + ": "
)

// The policy is the gate of package credential, so its verdict is in the credential.
func whyUnavailable(_ *testing.T, s fixture.Stages) (problems problem.List) {
	problems.Add(s.Credentials.All()[0].Unavailable)
	return problems
}

func TestSecretThatTheXRNames(t *testing.T) {
	named := func(trust, namespace, annotations string) rig.Composer {
		c := tenantWrites(namespace, trust+
			"credentials: [{name: git, scopes: ['https://h.test/a'], from: {secret: {namespace: $(xr.spec.x), name: git}}}]")
		c.Cluster = fixture.TokenSecret("namespace: '" + namespace + "', name: git, annotations: {" + annotations + "}")
		return c
	}
	fixture.Run(t, []fixture.Case{
		{Reason: "the tenant's own", Given: named("", "team-a", "")},
		{Reason: "one that lists the tenant", Given: named("", "team-b", admits+"'team-c, team-a'")},
		{Reason: "one that admits all", Given: named("", "team-b", admits+"'*'")},
		{Reason: "one that says nothing", Given: named("", "team-b", ""), Want: problem.NotAdmitted},
		{
			Reason: "one that lists others",
			Given:  named("", "team-b", admits+"'team-ab,team,team-*'"),
			Want:   problem.NotAdmitted,
		},
		{
			Reason: "one that admits the tenant for another host",
			Given:  named("", "team-b", admits+"'*', "+states+"'https://other.test'"), Want: problem.ScopeNotStated,
		},
		{Reason: "a name that leaves the namespace", Given: named("", "../team-b", ""), Want: problem.InvalidValue},
		{Reason: "an empty name", Given: named("", "", ""), Want: problem.InvalidValue},

		{Reason: "trustXR, and one that says nothing", Given: named(trustXR, "team-b", "")},
		{
			Reason: "trustXR, and one that lists others",
			Given:  named(trustXR, "team-b", admits+"c"),
			Want:   problem.NotAdmitted,
		},
		{
			Reason: "trustXR, and one that lists nobody",
			Given:  named(trustXR, "team-b", admits+"''"),
			Want:   problem.NotAdmitted,
		},
		{
			Reason: "trustXR, and one for another host",
			Given:  named(trustXR, "team-b", states+"'https://other.test'"), Want: problem.ScopeNotStated,
		},
	}, whyUnavailable)
}

func TestScopeThatTheXRWrites(t *testing.T) {
	const acme = states + "'https://gitlab.com/acme, https://github.com/acme/'"
	scoped := func(trust, template, x, annotations string) rig.Composer {
		c := tenantWrites(x, trust+
			"credentials: [{name: git, scopes: ['"+template+"'], from: {secret: {namespace: platform, name: git}}}]")
		c.Cluster = fixture.TokenSecret("namespace: platform, name: git, annotations: {" + annotations + "}")
		return c
	}
	const whole, inPath = "$(xr.spec.x)", "https://gitlab.com/$(xr.spec.x)/"
	cases := []fixture.Case{
		{Reason: "a stated scope", Given: scoped("", whole, "https://GitLab.com/acme/r.git", acme)},
		{Reason: "a Secret that states none", Given: scoped("", whole, fixture.Network, ""), Want: problem.ScopeNotStated},
		{Reason: "a segment, and a Secret that states none", Given: scoped("", inPath, "other", "")},
		{Reason: "a segment that is not stated", Given: scoped("", inPath, "other", acme), Want: problem.ScopeNotStated},
		{Reason: "a scope that the author wrote", Given: scoped("", "https://other.test", "", acme)},
		{Reason: "trustXR, and a Secret that states none", Given: scoped(trustXR, whole, "https://any.test/r", "")},
		{
			Reason: "trustXR, and a Secret that states another host",
			Given:  scoped(trustXR, whole, "https://any.test/r", acme), Want: problem.ScopeNotStated,
		},
	}
	for url, want := range map[string]problem.Code{
		"https://evil.test/acme/r":              problem.ScopeNotStated,
		"https://gitlab.com.evil.test/acme/r":   problem.ScopeNotStated,
		"https://gitlab.com@evil.test/acme/r":   problem.ScopeNotStated,
		"https://gitlab.com:8443/acme/r":        problem.ScopeNotStated,
		"http://gitlab.com/acme/r":              problem.ScopeNotStated,
		"https://gitlab.com/acme-evil/r":        problem.ScopeNotStated,
		"https://gitlab.com/acme/../evil/r":     problem.InvalidURL,
		"https://gitlab.com/acme/%2E%2e/evil/r": problem.InvalidURL,
		"https://gitlab.com/acme/..;/evil/r":    problem.InvalidURL,
		"https://gitlab.com/acme/%252e%252e/r":  problem.InvalidURL,
		"https://evil.test\\@gitlab.com/acme/r": problem.InvalidURL,
		"https://evil.test#@gitlab.com/acme/r":  problem.InvalidURL,
		"https://gitlаb.com/acme/r":             problem.InvalidURL,
		"$(env.url)":                            problem.InvalidURL,
		"":                                      problem.InvalidURL,
	} {
		cases = append(cases, fixture.Case{Reason: url, Given: scoped("", whole, url, acme), Want: want})
	}
	fixture.Run(t, cases, whyUnavailable)
}
