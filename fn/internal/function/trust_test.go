package function_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestStatedScopesNarrowATenantsWideOne(t *testing.T) {
	composer := func(url string) *rig.Composer {
		return fixture.Composer(t, rig.Composer{
			XR: fixture.ClaimXR("scope: 'https://gitlab.com/'"),
			Cluster: fixture.TokenSecret(
				"namespace: platform, name: git, annotations: {" + credential.ScopesAnnotation + ": 'https://gitlab.com/acme'}",
			),
			Input: "credentials: [{name: git, scopes: [$(xr.spec.scope)], from: {secret: {namespace: platform, name: git}}}]\n" +
				"argocd: {project: p, repositories: [{url: '" + url + "'}]}",
		})
	}
	wantEqual(t, "password", fixture.Token, only(t, settle(t, composer(fixture.Network)).Role("repo")).Data()["password"])
	wantRefused(t, composer("https://gitlab.com/evil/r"), problem.NoCredential)
}

// A selector with no name would return every Secret of the cluster.
func TestInvalidSecretNameIsNotAskedFor(t *testing.T) {
	for _, spec := range []string{"ns: team-b, name: ''", "ns: '', name: git", "ns: team-a, name: ../team-b/git"} {
		_, rsp := fixture.Composer(t, rig.Composer{
			XR:    fixture.ClaimXR(spec),
			Input: "credentials: [{name: git, from: {secret: {namespace: $(xr.spec.ns), name: $(xr.spec.name)}}}]",
		}).Run(t)
		if rsp.Fatal() == "" || rsp.GetRequirements() != nil {
			t.Errorf("%s asks for %v", spec, rsp.GetRequirements())
		}
	}
}

// Without a store of its own, git would use the last Workspace's.
func TestSourceOutsideTheScopesGetsAnEmptyStore(t *testing.T) {
	const ownStore = ", credentials: [{filename: .git-credentials, source: None}]"
	for _, tc := range []struct {
		reason, source, original string
		copied                   bool
	}{
		{reason: "On a credential's host.", source: "https://gitlab.com/public/r.git", copied: true},
		{reason: "On another host.", source: "https://github.com/public/r.git"},
		{reason: "With a store in its config.", source: "https://gitlab.com/public/r.git", original: ownStore},
	} {
		rsp := run(t, rig.Composer{
			Input:   fixture.GitLab + "terraform: {}",
			Earlier: fixture.Remote("w", tc.source),
			Cluster: fixture.DefaultConfig(fixture.S3("a") + tc.original),
		})
		wantEqual(t, tc.reason, tc.copied, rsp.ConfigOf("w").Text("spec.credentials[0].source") == "None")
		wantEqual(t, "Secrets", 0, len(rsp.Role("files")))
	}
}

func TestWorkspaceGetsOnlyItsOwnCredential(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input: fixture.Declared + "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, " +
			"scopes: ['https://github.com/acme']}]",
		Earlier: fixture.Remote("private", fixture.Network) + fixture.Remote("public", "https://gitlab.com/acme-evil/r.git"),
	})
	wantEqual(t, "files", map[string]string{".git-credentials": "https://oauth2:" + fixture.Token + "@gitlab.com\n"},
		rsp.FilesOf("private"))
	wantEqual(t, "a public Workspace's files", `[{"filename":".git-credentials","source":"None"}]`,
		rig.ToJSON(rsp.ConfigOf("public").Get("spec.credentials")))
}

// The model knows each URL's parts, and so never parses one.
func TestNoCredentialOutsideItsScopes(t *testing.T) {
	type parts struct {
		origin string
		path   []string
	}
	draw := rapid.Custom(func(t *rapid.T) parts {
		return parts{
			origin: rapid.SampledFrom([]string{
				"https://h.test",
				"https://h.test",
				"https://h.test",
				"http://h.test",
				"https://h.test:8443",
				"https://h.test.evil",
			}).Draw(t, "origin"),
			path: rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "a", "a-evil", "A", "b"}), 0, 3).Draw(t, "path"),
		}
	})
	spell := func(t *rapid.T, p parts) string {
		endings := []string{"", "/", ".git"}[:min(3, 2+len(p.path))]
		origin := rapid.SampledFrom([]string{
			p.origin, strings.ToUpper(p.origin),
			strings.Replace(p.origin, "//", "//h.test@", 1),
		}).Draw(t, "spelling")
		return strings.Join(append([]string{origin}, p.path...), "/") + rapid.SampledFrom(endings).Draw(t, "ending")
	}
	rig.Check(t, func(rt *rapid.T) {
		first, second, repo := draw.Draw(rt, "first"), draw.Draw(rt, "second"), draw.Draw(rt, "repo")
		depth := func(scope parts) int {
			if scope.origin != repo.origin || len(scope.path) > len(repo.path) ||
				!slices.Equal(scope.path, repo.path[:len(scope.path)]) {
				return -1
			}
			return len(scope.path)
		}
		want := map[bool]string{true: fixture.Token, false: fixture.OtherToken}[depth(first) > depth(second)]
		if depth(first) == depth(second) {
			want = "" // a tie, or no scope
		}
		_, rsp := fixture.Composer(t, rig.Composer{
			Input: "credentials: [{name: git, scopes: ['" + spell(rt, first) + "']}, {name: other, scopes: ['" +
				spell(rt, second) + "']}]\n" +
				"argocd: {repositories: [{url: '" + spell(rt, repo) + "'}]}",
		}).Run(t)
		got := ""
		for _, s := range rsp.Role("repo") {
			got = s.Data()["password"]
		}
		if got != want || (want == "") != (rsp.Fatal() != "") {
			rt.Fatalf("want the token %q, got %q and %q", want, got, rsp.Fatal())
		}
	})
}
