//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

var compositionRevision = stack.Ref{APIVersion: "apiextensions.crossplane.io/v1", Kind: "CompositionRevision"}

// awaitLatestComposition waits until the XR has a revision with the pipeline
// that its Composition has now.
func (x *xr) awaitLatestComposition() {
	x.Helper()
	composition := x.Get(stack.Ref{APIVersion: compositionRevision.APIVersion, Kind: "Composition", Name: x.name})
	x.eventually("the XR is on its latest Composition", func() error {
		composite := x.composite()
		name := cmp.Or(composite.Text("spec.crossplane.compositionRevisionRef.name"),
			composite.Text("spec.compositionRevisionRef.name"))
		revisions := x.List(compositionRevision, "crossplane.io/composition-name="+x.name)
		if !slices.ContainsFunc(revisions, func(r rig.Object) bool {
			return r.Name() == name && rig.ToJSON(r.Get("spec.pipeline")) == rig.ToJSON(composition.Get("spec.pipeline"))
		}) {
			return fmt.Errorf("it is on %q", name)
		}
		return nil
	})
}

// requestReconcile changes the XR's spec, and waits until Crossplane has reconciled that.
func (x *xr) requestReconcile() {
	x.Helper()
	composite := stack.RefOf(x.composite())
	x.Patch(composite, fmt.Sprintf("spec: {woken: %q}", time.Now().Format(time.RFC3339Nano)))
	generation := x.Get(composite).Get("metadata.generation").GetNumberValue()
	x.Await(composite, "is reconciled", func(o rig.Object) bool {
		return o.Condition("Synced").Get("observedGeneration").GetNumberValue() >= generation
	})
}
