//go:build e2e

package e2e

import (
	"archive/tar"
	"compress/gzip"
	"debug/elf"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

const (
	repository = "test/function-git-access"
	packageRef = stack.RegistryAddress + "/" + repository + ":v0.0.1"
)

func publishPackage(t *testing.T) {
	t.Helper()
	rig.RequireIsolation(t)
	rig.Serve(t, exec.Command(rig.Bin("oci"), "registry", stack.RegistryAddress), stack.RegistryAddress)
	rig.Must(t, exec.Command("make", "-C", rig.Root(), "push", "PACKAGE="+packageRef))
}

func TestEndToEnd(t *testing.T) {
	publishPackage(t)
	t.Run("Package", testPackage)
	t.Run("Reproducible", testReproducible)
	t.Run("Dockerfile", testDockerfile)
	t.Run("GoInstall", testGoInstall)
	t.Run("Stack", testStack)
}

func pull(t *testing.T, path string) io.Reader {
	t.Helper()
	response, err := http.Get("http://" + stack.RegistryAddress + "/v2/" + repository + "/" + path)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("cannot pull %s: %v, %v", path, response, err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

func pullJSON(t *testing.T, path string) rig.Object {
	t.Helper()
	content, err := io.ReadAll(pull(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return rig.Objects(t, string(content))[0]
}

// extract writes an image's binary into an otherwise empty directory.
func extract(t *testing.T, manifest rig.Object) (root string) {
	t.Helper()
	root = t.TempDir()
	for _, layer := range manifest.Items("layers") {
		unzipped, err := gzip.NewReader(pull(t, "blobs/"+layer.Text("digest")))
		if err != nil {
			t.Fatal(err)
		}
		files := tar.NewReader(unzipped)
		if header, err := files.Next(); err == nil && header.Name == "function-git-access" {
			content, err := io.ReadAll(files)
			if err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(root, header.Name), content, header.FileInfo().Mode()); err != nil {
				t.Fatal(err)
			}
		}
	}
	return root
}

func testPackage(t *testing.T) {
	machines := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}
	for _, entry := range pullJSON(t, "manifests/v0.0.1").Items("manifests") {
		arch, manifest := entry.Text("platform.architecture"), pullJSON(t, "manifests/"+entry.Text("digest"))
		if user := pullJSON(t, "blobs/"+manifest.Text("config.digest")).Text("config.User"); user != "2000:2000" {
			t.Errorf("%s runs as %q", arch, user)
		}
		root := extract(t, manifest)
		binary, err := elf.Open(filepath.Join(root, "function-git-access"))
		if err != nil || binary.Machine != machines[arch] {
			t.Fatalf("%s has no binary of its own: %v", arch, err)
		}
		_ = binary.Close()
		if delete(machines, arch); arch == runtime.GOARCH {
			servesRender(t, root)
		}
	}
	if len(machines) > 0 {
		t.Errorf("the index lacks %v", machines)
	}
}

// servesRender runs a root file system's binary as a pod would.
func servesRender(t *testing.T, root string) {
	t.Helper()
	requireRoot(t)
	if err := os.Chmod(root, 0o755); err != nil {
		t.Fatal(err)
	}
	address := rig.FreeAddress()
	cmd := rig.FunctionCommand("/function-git-access", address)
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{
		Chroot:     root,
		Credential: &syscall.Credential{Uid: 2000, Gid: 2000},
	}
	rig.Serve(t, cmd, address)
	rendersAsExpected(t, rig.Renderer{rig.GitAccess: address}, filepath.Join(rig.Root(), "example", "basic"))
}

func requireRoot(t *testing.T) {
	t.Helper()
	// An unprivileged user's namespace maps one ID only.
	if fields := strings.Fields(rig.ReadFile(t, "/proc/self/uid_map")); os.Geteuid() != 0 || fields[len(fields)-1] == "1" {
		rig.Skip(t, "root")
	}
}

func rendersAsExpected(t *testing.T, r rig.Renderer, dir string) {
	t.Helper()
	if got, err := r.Render(dir); err != nil || got != rig.ReadFile(t, dir, "expected.yaml") {
		t.Errorf("%s does not render as expected: %v\n%s", dir, err, got)
	}
}

func testReproducible(t *testing.T) {
	again, name := t.TempDir(), "function-git-access-amd64.xpkg"
	rig.Must(t, exec.Command("make", "-C", rig.Root(), "xpkg", "ARCHES=amd64", "DIST="+again))
	if rig.ReadFile(t, again, name) != rig.ReadFile(t, rig.Root(), "dist", name) {
		t.Error("a second build differs")
	}
}
