//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-git-access/function-git-access/test/rig"
)

// An xr is one scenario's XR or claim, with a Composition of the same name.
type xr struct {
	*cluster
	t                     *testing.T
	kind, namespace, name string
	// workspace is the Workspace of the earlier step, in YAML flow style.
	workspace string
}

const composedKinds = "secrets,usages.protection.crossplane.io,clusterusages,objects.kubernetes.m.crossplane.io,applications," +
	"workspaces.opentofu.upbound.io,workspaces.opentofu.m.upbound.io,workspaces.tf.upbound.io,workspaces.tf.m.upbound.io," +
	"providerconfigs.opentofu.upbound.io,providerconfigs.opentofu.m.upbound.io,clusterproviderconfigs.opentofu.m.upbound.io," +
	"providerconfigs.tf.upbound.io,providerconfigs.tf.m.upbound.io,clusterproviderconfigs.tf.m.upbound.io"

// workspace returns a Workspace with a generated name. No provider serves the
// opentofu groups here, so those are declared ready.
func workspace(group, namespace, spec string) string {
	ready := ""
	if strings.HasPrefix(group, "opentofu") {
		ready = `, gotemplating.fn.crossplane.io/ready: "True"`
	}
	return fmt.Sprintf(`{apiVersion: %s/v1beta1, kind: Workspace, spec: {%s}, metadata: {namespace: "%s", `+
		`annotations: {gotemplating.fn.crossplane.io/composition-resource-name: network%s}}}`, group, spec, namespace, ready)
}

// compose sets the pipeline. With no input, it leaves this function out.
func (x xr) compose(input string) {
	x.t.Helper()
	kind := x.kind
	if kind == "Legacy" {
		kind = "XLegacy"
	}
	composition := fmt.Sprintf(`apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: %s}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: %s}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline: {template: %q}
`, x.name, kind, "{{ if not .observed.composite.resource.spec.dropped }}\n---\n"+x.workspace+"\n{{ end }}")
	if input != "" {
		composition += `  - step: git-access
    functionRef: {name: function-git-access}
    credentials: [{name: step, source: Secret, secretRef: {namespace: crossplane-system, name: step-token}}]
    input: {apiVersion: gitaccess.fn.crossplane.io/v1alpha1, kind: GitAccess, ` + strings.Join(strings.Fields(input), " ") + "}\n"
	}
	x.apply(x.t, composition)
}

// set creates or changes the XR. The spec is the inside of a flow mapping.
func (x xr) set(spec string) {
	x.t.Helper()
	ref := "compositionRef: {name: " + x.name + "}"
	if x.kind != "Legacy" {
		ref = "crossplane: {" + ref + "}"
	}
	x.apply(x.t, fmt.Sprintf("---\n{apiVersion: example.org/v1, kind: %s, metadata: {name: %s, namespace: %q}, spec: {%s, %s}}", x.kind, x.name, x.namespace, ref, spec))
}

func (x xr) ref() []string { return []string{x.kind, x.name, "--namespace", x.namespace} }

func (x xr) await(conditionType, status, message string) {
	x.t.Helper()
	x.awaitCondition(x.t, conditionType, status, message, x.ref()...)
}

func (x xr) composed() []rig.Object {
	x.t.Helper()
	label := "crossplane.io/composite="
	if x.kind == "Legacy" {
		label = "crossplane.io/claim-name="
	}
	return x.get(x.t, composedKinds, "--all-namespaces", "--selector", label+x.name).Items("items")
}

func (x xr) only(kind string) rig.Object {
	x.t.Helper()
	for _, o := range x.composed() {
		if o.Text("kind") == kind {
			return o
		}
	}
	return rig.Object{}
}

func refOf(o rig.Object) []string {
	group, _, _ := strings.Cut(o.Text("apiVersion"), "/")
	return []string{strings.TrimSuffix(o.Text("kind")+"."+group, ".v1"), o.Name(), "--namespace", o.Text("metadata.namespace")}
}

// These say what counts as a change to a resource.
var (
	anyWrite = []string{"metadata.resourceVersion"}
	// Applying an observed spec takes over its defaults, which is a write.
	anyContent = []string{"metadata.uid", "metadata.labels", "metadata.annotations", "spec", "data"}
)

// snapshot returns some fields of everything composed.
func (x xr) snapshot(fields ...string) map[string]string {
	x.t.Helper()
	snapshot := map[string]string{}
	for _, o := range x.composed() {
		var values []*structpb.Value
		for _, field := range fields {
			values = append(values, cmp.Or(o.Get(field), structpb.NewNullValue()))
		}
		snapshot[o.Text("kind")+"/"+o.Name()] = rig.ToJSON(&structpb.ListValue{Values: values})
	}
	return snapshot
}

// calls counts the function's calls for this XR.
func (x xr) calls() int { return strings.Count(x.function.Log(), `"name": "`+x.name) }

// reconcile waits for this many more calls.
func (x xr) reconcile(times int) {
	x.t.Helper()
	before := x.calls()
	eventually(x.t, "the function is called again", func() error { return expect(x.calls() >= before+times, "it was not") })
}

// settle waits until the XR is ready and its Usages protect.
func (x xr) settle() {
	x.t.Helper()
	x.await("GitAccessReady", "True", "")
	x.await("Synced", "True", "")
	usages := 0
	for _, o := range x.composed() {
		if strings.HasSuffix(o.Text("kind"), "Usage") {
			usages++
			x.awaitCondition(x.t, "Ready", "True", "", refOf(o)...)
		}
	}
	if usages == 0 {
		x.t.Fatal("no Usage was composed")
	}
	x.reconcile(1)
}

// unchangedBy checks that nothing composed is changed or deleted.
func (x xr) unchangedBy(fields []string, action func()) {
	x.t.Helper()
	before := x.snapshot(fields...)
	action()
	x.reconcile(2)
	if after := x.snapshot(fields...); len(before) == 0 || !maps.Equal(before, after) {
		x.t.Errorf("the composed resources went from\n%v\nto\n%v", before, after)
	}
}

// awaitToken waits until this many Secrets are composed, and each has the token.
func (x xr) awaitToken(token string, secrets int) {
	x.t.Helper()
	eventually(x.t, "every Secret has the token", func() error {
		found := 0
		for _, o := range x.composed() {
			if data := o.Data(); data["password"] == token || strings.Contains(data[".git-credentials"], ":"+token+"@") {
				found++
			}
		}
		return expect(found == secrets, fmt.Sprint(found, " have it"))
	})
}

func (x xr) delete(cascade string) {
	x.t.Helper()
	x.kubectl(x.t, append([]string{"delete", "--wait=false", "--cascade=" + cascade}, x.ref()...)...)
}

func (x xr) awaitNothingComposed() {
	x.t.Helper()
	eventually(x.t, "nothing composed is left", func() error {
		left := x.snapshot()
		return expect(len(left) == 0, fmt.Sprint(left))
	})
}

func (c *cluster) putToken(t *testing.T, namespace, name, token string) {
	t.Helper()
	c.apply(t, rig.SecretManifest("namespace: "+namespace+", name: "+name, map[string]string{"username": "deploy", "password": token}))
}
