package function_test

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// What works stays until what takes its place can be made.

func TestSecretStaysUntilItsReplacementCanBeMade(t *testing.T) {
	const listed = "repositories: [{url: 'https://h.test/a/r'}]"
	const via = "via: {providerKubernetes: {exposeCredentials: true, providerConfigRef: {name: c}}}"
	for code, edit := range map[problem.Code]func(*rig.Composer){
		problem.SourceMissing: func(c *rig.Composer) {
			c.Input, c.Cluster = credentialsOf("a")+"argocd: {project: p, "+listed+"}", ""
		},
		problem.KindMissing: func(c *rig.Composer) {
			c.Input, c.MissingKinds = credentialsOf("a")+"argocd: {"+via+", "+listed+"}", []string{"Object"}
		},
	} {
		t.Run(string(code), func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				XR: fixture.LiveXR(""), Input: credentialsOf("a") + "argocd: {" + listed + "}", Cluster: vault{"a": "1"}.String(),
			})
			old := settle(t, c).Keys("gitaccess-repo")
			edit(c)
			wantEqual(t, "Secrets", old, wantWaiting(t, c, code).Keys("gitaccess-repo"))

			c.Cluster, c.MissingKinds = vault{"a": "1"}.String(), nil
			if now := c.Reconcile(t).Keys("gitaccess-repo"); len(now) != 1 || now[0] == old[0] {
				t.Errorf("want only a new Secret in place of %v, got %v", old, now)
			}
		})
	}
}

func TestApplicationKeepsItsURLUntilTheNewOneHasASecret(t *testing.T) {
	for name, reading := range map[string]func(url string) (section, earlier string){
		"OfAnEarlierStep": func(url string) (string, string) {
			return "argocd: {}\n", fixture.ApplicationWith("app", finalizer, fixture.Reading(url))
		},
		"Bootstrap": func(url string) (string, string) { return "argocd: {bootstrap: {url: '" + url + "'}}\n", "" },
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{Cluster: vault{"a": "1"}.String()})
			urlIn := func(rsp rig.Response) string {
				return append(rsp.Role("app"), rsp.Resource("app"))[0].Text("spec.source.repoURL")
			}
			c.Input, c.Earlier = reading(repositoryOf("a"))
			c.Input += credentialsOf("a")
			before := settle(t, c)

			c.Input, c.Earlier = reading(repositoryOf("b"))
			c.Input, c.Cluster = c.Input+credentialsOf("a", "b"), vault{"a": "2"}.String()
			rsp := wantWaiting(t, c, problem.SourceMissing)
			wantEqual(t, "the URL", repositoryOf("a"), urlIn(rsp))
			wantEqual(t, "keys", before.Keys(""), rsp.Keys(""))
			wantTokens(t, rsp.Role("repo"), "a-2")

			c.Cluster = vault{"a": "2", "b": "1"}.String()
			wantEqual(t, "the URL", repositoryOf("b"), urlIn(c.Reconcile(t)))
			c.Reconcile(t)
			wantTokens(t, settle(t, c).Role("repo"), "b-1")
		})
	}
}

// During a withdrawal, a refusal does not stop the pipeline.
func TestRefusedEditDestroysNothing(t *testing.T) {
	input := func(name, first string, owners ...string) string {
		return credentialsOf(owners...) + htpasswdOf(name, "alice") +
			"argocd: {bootstrap: {name: " + name + ", url: 'https://h.test/a/boot'}, repositories: [" + first +
			"{url: 'https://h.test/a/r'}, {url: 'https://h.test/b/r'}]}\n"
	}
	c := fixture.Composer(t, rig.Composer{
		Input: input("free", "", "a", "b"),
		Cluster: vault{"a": "1", "b": "1"}.String() + userSecret("alice", "a") +
			rig.SecretManifest("namespace: web, name: taken", keys{"x": "y"}) +
			"---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: argocd, name: taken}}\n",
	})
	settle(t, c)
	c.Input = input("free", "", "a")
	before := c.Reconcile(t)
	c.Input = input("taken", "{url: 'https://h.test/a/r', public: true}, ", "a")
	rsp := wantFalse(t, c, "Withdrawn", problem.NameTaken, "[ConflictingRepository]")
	wantEqual(t, "keys", before.Keys(""), rsp.Keys(""))
	for _, secret := range rsp.Role("repo") {
		wantTokens(t, []rig.Object{secret}, "a-1")
	}
}

func TestAwaitedEntryIsNotOpenedToEveryProject(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   credentialsOf("a") + "argocd: {repositories: [{url: '$(resources[s].status.url)', project: p}]}",
		Cluster: vault{"a": "1"}.String(),
		Earlier: fixture.Application("app", "project: p, "+fixture.Reading(repositoryOf("a"))),
	})
	wantEqual(t, "Secrets", 0, len(wantWaiting(t, c, problem.AwaitedValue).Role("repo")))
}

// Crossplane gives up after six calls. The longest chain of questions starts at a live
// Workspace on another config, whose new original mounts a file of its own.
func TestAdoptionLeavesCallsToSpare(t *testing.T) {
	spec := fixture.RemoteSpec("git::" + repositoryOf("a"))
	c := fixture.Composer(t, rig.Composer{
		XR:      fixture.LiveXR(""),
		Earlier: fixture.Workspace("w", "tf.upbound.io/v1beta1", "", spec+", providerConfigRef: {name: previous}"),
		Cluster: vault{"a": "1"}.String() + mounting(".git-credentials", "https://u:p@theirs.test\n") +
			strings.Replace(fixture.DefaultConfig(fixture.S3("k")), "default", "previous", 1),
	})
	c.Reconcile(t)
	c.Input, c.Earlier = "terraform: {}\n"+credentialsOf("a"), fixture.Workspace("w", "tf.upbound.io/v1beta1", "", spec)
	call, calls := c.Call, 0
	c.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		calls++
		return call(req)
	}
	if rsp := c.Reconcile(t); !rsp.Available() || calls > 4 {
		t.Errorf("got %s after %d calls", rsp.Reason(), calls)
	}
}
