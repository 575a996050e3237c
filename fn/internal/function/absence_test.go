package function_test

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const fromSecret = "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], " +
	"from: {secret: {namespace: ns, name: git}}}]\n"

func TestFirstCallOnlyAsks(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{Input: fromSecret + "argocd: {repositories: [{url: 'https://outside.test/r'}]}"})
	rsp := c.Call(c.Request(t))
	if len(rsp.GetResults()) > 0 || len(rsp.GetRequirements().GetResources()) != 1 {
		t.Fatalf("want one requirement and no result, got %v", rsp)
	}
	for key := range rsp.GetRequirements().GetResources() {
		wantText(t, key, "/ns/git")
	}
	wantRefused(t, c, problem.NoCredential)
}

func TestSourceVanishesAndReturns(t *testing.T) {
	source := func(value string) string {
		return rig.SecretManifest("namespace: ns, name: git", keys{"url": "https://gitlab.com/acme", "token": value})
	}
	// Without scopes of its own, the credential's reach vanishes with its Secret,
	// and the wider one must not take its place.
	unscoped := "credentials: [{name: git, from: {secret: {namespace: ns, name: git}}}, {name: other, " +
		"scopes: ['https://gitlab.com/']}]\n"
	for name, tc := range map[string]struct {
		credentials, broken string
		code                problem.Code
	}{
		"Deleted":       {fromSecret, "", problem.SourceMissing},
		"Damaged":       {fromSecret, source("<no value>"), problem.SourceDamaged},
		"ScopesUnknown": {unscoped, "", problem.SourceMissing},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: tc.credentials + "terraform: {}\n" + fixture.ListApps,
				Earlier: fixture.Remote("w", fixture.Network) +
					fixture.Application("app", "source: {repoURL: '"+fixture.Network+"'}"),
				Cluster: source(fixture.Token) + fixture.DefaultConfig(fixture.S3("a")),
			})
			before := settle(t, c)

			c.Cluster = tc.broken + fixture.DefaultConfig(fixture.S3("a"))
			during := wantWaiting(t, c, tc.code, "Secret ns/git")
			sameDesired(t, before, during)
			wantEqual(t, "results on the change", 1, len(during.GetResults()))
			wantEqual(t, "results after it", 0, len(wantWaiting(t, c, tc.code).GetResults()))

			c.Cluster = source(fixture.Token+"-rotated") + fixture.DefaultConfig(fixture.S3("a"))
			after := settle(t, c)
			wantEqual(t, "keys", before.Keys(""), after.Keys(""))
			wantEqual(t, "results on recovery", 1, len(after.GetResults()))
			wantText(t, after.FilesOf("w")[".git-credentials"], "-rotated@")
			for _, s := range after.Role("repo") {
				wantEqual(t, "password", fixture.Token+"-rotated", s.Data()["password"])
			}
		})
	}
}

func TestMissingCredentialHoldsOnlyWhatNeedsIt(t *testing.T) {
	live := fixture.Workspace("live", "tf.upbound.io/v1beta1", "name: live", "providerConfigRef: {name: by-hand}, "+
		"forProvider: {source: Remote, module: 'git::"+fixture.Network+
		"?ref=v1', entrypoint: old, vars: [{key: a, value: old}]}")
	c := fixture.Composer(t, rig.Composer{
		Input: fromSecret + "terraform: {}\nargocd: {}",
		Earlier: strings.NewReplacer("old", "new", "v1'", "v2'", "by-hand", "default").Replace(live) +
			fixture.Remote("new", fixture.Network) +
			fixture.Remote("public", "https://github.com/o/r") +
			fixture.Application("app", "source: {repoURL: '"+fixture.Network+"'}"),
		Observed: map[string]*fnv1.Resource{"live": {Resource: rig.Objects(t, live)[0].At("live").Struct}},
	})
	rsp := wantWaiting(t, c, problem.SourceMissing, "Secret ns/git does not exist")
	wantEqual(t, "keys", []string{"live", "public"}, othersKeys(rsp))
	wantEqual(t, "held back", true, rsp.HoldsBack())
	wantEqual(
		t,
		"the live Workspace",
		`{"forProvider":{"entrypoint":"old","module":"git::`+fixture.Network+`?ref=v1","source":"Remote",`+
			`"vars":[{"key":"a","value":"new"}]},"providerConfigRef":{"name":"by-hand"}}`,
		rig.ToJSON(rsp.Resource("live").Get("spec")),
	)
}

func TestSiblingMintsTheToken(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], " +
			"from: {connectionDetails: {resource: minter}}}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [git]}",
		Earlier: fixture.Remote("minter", "https://gitlab.com/acme/public-minter.git") + fixture.Remote("w", fixture.Network),
	})
	rsp := wantWaiting(t, c, problem.SourceMissing, `resource "minter" is empty so far`)
	if rsp.Resource("minter").Struct == nil || rsp.Resource("w").Struct != nil {
		t.Fatalf("want the minter alone, got %v", rsp.Keys(""))
	}
	c.Observed["minter"].ConnectionDetails = map[string][]byte{"token": []byte(fixture.Token)}
	after := settle(t, c)
	wantText(t, after.FilesOf("w")[".git-credentials"], fixture.Token)
	wantEqual(t, "the minter's config", rsp.ConfigOf("minter").Name(), after.ConfigOf("minter").Name())
}

func TestSiblingValueIsAwaited(t *testing.T) {
	const project = "project: {apiVersion: gitlab/v1, kind: Project, status: {path: apps}}\n"
	c := fixture.Composer(t, rig.Composer{
		Earlier: project,
		Input: fixture.GitLab + "argocd: {repositories: [{url: " +
			"'https://gitlab.com/acme/$(resources[project].status.path)'}]}",
	})
	wantEqual(t, "held back", true,
		wantWaiting(t, c, problem.AwaitedValue, "waiting for resources[project].status.path").HoldsBack())
	before := settle(t, c)
	delete(c.Observed["project"].GetResource().GetFields(), "status")
	sameDesired(t, before, wantWaiting(t, c, problem.AwaitedValue))
}

func TestExternalSecret(t *testing.T) {
	credential := func(name, key string) string {
		return "- {name: " + name + ", scopes: ['https://gitlab.com/" + name +
			"'], from: {externalSecret: {storeRef: {name: s}, key: " + key + "}}}\n"
	}
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.ListApps + "credentials:\n" + credential("acme", "prod/eks/Argocd_token") +
			credential("b", "prod-eks/argocd-token"),
	})
	rsp := wantWaiting(t, c, problem.SourceMissing, "has not been made yet")
	for _, external := range rsp.Role("external") {
		c.Cluster += fixture.TokenSecret("namespace: crossplane-system, name: " + external.Text("spec.target.name"))
		wantText(t, external.Name(), "demo-argocd-token-")
	}
	if externals := rsp.Role("external"); len(externals) != 2 || externals[0].Name() == externals[1].Name() {
		t.Fatalf("want two distinct ExternalSecrets, got %v", externals)
	}
	wantEqual(t, "password", fixture.Token, only(t, settle(t, c).Role("repo")).Data()["password"])
}

func TestHeldWorkspaceKeepsItsExternalSecret(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: strings.TrimSuffix(fromSecret, "]\n") +
			", {name: far, scopes: ['https://h.test'], from: {externalSecret: {storeRef: {name: s}, key: k}}}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [far]}\n" +
			"argocd: {via: {providerKubernetes: {providerConfigRef: {name: c}}}}",
		Earlier: fixture.Remote("w", fixture.Network),
		Cluster: fixture.TokenSecret("namespace: ns, name: git"),
	})
	made := fixture.TokenSecret(
		"namespace: crossplane-system, name: " + only(t, wantWaiting(t, c, problem.SourceMissing).Role("external")).Name(),
	)
	c.Cluster += made
	before := settle(t, c)
	c.Cluster = made
	sameDesired(t, before, wantWaiting(t, c, problem.SourceMissing))
}

func TestTenantsSecretVanishesWithoutATie(t *testing.T) {
	source := func(url string) string {
		return rig.SecretManifest("namespace: team-a, name: git", keys{"token": fixture.Token, "url": url})
	}
	c := fixture.Composer(t, rig.Composer{
		XR:      fixture.ClaimXR("scope: 'https://gitlab.com/acme'"),
		Cluster: source("https://gitlab.com/acme/team-a"),
		Input: strings.TrimSuffix(fixture.GitLab, "]\n") +
			", {name: team, scopes: [$(xr.spec.scope)], from: {secret: {name: git}}}]\n" + fixture.ListApps,
	})
	before := settle(t, c)
	for code, cluster := range map[problem.Code]string{problem.SourceMissing: "", problem.SourceDamaged: source("")} {
		c.Cluster = cluster
		sameDesired(t, before, wantWaiting(t, c, code, "Secret team-a/git"))
	}
}

func TestSourceThatOnlyAScopeShowsToBeGit(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + "credentials: [{name: git, from: {secret: {namespace: ns, name: git}}}]",
		Earlier: fixture.Remote("a", "https://code.test/o/r") + fixture.Remote("b", "code.test/o/r") +
			fixture.Remote("c", "https://code.test/o/r/archive/v1.zip"),
		Cluster: rig.SecretManifest("namespace: ns, name: git", keys{"token": fixture.Token, "url": "https://code.test/o"}),
	})
	before := settle(t, c)
	c.Cluster = ""
	sameDesired(t, before, wantWaiting(t, c, problem.SourceMissing))
}

func TestConfigWaitsForAnUnselectedWorkspace(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: `terraform: {workspaces: {names: [app]}, providerConfig: {configuration: 'a = ` +
			`"$(resources[net].metadata.name)"'}}`,
		Earlier: fixture.Remote("net", fixture.Network) + fixture.Remote("app", fixture.Network),
	})
	wantEqual(t, "keys", []string{"net"}, othersKeys(wantWaiting(t, c, problem.AwaitedValue)))
	wantText(t, settle(t, c).ConfigOf("app").Text("spec.configuration"), "generated-net")
}
