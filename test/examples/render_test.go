package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// copyOf returns a copy of an example, with each pair of texts replaced in one of its files.
func copyOf(t *testing.T, example, file string, replacements ...string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(rig.Root(), "example", example))); err != nil {
		t.Fatal(err)
	}
	rig.WriteFile(t, dir, file, strings.NewReplacer(replacements...).Replace(rig.ReadFile(t, dir, file)))
	return dir
}

// withoutBuilding keeps make from replacing the programs that other tests are running.
const withoutBuilding = "RENDER="

// makeRender returns what the command prints to standard error.
func makeRender(dir, variable string) (stderr string, err error) {
	var printed strings.Builder
	cmd := exec.Command("make", "-s", "-C", rig.Root(), "render", "EXAMPLE="+dir, withoutBuilding, variable)
	cmd.Stderr = &printed
	err = cmd.Run()
	return printed.String(), err
}

func TestRenderSaysWhatIsHeld(t *testing.T) {
	dir := copyOf(t, "secret", "cluster.yaml", "kind: Secret", "kind: ConfigMap")
	if stderr, err := makeRender(dir, "STRICT=0"); err != nil || !strings.Contains(stderr, "[SourceMissing]") {
		t.Errorf("want a message and success, got %v:\n%s", err, stderr)
	}
	if stderr, err := makeRender(dir, "STRICT=1"); err == nil || !strings.Contains(stderr, "[SourceMissing]") {
		t.Errorf("want a message and failure, got %v:\n%s", err, stderr)
	}
}

func TestRenderPrintsNotes(t *testing.T) {
	dir := copyOf(t, "basic", "composition.yaml", "scopes: [https://gitlab.com/acme/]",
		"scopes: [https://gitlab.com/acne/]")
	if stderr, err := makeRender(dir, "STRICT=1"); err != nil || !strings.Contains(stderr, "[OutOfScope]") {
		t.Errorf("want a note and success, got %v:\n%s", err, stderr)
	}
}

func TestRenderNamesAFunctionThatItLacks(t *testing.T) {
	dir := copyOf(t, "basic", "composition.yaml", "function-auto-ready", "function-kcl")
	if _, err := (rig.Renderer{}).Render(dir); err == nil || !strings.Contains(err.Error(), `"function-kcl"`) {
		t.Errorf("got %v", err)
	}
}

func TestRenderReadsStringData(t *testing.T) {
	dir := copyOf(t, "argocd-repositories", "cluster.yaml")
	var stored strings.Builder
	for _, o := range rig.Objects(t, rig.ReadFile(t, dir, "cluster.yaml")) {
		for key, value := range o.Data() {
			o.SetText("stringData."+key, value)
		}
		delete(o.Fields, "data")
		stored.WriteString("---\n" + rig.ToJSON(o.Struct) + "\n")
	}
	rig.WriteFile(t, dir, "cluster.yaml", stored.String())
	if got, err := (rig.Renderer{}).Render(dir); err != nil || got != rig.ReadFile(t, dir, "expected.yaml") {
		t.Errorf("got %v:\n%s", err, got)
	}
}

func TestEachExampleHasItsFunctionsAndXRD(t *testing.T) {
	for _, dir := range rig.Examples() {
		composition := rig.Objects(t, rig.ReadFile(t, dir, "composition.yaml"))[0]
		installed := map[string]bool{}
		for _, function := range rig.Objects(t, rig.ReadFile(t, dir, "functions.yaml")) {
			installed[function.Name()] = true
		}
		for _, step := range composition.Items("spec.pipeline") {
			if name := step.Text("functionRef.name"); !installed[name] {
				t.Errorf("%s/functions.yaml lacks %s", dir, name)
			}
		}
		xrd := rig.Objects(t, rig.ReadFile(t, dir, "xrd.yaml"))[0]
		if xrd.Text("spec.names.kind") != composition.Text("spec.compositeTypeRef.kind") {
			t.Errorf("%s/xrd.yaml defines another kind", dir)
		}
	}
}

// The CLI gets the example's own files. This one needs no other function, and so no Docker.
func TestTheUsualRender(t *testing.T) {
	address := rig.FreeAddress()
	rig.Serve(t, rig.FunctionCommand(rig.Need(t, "function-git-access"), address), address)
	cmd := exec.Command(rig.Need(t, "crossplane"), "render", "xr.yaml", "composition.yaml", "functions.yaml",
		"--xrd", "xrd.yaml", "--required-resources", "cluster.yaml", "--crossplane-binary", rig.Bin("crossplane-core"),
		"--function-annotations", "render.crossplane.io/runtime-development-target="+address)
	cmd.Dir = filepath.Join(rig.Root(), "example", "shared-config")
	if got := rig.Must(t, cmd); got != rig.ReadFile(t, cmd.Dir, "expected.yaml") {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheRecipeForCI(t *testing.T) {
	forge := rig.NewForge(t)
	for _, name := range []string{"acme/network.git", "acme/apps"} {
		forge.AddRepository(name, rig.Login{Username: "x-access-token", Password: "right"}, map[string]string{"main.tf": ""})
	}
	dir := copyOf(t, "basic", "composition.yaml", "https://gitlab.com", forge.URL)
	rig.WriteFile(t, dir, "cluster.yaml",
		"{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, spec: {configuration: ''}}")

	_, recipe, _ := strings.Cut(rig.ReadFile(t, rig.Root(), "docs", "testing.md"), "## In CI")
	script := strings.NewReplacer(
		"$PWD/compositions/platform", dir, "$PWD/function-git-access", rig.Root(),
		" render ", " render "+withoutBuilding+" ", " verify ", " verify --ca-file "+forge.CAFile+" ",
	).Replace(regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(recipe)[1])
	for token, passes := range map[string]bool{"right": true, "wrong": false} {
		cmd := exec.Command("bash", "-c", script)
		cmd.Env = append(os.Environ(), "GIT_TOKEN="+token)
		if printed, err := cmd.CombinedOutput(); (err == nil) != passes || !strings.Contains(string(printed), "network") {
			t.Errorf("with the %s token: %v\n%s", token, err, printed)
		}
	}
}
