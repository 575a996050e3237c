// Package upgrade checks that what a released version left in users' clusters
// survives today's code.
//
// testdata/format-1 has the examples of commit 7199074, and one with long names.
// Each comes with what that
// commit composed for it in composed.yaml. Nothing regenerates those files.
package upgrade

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	frozen = "testdata/format-1"
	// Clusters do not change when this test fails, so neither may the files.
	frozenChecksum = "061d369b4f072514b324e4b495396261e7671b8294cb0eb961ca63e69e2c4f98"
)

func TestFrozenFilesAreUntouched(t *testing.T) {
	sum := sha256.New()
	err := fs.WalkDir(os.DirFS(frozen), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = fmt.Fprintf(sum, "%s\x00%s\x00", path, rig.ReadFile(t, frozen, path))
		}
		return err
	})
	if got := fmt.Sprintf("%x", sum.Sum(nil)); err != nil || got != frozenChecksum {
		t.Errorf("%s has the checksum %s (%v); restore it from git, and migrate in the code", frozen, got, err)
	}
}

func forEachFrozenExample(t *testing.T, test func(t *testing.T, r rig.Renderer, dir string, released resources)) {
	t.Helper()
	r := rig.NewRenderer(t)
	examples, err := os.ReadDir(frozen)
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		t.Run(example.Name(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Join(frozen, example.Name()))); err != nil {
				t.Fatal(err)
			}
			test(t, r, dir, byKey(t, rig.ReadFile(t, dir, "composed.yaml")))
		})
	}
}

func TestUpgradeKeepsWhatIsInTheCluster(t *testing.T) {
	// The function lets go of a resource over several reconciles.
	const reconciles = 4
	forEachFrozenExample(t, func(t *testing.T, r rig.Renderer, dir string, released resources) {
		rendered := rig.ReadFile(t, dir, "composed.yaml")
		for i := range reconciles {
			rig.WriteFile(t, dir, "observed.yaml", rig.WithoutXR(rendered))
			var err error
			if rendered, err = r.Render(dir); err != nil {
				t.Fatal(err)
			}
			for _, loss := range losses(released, byKey(t, rendered)) {
				t.Errorf("reconcile %d: %s", i+1, loss)
			}
		}
	})
}

// Crossplane pins the name of what it observes, which hides a change to the
// scheme. An XR that is restored from git has no such help.
func TestRestoredXRGetsTheSameNames(t *testing.T) {
	forEachFrozenExample(t, func(t *testing.T, r rig.Renderer, dir string, released resources) {
		rendered, err := r.Render(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, loss := range losses(released, byKey(t, rendered)) {
			t.Error(loss)
		}
	})
}

func TestEachKindOfLossIsSeen(t *testing.T) {
	for name, tc := range map[string]struct{ example, from, to, want string }{
		"Renamed":      {"basic", "\n  name: demo-apps-", "\n  name: other-apps-", "metadata.name"},
		"Rekeyed":      {"basic", "name: gitaccess-config-", "name: gitaccess-other-", "is gone"},
		"OtherBackend": {"namespaced", "-state", "-other", "spec.configuration"},
		"OtherConfig": {
			"basic", "providerConfigRef:\n    name: demo", "providerConfigRef:\n    name: x", "providerConfigRef",
		},
		"OtherFile":      {"basic", "\n      name: demo-gitlab", "\n      name: other", "spec.credentials"},
		"OtherDataKey":   {"two-tokens", "\n  GIT_ACCESS_PASSWORD_", "\n  OTHER_", "the key GIT_ACCESS_PASSWORD_"},
		"OtherVariable":  {"two-tokens", "name: GIT_ACCESS_PASSWORD_", "name: OTHER_", "spec.forProvider.env"},
		"OtherLabel":     {"basic", "provider-config: demo", "provider-config: other", "metadata.labels"},
		"RenamedFarAway": {"other-cluster", "\n        name: demo-", "\n        name: other-", "manifest.metadata.name"},
	} {
		t.Run(name, func(t *testing.T) {
			released := rig.ReadFile(t, frozen, tc.example, "composed.yaml")
			got := losses(byKey(t, released), byKey(t, strings.ReplaceAll(released, tc.from, tc.to)))
			if !strings.Contains(strings.Join(got, "\n"), tc.want) {
				t.Errorf("want a loss with %q, got %q", tc.want, got)
			}
		})
	}
}
