//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// The kinds of testdata/xrds.yaml.
var (
	clusterXR    = stack.Ref{APIVersion: "example.org/v1", Kind: "Platform"}
	namespacedXR = stack.Ref{APIVersion: "example.org/v1", Kind: "Stack"}
	claim        = stack.Ref{APIVersion: "example.org/v1", Kind: "Legacy"}
)

// An xr is a story's XR or claim.
type xr struct {
	*story
	ref stack.Ref
	// seen has all that it was ever seen to compose.
	seen map[stack.Ref]bool
	// laterSteps come after this function.
	laterSteps string
}

// newXR returns an XR that does not exist yet.
func (s *story) newXR(kind stack.Ref) *xr {
	x := &xr{story: s, ref: kind.Named(s.name, s.name), seen: map[stack.Ref]bool{}}
	if kind == clusterXR {
		x.ref.Namespace = ""
	}
	return x
}

const (
	compositionStart = `
apiVersion: apiextensions.crossplane.io/v1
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
`
	gitAccessStep = `  - step: git-access
    functionRef: {name: function-git-access}
    credentials:
    - {name: git, source: Secret, secretRef: {namespace: crossplane-system, name: %s}}
    input: %s
`
	readinessStep = `  - step: readiness
    functionRef: {name: function-auto-ready}
`
	inputHeader = "apiVersion: gitaccess.fn.crossplane.io/v1alpha1\nkind: GitAccess\n"
)

// compose sets the pipeline: a step with these resources, this function with
// this input, and a step that follows their readiness.
func (x *xr) compose(input string, resources ...string) {
	x.Helper()
	x.composeWithWholeInput(inputHeader+x.fill(input), resources...)
}

// composeWithWholeInput is compose for an input that has its apiVersion and kind.
func (x *xr) composeWithWholeInput(input string, resources ...string) {
	x.Helper()
	x.putStepCredential()
	x.applyComposition(resources, fmt.Sprintf(gitAccessStep, x.name, rig.ToJSON(rig.Objects(x.T, input)[0].Struct)))
}

// composeWithoutStep sets a pipeline that lacks this function.
func (x *xr) composeWithoutStep(resources ...string) {
	x.Helper()
	x.applyComposition(resources, "")
}

func (x *xr) applyComposition(resources []string, step string) {
	x.Helper()
	kind := x.ref.Kind
	if kind == claim.Kind {
		kind = "XLegacy"
	}
	template := "---\n" + strings.Join(resources, "\n---\n")
	x.Apply(fmt.Sprintf(compositionStart, x.name, kind, template) + step + x.laterSteps + readinessStep)
}

// apply creates or changes the XR. The spec is the inside of a flow mapping.
func (x *xr) apply(spec string) {
	x.Helper()
	composition := "compositionRef: {name: " + x.name + "}"
	if x.ref.Kind != claim.Kind {
		composition = "crossplane: {" + composition + "}"
	}
	x.Apply(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %q}, spec: {%s, %s}}",
		x.ref.APIVersion, x.ref.Kind, x.ref.Name, x.ref.Namespace, composition, x.fill(spec)))
}

func (x *xr) await(conditionType, status, message string) {
	x.Helper()
	x.AwaitCondition(x.ref, conditionType, status, message)
}

// composite returns the XR itself, or the XR of a claim.
func (x *xr) composite() rig.Object {
	x.Helper()
	o := x.Get(x.ref)
	if bound := o.At("spec.resourceRef"); bound.Struct != nil {
		return x.Get(stack.Ref{APIVersion: bound.Text("apiVersion"), Kind: bound.Text("kind"), Name: bound.Text("name")})
	}
	return o
}

// composed returns what the XR composes now, of any of these kinds or else of all.
func (x *xr) composed(kinds ...string) []rig.Object {
	x.Helper()
	var objects []rig.Object
	composite := x.composite()
	refs := slices.Concat(composite.Items("spec.crossplane.resourceRefs"), composite.Items("spec.resourceRefs"))
	for _, r := range refs {
		namespace := cmp.Or(r.Text("namespace"), composite.Text("metadata.namespace"))
		ref := stack.Ref{APIVersion: r.Text("apiVersion"), Kind: r.Text("kind"), Namespace: namespace, Name: r.Text("name")}
		x.seen[ref] = true
		if len(kinds) > 0 && !slices.Contains(kinds, ref.Kind) {
			continue
		}
		if o := x.Get(ref); o.Struct != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// resource waits for the composed resource whose key starts so.
func (x *xr) resource(key string) stack.Ref {
	x.Helper()
	var found stack.Ref
	x.eventually("the XR composes "+key, func() error {
		for _, o := range x.composed() {
			if strings.HasPrefix(o.Key(), key) {
				found = stack.RefOf(o)
				return nil
			}
		}
		return fmt.Errorf("its status is %s", rig.ToJSON(x.Get(x.ref).At("status").Struct))
	})
	return found
}

// awaitReady waits until the XR is Ready on its latest Composition, and every
// Usage protects.
func (x *xr) awaitReady() {
	x.Helper()
	x.awaitReconciles(1)
	x.await("Synced", "True", "")
	x.await("Ready", "True", "")
	for _, usage := range x.composed("Usage", "ClusterUsage") {
		x.Await(stack.RefOf(usage), "is Ready or gone", func(o rig.Object) bool {
			return o.Struct == nil || o.Condition("Ready").Text("status") == "True"
		})
	}
}

// awaitReconciles waits until Crossplane has run the latest Composition this
// many more times.
func (x *xr) awaitReconciles(times int) {
	x.Helper()
	x.awaitLatestComposition()
	for range times {
		x.requestReconcile()
	}
}

// awaitToken waits until this many of the composed Secrets have the story's token.
func (x *xr) awaitToken(secrets int) {
	x.Helper()
	x.eventually(fmt.Sprint(secrets, " Secrets have the token"), func() error {
		found := 0
		for _, o := range x.composed("Secret") {
			if strings.Contains(fmt.Sprint(o.Data()), x.token.Value) {
				found++
			}
		}
		if found != secrets {
			return fmt.Errorf("%d have it", found)
		}
		return nil
	})
}

// These say what counts as a change to a resource.
var (
	anyWrite = []string{"metadata.uid", "metadata.generation", "data"}
	// Applying an observed spec takes over its defaults, which counts as a generation.
	anyContent = []string{"metadata.uid", "metadata.labels", "spec", "data"}
)

func (x *xr) snapshot(fields []string) map[stack.Ref]string {
	x.Helper()
	snapshot := map[stack.Ref]string{}
	for _, o := range x.composed() {
		for _, field := range fields {
			if value := o.Get(field); value != nil {
				snapshot[stack.RefOf(o)] += rig.ToJSON(value)
			}
		}
	}
	return snapshot
}

// wantUnchangedBy checks that nothing composed is changed or deleted.
func (x *xr) wantUnchangedBy(fields []string, action func()) {
	x.Helper()
	before := x.snapshot(fields)
	action()
	x.awaitReconciles(3)
	if after := x.snapshot(fields); len(before) == 0 || !maps.Equal(before, after) {
		x.Errorf("the composed resources went from\n%v\nto\n%v", before, after)
	}
}

// delete starts the XR's deletion, after a last look for leaks.
func (x *xr) delete(order stack.Propagation) {
	x.Helper()
	for _, o := range append(x.composed(), x.Get(x.ref)) {
		if o.Text("kind") == "Secret" {
			delete(o.GetFields(), "data")
		}
		wantNoToken(x.T, x.stack, stack.RefOf(o).String(), rig.ToJSON(o.Struct))
	}
	x.Delete(x.ref, order)
}

// awaitAllGone waits until neither the XR nor anything that it composed is left.
func (x *xr) awaitAllGone() {
	x.Helper()
	for ref := range x.seen {
		x.AwaitGone(ref)
	}
	x.AwaitGone(x.ref)
}

// deleteCleanly ends a story: nothing is left, and each module was created
// once and destroyed once.
func (x *xr) deleteCleanly(modules ...*module) {
	x.Helper()
	x.delete(stack.Background)
	x.awaitAllGone()
	for _, m := range modules {
		m.wantJournal("created destroyed")
	}
}
