package function

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/test/rig"
)

const fromSecret = "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], from: {secret: {namespace: ns, name: git}}}]\n"

func TestFirstCallOnlyAsks(t *testing.T) {
	c := newComposer(t, rig.Composer{Input: fromSecret + "argocd: {repositories: [{url: 'https://outside.test/r'}]}"})
	rsp := c.Call(c.Request(t))
	if len(rsp.GetResults()) > 0 || len(rsp.GetRequirements().GetResources()) != 1 {
		t.Fatalf("want one requirement and no result, got %v", rsp)
	}
	for key := range rsp.GetRequirements().GetResources() {
		wantText(t, key, "/ns/git")
	}
	wantRefused(t, c, "outside the scopes")
}

func TestSourceVanishesAndReturns(t *testing.T) {
	source := func(value string) string {
		return rig.SecretManifest("namespace: ns, name: git", keys{"url": "https://gitlab.com/acme", "token": value})
	}
	// Without scopes of its own, the credential's reach vanishes with its Secret,
	// and the wider one must not take its place.
	unscoped := "credentials: [{name: git, from: {secret: {namespace: ns, name: git}}}, {name: other, scopes: ['https://gitlab.com/']}]\n"
	for name, tc := range map[string]struct{ credentials, broken string }{
		"Deleted": {fromSecret, ""}, "Damaged": {fromSecret, source("<no value>")}, "ScopesUnknown": {unscoped, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := newComposer(t, rig.Composer{
				Input: tc.credentials + "terraform: {}\n" + listApps, Earlier: remote("w", network) + application("app", "source: {repoURL: '"+network+"'}"),
				Cluster: source(token) + defaultConfig(s3("a")),
			})
			before := settle(t, c)

			c.Cluster = tc.broken + defaultConfig(s3("a"))
			during := wantWaiting(t, c, "Secret ns/git")
			sameDesired(t, before, during)
			wantEqual(t, "results on the change", 1, len(during.GetResults()))
			wantEqual(t, "results after it", 0, len(wantWaiting(t, c).GetResults()))

			c.Cluster = source(token+"-rotated") + defaultConfig(s3("a"))
			after := settle(t, c)
			wantEqual(t, "keys", before.Keys(""), after.Keys(""))
			wantEqual(t, "results on recovery", 1, len(after.GetResults()))
			wantText(t, after.FilesOf("w")[".git-credentials"], "-rotated@")
			for _, s := range after.Role("repo") {
				wantEqual(t, "password", token+"-rotated", s.Data()["password"])
			}
		})
	}
}

func TestMissingCredentialHoldsOnlyWhatNeedsIt(t *testing.T) {
	live := workspaceOf("live", "tf.upbound.io/v1beta1", "name: live", "providerConfigRef: {name: by-hand}, "+
		"forProvider: {source: Remote, module: 'git::"+network+"?ref=v1', entrypoint: old, vars: [{key: a, value: old}]}")
	c := newComposer(t, rig.Composer{
		Input: fromSecret + "terraform: {}\nargocd: {}",
		Earlier: strings.NewReplacer("old", "new", "v1'", "v2'", "by-hand", "default").Replace(live) + remote("new", network) +
			remote("public", "https://github.com/o/r") + application("app", "source: {repoURL: '"+network+"'}"),
		Observed: map[string]*fnv1.Resource{"live": {Resource: rig.Objects(t, live)[0].At("live").Struct}},
	})
	rsp := wantWaiting(t, c, "Secret ns/git does not exist")
	wantEqual(t, "keys", []string{"live", "public"}, rsp.Keys(""))
	wantEqual(t, "held back", true, rsp.HoldsBack())
	wantEqual(t, "the live Workspace", `{"forProvider":{"entrypoint":"old","module":"git::`+network+`?ref=v1","source":"Remote",`+
		`"vars":[{"key":"a","value":"new"}]},"providerConfigRef":{"name":"by-hand"}}`, rig.ToJSON(rsp.Resource("live").Get("spec")))
}

func TestSiblingMintsTheToken(t *testing.T) {
	c := newComposer(t, rig.Composer{
		Input: "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], from: {connectionDetails: {resource: minter}}}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [git]}",
		Earlier: remote("minter", "https://gitlab.com/acme/public-minter.git") + remote("w", network),
	})
	rsp := wantWaiting(t, c, `resource "minter" is empty so far`)
	if rsp.Resource("minter").Struct == nil || rsp.Resource("w").Struct != nil {
		t.Fatalf("want the minter alone, got %v", rsp.Keys(""))
	}
	c.Observed["minter"].ConnectionDetails = map[string][]byte{"token": []byte(token)}
	after := settle(t, c)
	wantText(t, after.FilesOf("w")[".git-credentials"], token)
	wantEqual(t, "the minter's config", rsp.ConfigOf("minter").Name(), after.ConfigOf("minter").Name())
}

func TestSiblingValueIsAwaited(t *testing.T) {
	const project = "project: {apiVersion: gitlab/v1, kind: Project, status: {path: apps}}\n"
	c := newComposer(t, rig.Composer{Earlier: project, Input: gitlab + "argocd: {repositories: [{url: 'https://gitlab.com/acme/$(resources[project].status.path)'}]}"})
	wantEqual(t, "held back", true, wantWaiting(t, c, "waiting for resources[project].status.path").HoldsBack())
	before := settle(t, c)
	delete(c.Observed["project"].GetResource().GetFields(), "status")
	sameDesired(t, before, wantWaiting(t, c))
}

func TestExternalSecret(t *testing.T) {
	credential := func(name, key string) string {
		return "- {name: " + name + ", scopes: ['https://gitlab.com/" + name + "'], from: {externalSecret: {storeRef: {name: s}, key: " + key + "}}}\n"
	}
	c := newComposer(t, rig.Composer{Input: listApps + "credentials:\n" + credential("acme", "prod/eks/Argocd_token") + credential("b", "prod-eks/argocd-token")})
	rsp := wantWaiting(t, c, "has not been made yet")
	for _, external := range rsp.Role("external") {
		c.Cluster += tokenSecret("namespace: crossplane-system, name: " + external.Text("spec.target.name"))
		wantText(t, external.Name(), "demo-argocd-token-")
	}
	if externals := rsp.Role("external"); len(externals) != 2 || externals[0].Name() == externals[1].Name() {
		t.Fatalf("want two distinct ExternalSecrets, got %v", externals)
	}
	wantEqual(t, "password", token, only(t, settle(t, c).Role("repo")).Data()["password"])
}

func TestHeldWorkspaceKeepsItsExternalSecret(t *testing.T) {
	c := newComposer(t, rig.Composer{
		Input: strings.TrimSuffix(fromSecret, "]\n") + ", {name: far, scopes: ['https://h.test'], from: {externalSecret: {storeRef: {name: s}, key: k}}}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [far]}\nargocd: {via: {providerKubernetes: {providerConfigRef: {name: c}}}}",
		Earlier: remote("w", network), Cluster: tokenSecret("namespace: ns, name: git"),
	})
	made := tokenSecret("namespace: crossplane-system, name: " + only(t, wantWaiting(t, c).Role("external")).Name())
	c.Cluster += made
	before := settle(t, c)
	c.Cluster = made
	sameDesired(t, before, wantWaiting(t, c))
}

func TestTenantsSecretVanishesWithoutATie(t *testing.T) {
	source := func(url string) string {
		return rig.SecretManifest("namespace: team-a, name: git", keys{"token": token, "url": url})
	}
	c := newComposer(t, rig.Composer{
		XR: claimXR("scope: 'https://gitlab.com/acme'"), Cluster: source("https://gitlab.com/acme/team-a"),
		Input: strings.TrimSuffix(gitlab, "]\n") + ", {name: team, scopes: [$(xr.spec.scope)], from: {secret: {name: git}}}]\n" + listApps,
	})
	before := settle(t, c)
	for _, c.Cluster = range []string{"", source("")} {
		sameDesired(t, before, wantWaiting(t, c, "Secret team-a/git"))
	}
}

func TestSourceThatOnlyAScopeShowsToBeGit(t *testing.T) {
	c := newComposer(t, rig.Composer{
		Input:   declared + "credentials: [{name: git, from: {secret: {namespace: ns, name: git}}}]",
		Earlier: remote("a", "https://code.test/o/r") + remote("b", "code.test/o/r") + remote("c", "https://code.test/o/r/archive/v1.zip"),
		Cluster: rig.SecretManifest("namespace: ns, name: git", keys{"token": token, "url": "https://code.test/o"}),
	})
	before := settle(t, c)
	c.Cluster = ""
	sameDesired(t, before, wantWaiting(t, c))
}

func TestConfigWaitsForAnUnselectedWorkspace(t *testing.T) {
	c := newComposer(t, rig.Composer{
		Input:   `terraform: {workspaces: {names: [app]}, providerConfig: {configuration: 'a = "$(resources[net].metadata.name)"'}}`,
		Earlier: remote("net", network) + remote("app", network),
	})
	wantEqual(t, "keys", []string{"net"}, wantWaiting(t, c).Keys(""))
	wantText(t, settle(t, c).ConfigOf("app").Text("spec.configuration"), "generated-net")
}
