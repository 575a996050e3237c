// Package examples renders every example through the real Crossplane CLI.
package examples

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-git-access/function-git-access/test/rig"
)

var update = flag.Bool("update", false, "rewrite each example's expected.yaml")

func TestGolden(t *testing.T) {
	r := rig.NewRenderer(t)
	for _, dir := range rig.Examples() {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			got, err := r.Render(dir)
			if err != nil {
				t.Fatal(err)
			}
			if *update {
				rig.WriteFile(t, dir, "expected.yaml", got)
			}
			if diff := cmp.Diff(rig.ReadFile(t, dir, "expected.yaml"), got); diff != "" {
				t.Errorf("-want +got (make golden rewrites it):\n%s", diff)
			}
			if !strings.Contains(rig.ReadFile(t, dir, "..", "README.md"), "["+filepath.Base(dir)+"]") {
				t.Error("example/README.md does not list it")
			}
		})
	}
}

func TestOutputFedBackChangesNothing(t *testing.T) {
	r := rig.NewRenderer(t)
	// Crossplane itself drops generateName once it has a name.
	generateName := regexp.MustCompile(`(?m)^  generateName: .*\n`)
	for _, dir := range rig.Examples() {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			first, again := rig.WithoutXR(rig.ReadFile(t, dir, "expected.yaml")), t.TempDir()
			if err := os.CopyFS(again, os.DirFS(dir)); err != nil {
				t.Fatal(err)
			}
			rig.WriteFile(t, again, "observed.yaml", first)
			second, err := r.Render(again)
			if diff := cmp.Diff(generateName.ReplaceAllString(first, ""),
				generateName.ReplaceAllString(rig.WithoutXR(second), "")); err != nil ||
				diff != "" {
				t.Errorf("%v\n%s", err, diff)
			}
		})
	}
}

// Each resource has to pass its CRD, also inside an Object, as does each input.
func TestSchemas(t *testing.T) {
	schemas := rig.CRDs(t) + "," + rig.CoreCRDs(t) + "," + filepath.Join(rig.Root(), "package", "input")
	var all strings.Builder
	add := func(o rig.Object) {
		if o.Struct != nil && !strings.HasPrefix(o.Text("apiVersion"), "example.org/") {
			all.WriteString("---\n" + rig.ToJSON(o.Struct) + "\n")
		}
	}
	for _, dir := range rig.Examples() {
		manifests := rig.ReadFile(t, dir, "expected.yaml") + "---\n" + rig.ReadFile(t, dir, "composition.yaml")
		for _, o := range rig.Objects(t, manifests) {
			// The CLI validates each step's input, and the other function's CRD is not here.
			if steps := o.Items("spec.pipeline"); len(steps) > 1 {
				delete(steps[0].GetFields(), "input")
			}
			add(o)
			add(o.At("spec.forProvider.manifest"))
		}
	}
	all.WriteString("---\n" + rig.ReadFile(t, rig.Root(), "example", "ssh", "provider.yaml"))
	out := rig.Must(
		t,
		exec.Command(rig.Need(t, "crossplane"), "resource", "validate", "--crossplane-image=", "--error-on-missing-schemas",
			"--cache-dir", t.TempDir(), schemas, rig.WriteFile(t, t.TempDir(), "all.yaml", all.String())),
	)
	if !strings.Contains(out, "Kind=Workspace") || !strings.Contains(out, "Kind=GitAccess") ||
		!strings.Contains(out, " 0 failure") {
		t.Error(out)
	}
}

// The README's steps are what users copy, so each is part of an example.
func TestReadmeStepsAreExamples(t *testing.T) {
	flatten := func(yaml string) string {
		return strings.Join(strings.Fields(regexp.MustCompile(`(?m)#.*$`).ReplaceAllString(yaml, "")), " ")
	}
	var compositions string
	for _, dir := range rig.Examples() {
		compositions += flatten(rig.ReadFile(t, dir, "composition.yaml"))
	}
	steps := regexp.MustCompile("(?s)```yaml\n(- step: .*?)```").FindAllStringSubmatch(rig.ReadFile(t, rig.Root(),
		"README.md"), -1)
	for _, step := range steps {
		if !strings.Contains(compositions, flatten(step[1])) {
			t.Errorf("no example has this step:\n%s", step[1])
		}
	}
	if len(steps) == 0 {
		t.Error("the README has no step")
	}
}
