package argocd_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func problemsOfPlan(t *testing.T, s fixture.Stages) problem.List {
	t.Helper()
	planned := s.Plan(argocd.Plan)
	for _, edit := range planned.Edits {
		planned.Problems.Add(edit.Blocked)
	}
	return planned.Problems
}

func section(fields string) rig.Composer {
	return rig.Composer{Input: fixture.Everywhere + "argocd: {" + fields + "}"}
}

func TestListed(t *testing.T) {
	listed := func(fields string) rig.Composer { return section("repositories: [{" + fields + "}]") }
	template := func(url string) rig.Composer { return section("credentialTemplates: [{url: '" + url + "'}]") }
	const r = "url: 'https://h.test/r'"
	cases := []fixture.Case{
		{Reason: "in scope", Given: listed(r)},
		{Reason: "public", Given: listed("url: 'https://other.test/r', public: true")},
		{
			Reason: "out of scope",
			Given:  listed("url: 'https://other.test/r'"),
			Want:   problem.NoCredential,
			Says:   "public: true",
		},
		{
			Reason: "SSH, with a token",
			Given:  listed("url: 'git@h.test:r'"),
			Want:   problem.NoCredential,
			Says:   "HTTPS spelling",
		},
		{Reason: "a template wider than the scope", Given: template("https://gitlab.com/"), Want: problem.NoCredential},
		{
			Reason: "outside the chosen credential", Given: listed("url: 'https://other.test/r', credential: git"),
			Want: problem.NoCredential, Says: `outside the scopes of credential "git"`,
		},
		{Reason: "a mistyped credential", Given: listed(r + ", credential: typo"), Want: problem.UnknownCredential},
		{Reason: "a template for one repository", Given: template("https://h.test/r.git"), Want: problem.InvalidURL},
		{
			Reason: "an address of another type",
			Given:  listed("url: 'oci://r.test/acme', type: git"),
			Want:   problem.InvalidURL,
		},
		{
			Reason: "an option that would turn TLS off", Given: listed(r + ", insecureOCIForceHttp: true"),
			Want: problem.InvalidValue, Says: "would turn TLS verification off",
		},
		{Reason: "LFS for Helm", Given: listed(r + ", type: helm, enableLfs: true"), Want: problem.InvalidValue},
		{Reason: "pushes to Helm", Given: listed(r + ", type: helm, write: true"), Want: problem.InvalidValue},
		{
			Reason: "twice, with other settings", Given: listed(r + "}, {url: 'https://h.test/r.git', depth: 1"),
			Want: problem.ConflictingRepository, Says: "argocd.repositories[0]",
		},
		{Reason: "twice, with another name", Given: listed(r + "}, {" + r + ", name: b"), Want: problem.UnusedName},
		{
			Reason: "a namespaced XR elsewhere", Given: rig.Composer{XR: fixture.NamespacedXR(""), Input: "argocd: {}"},
			Want: problem.WrongNamespace,
		},
	}
	for url, says := range map[string]string{
		"git::https://h.test/r":                 "with no git:: before it",
		"https://h.test/r?ref=v1":               "without ? or #",
		"https://gitlab.com/acme/":              "names no repository",
		"https://gitlab.com/acme/r/-/tree/main": "write the repository's clone URL",
		"https://h.test/${xr.metadata.name}":    "a reference is written",
		"ssh://h.test/r":                        "names no SSH user",
	} {
		cases = append(cases, fixture.Case{
			Reason: url, Given: listed("url: '" + url + "'"), Want: problem.InvalidURL,
			Says: says,
		})
	}
	fixture.Run(t, cases, problemsOfPlan)
}

func TestFound(t *testing.T) {
	with := func(fields, earlier string) rig.Composer {
		c := section(fields)
		c.Earlier = earlier
		return c
	}
	reading := func(url string) string { return fixture.Application("app", "project: a, "+fixture.Reading(url)) }
	fixture.Run(t, []fixture.Case{
		{Reason: "a templated URL", Given: with("", reading("{{ .url }}")), Want: problem.NoSecret},
		{Reason: "an invalid URL", Given: with("", reading("h.test/r")), Want: problem.NoSecret},
		{Reason: "another project's Secret", Given: with("project: b", reading(fixture.Network)), Want: problem.NoSecret},
		{Reason: "another letter case", Given: with("", reading("https://gitlab.com/Acme/r")), Want: problem.NearMiss},
		{
			Reason: "a final slash at GitLab",
			Given:  with("", reading("https://gitlab.com/acme/r/")),
			Want:   problem.RedirectedURL,
		},
		{
			Reason: "an Object, and no via",
			Given:  with("", fixture.Wrapped(reading(fixture.Network))),
			Want:   problem.OtherCluster,
		},
		{Reason: "a name that nothing has", Given: with("applications: {names: [typo]}", ""), Want: problem.Unmatched},
		{
			Reason: "a sync option that undoes ignoreKeys",
			Given: with("ignoreKeys: [{kind: Secret, name: s, prefix: a}]",
				fixture.Application("app", "syncPolicy: {syncOptions: [RespectIgnoreDifferences=false]}")),
			Want: problem.SyncOptionConflict,
		},
	}, problemsOfPlan)
}
