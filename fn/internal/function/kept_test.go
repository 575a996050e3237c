package function_test

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// These tests are about values that stay from an earlier reconcile: whose they are,
// and when they have to go after all.

// borrowed returns the Secret a of the vault, with its owner's annotations.
func borrowed(scopes, token string) string {
	return rig.SecretManifest("namespace: vault, name: a, annotations: {"+credential.NamespacesAnnotation+": team-a, "+
		credential.ScopesAnnotation+": '"+scopes+"'}", keys{"token": token})
}

func TestBorrowedValueLeaves(t *testing.T) {
	for name, edit := range map[string]func(*rig.Composer){
		"WhenTheXRNamesAnotherSecret":  func(c *rig.Composer) { c.XR = fixture.ClaimXR("secret: absent") },
		"WithTheLastScope":             func(c *rig.Composer) { c.Cluster = borrowed("", tokenOf("a", "1")) },
		"WithItsScopeWhileItIsDamaged": func(c *rig.Composer) { c.Cluster = borrowed("https://other.test/", "") },
	} {
		for _, scopes := range []string{"", "scopes: ['https://h.test/'], "} {
			t.Run(name, func(t *testing.T) {
				c := fixture.Composer(t, rig.Composer{
					XR: fixture.ClaimXR("secret: a"), Cluster: borrowed("https://h.test/a/", tokenOf("a", "1")),
					Earlier: fixture.Remote("w", repositoryOf("a")),
					Input: bothConsumers + "credentials: [{name: a, " + scopes +
						"from: {secret: {namespace: vault, name: $(xr.spec.secret)}}}]",
				})
				wantTokens(t, secretsOf(settle(t, c)), "a-1")
				edit(c)
				rsp := c.Reconcile(t)
				wantEqual(t, "the reason", "Withdrawn", rsp.Reason())
				wantTokens(t, secretsOf(rsp))
			})
		}
	}
}

func TestAwaitedListKeepsOnlyItsOwnValues(t *testing.T) {
	const list = "- {forEach: 'resources[s].status.owners', name: $(item), scopes: ['https://h.test/$(item)/'], " +
		"from: {secret: {namespace: vault, name: $(item)}}}\n"
	const sections = "trustXR: true\n" + fixture.Declared + "argocd: {repositories: [{url: 'https://h.test/b/r'}]}\n"
	c := fixture.Composer(t, rig.Composer{
		Input: sections + credentialsOf("a") + list, Cluster: vault{"a": "1", "b": "1"}.String(),
		Earlier: calling("a", "b") + fixture.Application("app", fixture.Reading(repositoryOf("a"))) +
			"s: {apiVersion: x/v1, kind: X, metadata: {name: s}, status: {owners: [b]}}\n",
	})
	c.Reconcile(t)
	wantTokens(t, secretsOf(settle(t, c)), "a-1", "b-1")
	delete(c.Observed, "s")
	c.Input = sections + credentialsOf() + list
	wantTokens(t, secretsOf(c.Reconcile(t)), "b-1")
}

// droppedWithBoth returns an XR whose Workspace and Application are being deleted.
func droppedWithBoth(t *testing.T, sections string) *rig.Composer {
	t.Helper()
	c := fixture.Composer(t, rig.Composer{
		Input: sections + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
		Earlier: fixture.Remote("w", repositoryOf("a")) +
			fixture.ApplicationWith("app", finalizer, fixture.Reading(repositoryOf("a"))),
	})
	settle(t, c)
	drop(c, "w")
	drop(c, "app")
	c.Earlier = ""
	return c
}

func TestRenamedCredentialGoesOnServingWhatWasDropped(t *testing.T) {
	const sections = fixture.Declared + "argocd: {}\n"
	c := droppedWithBoth(t, sections)
	c.Input = sections + strings.Replace(credentialsOf("a"), "{name: a,", "{name: z,", 1)
	for _, version := range []string{"1", "2"} {
		c.Cluster = vault{"a": version}.String()
		rsp := c.Reconcile(t)
		wantEqual(t, "the reason", "Available", rsp.Reason())
		wantTokens(t, rsp.Role("files"), "a-"+version)
		wantTokens(t, rsp.Role("repo"), "a-"+version)
	}
}

func TestWhatWasDroppedIsNamedUntilItsCredentialReturns(t *testing.T) {
	const sections = fixture.Declared + "argocd: {}\n"
	c := droppedWithBoth(t, sections)
	c.Input = sections
	for range 2 {
		rsp := wantFalse(t, c, "Withdrawn", problem.LostCredential, "cannot destroy", "an Application that is being deleted")
		wantTokens(t, secretsOf(rsp))
	}
	c.Input = sections + credentialsOf("a")
	rsp := settle(t, c)
	wantTokens(t, rsp.Role("files"), "a-1")
	wantTokens(t, rsp.Role("repo"), "a-1")
}

// mounting returns a default config that mounts a file, and the Secret with its content.
func mounting(file, content string) string {
	return rig.SecretManifest("namespace: ns, name: old", keys{"k": content}) + fixture.DefaultConfig(fixture.S3("k")+
		", credentials: [{filename: "+file+", source: Secret, secretRef: {namespace: ns, name: old, key: k}}]")
}

func TestOriginalsLoginRotatesForADroppedWorkspace(t *testing.T) {
	cluster := func(password string) string {
		return vault{"a": "1"}.String() + mounting(".git-credentials", "https://u:"+password+"@theirs.test\n")
	}
	c := fixture.Composer(t, rig.Composer{
		Input: "terraform: {}\n" + credentialsOf("a"), Cluster: cluster("old"), Earlier: calling("a"),
	})
	settle(t, c)
	drop(c, "w")
	c.Earlier, c.Cluster = "", cluster("new")
	wantText(t, only(t, settle(t, c).Role("files")).Data()[".git-credentials"], "u:new@")

	c.Cluster = vault{"a": "2"}.String()
	wantText(t, only(t, settle(t, c).Role("files")).Data()[".git-credentials"], "u:new@", tokenOf("a", "2"))
}

func TestWithdrawalLeavesTheOriginalsRegistryToken(t *testing.T) {
	const theirs = "credentials \"app.terraform.io\" {\n  token = \"theirs\"\n}\n"
	c := fixture.Composer(t, rig.Composer{
		Input:   "terraform: {}\ncredentials: [{name: git, scopes: ['https://app.terraform.io']}]",
		Cluster: mounting(".terraformrc", theirs),
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("app.terraform.io/acme/vpc/aws")),
	})
	settle(t, c)
	drop(c, "w")
	c.Earlier, c.Input, c.Cluster = "", "terraform: {}", ""
	for range 3 {
		wantEqual(t, "the file", theirs, only(t, c.Reconcile(t).Role("files")).Data()[".terraformrc"])
	}
}

func TestMinterKeepsItsUsageWhileItsEntryWaits(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared +
			strings.Replace(minted, "name: git,", "name: git, username: '$(resources[minter].status.user)',", 1),
		Earlier: fixture.Remote("w", fixture.Network) +
			"minter: {apiVersion: gitea/v1, kind: Token, metadata: {name: minter}, status: {user: u}}\n",
	})
	before := usesIn(afterMinting(t, c))
	delete(c.Observed["minter"].GetResource().Fields, "status")
	wantEqual(t, "Usages", before, usesIn(c.Reconcile(t)))
}

func TestFirstReconcileAfterFormat1HoldsAWorkspaceThatLostItsCredential(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
		Earlier: fixture.Remote("w", repositoryOf("a")),
	})
	before := settle(t, c)
	delete(rig.Object{Struct: c.Observed[before.Keys("gitaccess-files")[0]].GetResource()}.At("metadata").Fields,
		"annotations")
	c.Input = fixture.Declared
	wantWithdrawn(t, c, before, problem.LostCredential)
}

func userSecret(name, admitted string) string {
	return rig.SecretManifest("namespace: vault, name: "+name+", annotations: {"+credential.NamespacesAnnotation+": "+
		admitted+"}", keys{"username": name, "password": rig.Marker + "-pw"})
}

// htpasswdOf returns a section with one Secret, whose users are in the vault.
func htpasswdOf(secret string, users ...string) string {
	list := "htpasswd:\n- secret: {namespace: web, name: '" + secret + "'}\n  cost: 4\n  users:\n"
	for _, user := range users {
		list += "  - from: {secret: {namespace: vault, name: " + user + "}}\n"
	}
	return list
}

func TestWithdrawnUserLeavesWhileItsListHasABadItem(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("users: [alice]"), Cluster: userSecret("alice", "team-a"),
		Input: "htpasswd: [{secret: {name: auth}, cost: 4, users: [{forEach: xr.spec.users, shareWithXRNamespace: true, " +
			"from: {secret: {namespace: vault, name: $(item)}}}]}]",
	})
	settle(t, c)
	c.XR, c.Cluster = fixture.ClaimXR("users: [alice, Not_A_Name]"), userSecret("alice", "team-b")
	wantEqual(t, "the file", keys{"auth": ""}, only(t, c.Reconcile(t).Role("htpasswd")).Data())
}

func TestRemovedUserLeavesWhileAnotherEntryIsRefused(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Cluster: userSecret("alice", "a") + userSecret("bob", "a"), Input: htpasswdOf("auth", "alice", "bob"),
	})
	settle(t, c)
	c.Input = htpasswdOf("auth", "alice") + fixture.ListApps
	file := only(t, wantFalse(t, c, "Withdrawn", problem.Withdrawn).Role("htpasswd")).Data()["auth"]
	wantEqual(t, "lines", 1, strings.Count(file, "\n"))
}

func TestAwaitedHtpasswdKeepsItsKeyBesideAnothers(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Cluster: userSecret("alice", "a"), Input: htpasswdOf("$(resources[s].data.x)", "alice"),
		Earlier: "s: {apiVersion: v1, kind: ConfigMap, metadata: {name: s}, data: {x: auth}}",
	})
	c.Reconcile(t)
	before := settle(t, c)
	key := before.Keys("gitaccess-htpasswd")[0]
	want := before.Resource(key).Data()
	rig.Object{Struct: c.Observed[key].GetResource()}.SetText("data.a-realm", "aGk=")
	delete(c.Observed, "s")
	wantEqual(t, "the data", want, c.Reconcile(t).Resource(key).Data())
}
