//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	token   = rig.Marker + "-1"
	network = "https://git.example.com/acme/network.git"
	remote  = `forProvider: {source: Remote, module: "` + network + `"}`

	fromStep   = `credentials: [{name: step, scopes: ["https://git.example.com/acme/"]}], `
	fromSecret = `credentials: [{name: git, scopes: ["https://git.example.com/acme/"], from: {secret: {name: "$(xr.spec.secretName)"}}}], `
	declared   = `terraform: {providerConfig: {}}, `
	listed     = `argocd: {project: team, repositories: [{url: "https://git.example.com/acme/apps.git"}]}`
)

func testControlPlane(t *testing.T) {
	c := startCluster(t)
	c.putToken(t, "crossplane-system", "step-token", token)
	c.apply(t, `---
{apiVersion: opentofu.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, spec: {configuration: "# the original"}}
---
{apiVersion: opentofu.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default}, spec: {configuration: "# the original"}}`)
	t.Run("Scenarios", func(t *testing.T) {
		for name, scenario := range map[string]func(*testing.T){
			"ClusterScoped": c.clusterScoped, "Namespaced": c.namespaced, "Claim": c.claim,
			"OtherTenant": c.otherTenant, "ForgedClaim": c.forgedClaim, "ExistingSecret": c.existingSecret, "Deletion": c.deletion,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				scenario(t)
			})
		}
	})
	t.Run("RealProvider", c.realProvider)
	t.Run("NoLeak", c.noLeak)
	t.Run("Restart", c.restart)
}

func (c *cluster) clusterScoped(t *testing.T) {
	x := xr{c, t, "Platform", "", "cluster", workspace("opentofu.upbound.io", "", remote)}
	x.compose(fromStep + `terraform: {}, argocd: {bootstrap: {url: "https://git.example.com/acme/boot.git"}},
		htpasswd: [{secret: {namespace: team-a, name: auth}, users: [{from: {stepCredential: step}}]}]`)
	x.set("")
	x.settle()
	x.await("Ready", "True", "")
	x.awaitToken(token, 2)
	if got := x.only("Workspace").Text("spec.forProvider.module"); got != "git::"+network+"?ref=HEAD" {
		t.Errorf("the module is %q", got)
	}
	x.unchangedBy(anyWrite, func() {})
}

func (c *cluster) namespaced(t *testing.T) {
	c.putToken(t, "team-a", "own", token)
	x := xr{c, t, "Stack", "team-a", "namespaced", workspace("opentofu.m.upbound.io", "", remote)}
	x.compose(fromSecret + declared)
	x.set("secretName: own")
	x.settle()
	x.await("Ready", "True", "")
	x.awaitToken(token, 1)
	x.unchangedBy(anyWrite, func() {})

	// An Object has to pass its real schema, and the XR follows its readiness.
	x.compose(fromSecret + declared + strings.TrimSuffix(listed, "}") +
		`, via: {providerKubernetes: {providerConfigRef: {name: default}, exposeCredentials: true}}}`)
	x.await("Ready", "False", "gitaccess-repo-apps")
	c.kubectl(t, append(append([]string{"patch"}, refOf(x.only("Object"))...), "--subresource=status", "--type=merge", "-p",
		`{"status": {"conditions": [{"type": "Ready", "status": "True", "reason": "Available", "lastTransitionTime": "2020-01-01T00:00:00Z"}]}}`)...)
	x.await("Ready", "True", "")
}

func (c *cluster) claim(t *testing.T) {
	c.putToken(t, "team-a", "first", token)
	x := xr{c, t, "Legacy", "team-a", "claim", workspace("opentofu.upbound.io", "", remote)}
	x.compose(fromSecret + declared + listed)
	x.set("secretName: first")
	x.settle()
	x.await("Ready", "True", "")
	x.unchangedBy(anyWrite, func() {})

	t.Log("rotation reaches every Secret")
	c.putToken(t, "team-a", "first", rig.Marker+"-2")
	x.awaitToken(rig.Marker+"-2", 2)

	t.Log("a deleted source deletes nothing, and recovers")
	deleteSource := func() {
		c.kubectl(t, "delete", "secret", "first", "--namespace", "team-a")
		x.await("GitAccessReady", "False", "Secret team-a/first does not exist")
	}
	x.unchangedBy(anyContent, deleteSource)
	c.putToken(t, "team-a", "first", rig.Marker+"-3")
	x.awaitToken(rig.Marker+"-3", 2)
	x.await("GitAccessReady", "True", "")

	t.Log("an XR repointed from a deleted Secret recovers")
	deleteSource()
	c.putToken(t, "team-a", "second", rig.Marker+"-4")
	x.set("secretName: second")
	x.awaitToken(rig.Marker+"-4", 2)
	x.await("GitAccessReady", "True", "")
}

func (c *cluster) otherTenant(t *testing.T) {
	c.putToken(t, "team-b", "theirs", token)
	x := xr{c, t, "Stack", "team-a", "tenant", workspace("opentofu.m.upbound.io", "", remote)}
	x.compose(declared + `credentials: [{name: git, scopes: ["https://git.example.com/acme/"], shareWithXRNamespace: true,
		from: {secret: {namespace: "$(xr.spec.secretNamespace)", name: "$(xr.spec.secretName)"}}}]`)
	x.set("secretNamespace: team-b, secretName: theirs")
	x.await("Synced", "False", "allowed-namespaces")
	x.set(`secretNamespace: team-b, secretName: ""`)
	x.await("Synced", "False", "is empty or not a valid name")
	if composed := x.snapshot(); len(composed) > 0 {
		t.Fatalf("composed %v", composed)
	}
	c.kubectl(t, "annotate", "secret", "theirs", "--namespace", "team-b", "gitaccess.fn.crossplane.io/allowed-namespaces=team-a")
	x.set("secretNamespace: team-b, secretName: theirs")
	x.awaitToken(token, 1)
}

func (c *cluster) forgedClaim(t *testing.T) {
	x := xr{c, t, "Platform", "", "forger", ""}
	x.compose(fromSecret + listed)
	x.set("secretName: theirs, claimRef: {namespace: team-b}")
	x.await("Synced", "False", "neither a namespace nor a claim")
}

func (c *cluster) existingSecret(t *testing.T) {
	c.putToken(t, "team-b", "taken", token)
	before := c.get(t, "secret", "taken", "--namespace", "team-b").Text("metadata.resourceVersion")
	x := xr{c, t, "Platform", "", "adopter", ""}
	x.compose(`htpasswd: [{secret: {namespace: team-b, name: taken}, users: [{from: {stepCredential: step}}]}]`)
	x.set("")
	x.await("Synced", "False", "exists and is not this XR's")
	x.delete("foreground")
	eventually(t, "the XR is gone", func() error { return expect(c.get(t, x.ref()...).Struct == nil, "it exists") })
	if after := c.get(t, "secret", "taken", "--namespace", "team-b").Text("metadata.resourceVersion"); after != before {
		t.Errorf("the Secret went from version %q to %q", before, after)
	}
}

// deletion stands a finalizer in for a slow destroy.
func (c *cluster) deletion(t *testing.T) {
	for shape, x := range map[string]xr{
		"cluster":       {kind: "Platform", workspace: workspace("opentofu.upbound.io", "", remote)},
		"namespaced":    {kind: "Stack", namespace: "team-b", workspace: workspace("opentofu.m.upbound.io", "", remote)},
		"clusterconfig": {kind: "Platform", workspace: workspace("opentofu.m.upbound.io", "team-b", remote)},
	} {
		for _, how := range []string{"background", "foreground", "dropped"} {
			t.Run(shape+"-"+how, func(t *testing.T) {
				t.Parallel()
				x := x
				x.cluster, x.t, x.name = c, t, "delete-"+shape+"-"+how
				x.compose(`credentials: [{name: step, scopes: ["https://git.example.com/"], shareWithXRNamespace: true}], ` +
					map[string]string{"Platform": "terraform: {}", "Stack": declared}[x.kind])
				x.set("")
				x.settle()
				x.destroySlowly(how)
				x.awaitNothingComposed()
			})
		}
	}
}

func (x xr) destroySlowly(how string) {
	var needed [][]string
	for _, o := range x.composed() {
		if kind := o.Text("kind"); kind == "Secret" || strings.HasSuffix(kind, "ProviderConfig") {
			needed = append(needed, refOf(o))
		}
	}
	workspace := refOf(x.only("Workspace"))
	finalize := func(finalizers string) {
		x.kubectl(x.t, append(append([]string{"patch"}, workspace...), "--type=merge", "-p", `{"metadata": {"finalizers": `+finalizers+`}}`)...)
	}
	finalize(`["example.org/destroy"]`)
	if how == "dropped" {
		x.set("dropped: true")
	} else {
		x.delete(how)
	}
	eventually(x.t, "the Workspace is being deleted", func() error {
		return expect(x.get(x.t, workspace...).Text("metadata.deletionTimestamp") != "", "it is not")
	})
	time.Sleep(15 * time.Second)
	for _, ref := range needed {
		if o := x.get(x.t, ref...); o.Struct == nil || o.Text("metadata.deletionTimestamp") != "" {
			x.t.Errorf("%v was deleted before the Workspace", ref)
		}
	}
	if len(needed) != 2 {
		x.t.Errorf("want a config and a Secret, got %v", needed)
	}
	finalize("null")
}

func (c *cluster) noLeak(t *testing.T) {
	everything := "events,platforms,stacks,xlegacies,legacies," + strings.TrimPrefix(strings.Replace(composedKinds, "objects.kubernetes.m.crossplane.io,", "", 1), "secrets,")
	for name, text := range map[string]string{
		"the cluster's objects": c.kubectl(t, "get", everything, "--all-namespaces", "--output=yaml"),
		"Crossplane's log":      c.core.Log(),
		"the function's log":    c.function.Log(),
	} {
		if text == "" && name != "Crossplane's log" || rig.Leaks(text) {
			t.Errorf("%s: empty, or with a secret", name)
		}
	}
}

func (c *cluster) restart(t *testing.T) {
	x := xr{cluster: c, t: t, kind: "Platform", name: "cluster"}
	x.unchangedBy(anyWrite, func() {
		if code := c.function.Stop(); code != 0 {
			t.Errorf("the function exited with %d", code)
		}
		c.startFunction(t)
	})
}
