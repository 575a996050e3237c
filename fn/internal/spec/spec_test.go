package spec_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func input(text string) rig.Composer { return rig.Composer{Input: text} }

func TestExpandProblems(t *testing.T) {
	tooMany := "[" + strings.Repeat("a,", 5001) + "]"
	config := func(fields string) rig.Composer { return input("terraform: {providerConfig: {" + fields + "}}") }
	repository := func(fields string) rig.Composer { return input("argocd: {repositories: [{" + fields + "}]}") }
	prefix := func(written string) rig.Composer {
		return rig.Composer{
			XR:    fixture.ClusterXR("prefix: " + rig.Quote(written)),
			Input: "argocd: {ignoreKeys: [{kind: Secret, name: s, prefix: $(xr.spec.prefix)}]}",
		}
	}
	fixture.Run(t, []fixture.Case{
		{Reason: "a whole input", Given: input(fixture.GitLab + fixture.Declared + fixture.ListApps)},
		{Reason: "an input that asks for nothing", Given: input(""), Want: problem.NothingToDo},

		{Reason: "a wrong type", Given: input("trustXR: 'yes'"), Want: problem.InvalidInput, Says: "write a boolean"},
		{Reason: "an unknown field", Given: repository("url: x, typo: 1"), Want: problem.InvalidInput, Says: "typo"},
		{Reason: "optional with no forEach", Given: repository("url: x, optional: true"), Want: problem.InvalidInput},
		{
			Reason: "a list past the limit", Given: input("terraform: {nestedCredentials: " + tooMany + "}"),
			Want: problem.InvalidInput, Says: "limit of 5000",
		},
		{
			Reason: "what follows from a malformed field is left out",
			Given:  input("credentials: [{scopes: ['https://h.test']}]"), Want: problem.InvalidInput, Says: "name: is required",
		},

		{
			Reason: "a forEach past the limit",
			Given: rig.Composer{
				XR: fixture.ClusterXR("list: " + tooMany), Input: "argocd: {repositories: [{forEach: xr.spec.list, url: x}]}",
			},
			Want: problem.LimitExceeded,
		},
		{Reason: "an absent list", Given: repository("forEach: xr.spec.typo, url: x"), Want: problem.InvalidReference},
		{Reason: "an absent optional list", Given: repository("forEach: xr.spec.typo, optional: true, url: x")},
		{Reason: "an absent value", Given: repository("url: $(xr.spec.typo)"), Want: problem.InvalidReference},
		{Reason: "a sibling's value", Given: repository("url: '$(resources[p].status.url)'"), Want: problem.AwaitedValue},

		{
			Reason: "a scope with no scheme",
			Given:  input("credentials: [{name: a, scopes: [h.test]}]"),
			Want:   problem.InvalidURL,
		},
		{Reason: "a comma in a name", Given: input("credentials: [{name: 'a,b'}]"), Want: problem.InvalidValue},
		{
			Reason: "two credentials of one name",
			Given:  input("credentials: [{name: git}, {name: git}]"),
			Want:   problem.DuplicateName,
		},
		{
			Reason: "an unknown type",
			Given:  repository("url: x, type: svn"),
			Want:   problem.InvalidValue,
			Says:   "git, helm, oci",
		},
		{Reason: "a proxy that is no URL", Given: repository("url: x, proxy: p"), Want: problem.InvalidValue, Says: "proxy"},
		{
			Reason: "a second backend", Given: config(fixture.S3("a") + ", backend: {type: Kubernetes}"),
			Want: problem.InvalidValue, Says: "is a second backend",
		},
		{
			Reason: "a suffix like that of a state's chunk", Given: config("backend: {suffix: state-1}"),
			Want: problem.InvalidValue, Says: "not end in a dash and digits",
		},
		{
			Reason: "Argo CD's own Secret",
			Given:  input("htpasswd: [{secret: {namespace: ns, name: argocd-secret}, users: [{from: {stepCredential: git}}]}]"),
			Want:   problem.InvalidValue, Says: "Argo CD's own Secret",
		},

		{Reason: "a plain prefix", Given: prefix("accounts.a_b-C")},
		{Reason: "a wildcard in a prefix", Given: prefix("accounts.*"), Want: problem.InvalidValue},
		{Reason: "a template in a prefix", Given: prefix("a{{ .path }}b"), Want: problem.InvalidValue},
		{Reason: "jq in a prefix", Given: prefix(`a") or true or ("b`), Want: problem.InvalidValue},
	}, func(_ *testing.T, s fixture.Stages) problem.List { return s.Problems })
}

func TestEntriesKnowWhereTheirValuesCameFrom(t *testing.T) {
	type entry struct {
		URL            string
		FromXR, Tenant bool
		Unknown        problem.Code
	}
	const repositories = `argocd:
  repositories:
  - {url: 'https://h.test/$(namespace)'}
  - {forEach: xr.spec.list, url: 'https://h.test/$(item)'}
  - {url: 'https://h.test/a', name: '$(resources[p].status.name)'}
  - {forEach: 'resources[p].status.list', url: $(item)}
`
	for trustXR, isTenant := range map[string]bool{"trustXR: false\n": true, "trustXR: true\n": false} {
		s := fixture.Resolved(t, rig.Composer{XR: fixture.ClaimXR("list: [b, c]"), Input: trustXR + repositories}).Spec
		var got []entry
		for _, r := range s.ArgoCD.Repositories {
			e := entry{URL: r.URL, FromXR: r.Written("url").FromXR, Tenant: r.Written("url").Tenant}
			if r.Unknown != nil {
				e.Unknown = r.Unknown.Code
			}
			got = append(got, e)
		}
		want := []entry{
			{URL: "https://h.test/team-a"},
			{URL: "https://h.test/b", FromXR: true, Tenant: isTenant},
			{URL: "https://h.test/c", FromXR: true, Tenant: isTenant},
			{URL: "https://h.test/a", Unknown: problem.AwaitedValue},
			{Unknown: problem.AwaitedValue},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s%s", trustXR, diff)
		}
	}
}
