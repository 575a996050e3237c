//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

const modulePath = "github.com/function-git-access/function-git-access"

func goEnv(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSpace(rig.Must(t, exec.Command("go", "env", name)))
}

// testDockerfile builds with no registry: the Go image is made from this
// machine's Go, and its caches are mounted in.
func testDockerfile(t *testing.T) {
	requireRoot(t)
	storage := t.TempDir()
	buildah := func(args ...string) string {
		t.Helper()
		cmd := exec.Command(rig.Need(t, "buildah"),
			append([]string{"--storage-driver", "vfs", "--root", storage + "/root", "--runroot", storage + "/run"}, args...)...)
		cmd.Env = append(os.Environ(), "BUILDAH_ISOLATION=chroot")
		return strings.TrimSpace(rig.Must(t, cmd))
	}
	base := buildah("from", "scratch")
	buildah("copy", base, goEnv(t, "GOROOT"), "/usr/local/go")
	buildah("config", "--env", "PATH=/usr/local/go/bin", "--env", "GOMODCACHE=/modules", "--env", "GOCACHE=/cache",
		"--env", "GOTMPDIR=/cache", base)
	buildah("commit", "--rm", base, "localhost/go")
	buildah(
		"build",
		"--pull-never",
		"--tag",
		"localhost/function",
		"--build-arg",
		"GO_IMAGE=localhost/go",
		"--build-arg",
		"VERSION=v0.0.1",
		"--volume",
		goEnv(t, "GOMODCACHE")+":/modules",
		"--volume",
		goEnv(t, "GOCACHE")+":/cache",
		rig.Root(),
	)

	config := rig.Objects(t, buildah("inspect", "localhost/function"))[0].At("OCIv1.config")
	if config.Text("User") != "2000:2000" || config.Text("Entrypoint[0]") != "/function-git-access" {
		t.Errorf("the image's config is %s", rig.ToJSON(config.Struct))
	}
	root := buildah("mount", buildah("from", "--pull-never", "localhost/function"))
	if version := rig.Must(t,
		exec.Command(filepath.Join(root, "function-git-access"), "--version")); !strings.Contains(version, " v0.0.1 ") {
		t.Errorf("the version is %q", version)
	}
	servesRender(t, root)
}

// testGoInstall installs a tag of a copy of the checkout, with git sent there
// in place of the forge.
func testGoInstall(t *testing.T) {
	origin, bin := t.TempDir(), t.TempDir()
	git := func(args ...string) {
		t.Helper()
		rig.Must(t, exec.Command("git",
			append([]string{"-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...))
	}
	git("init", "--bare")
	git("--work-tree", rig.Root(), "add", "--all")
	git("--work-tree", rig.Root(), "commit", "--message", "copy")
	git("tag", "v0.0.1")
	cmd := exec.Command("go", "install", modulePath+"/fn/cmd/function-git-access@v0.0.1")
	// A module cache of its own keeps the made-up version out of the real one.
	cmd.Dir, cmd.Env = bin, append(
		os.Environ(),
		"GOBIN="+bin,
		"GOMODCACHE="+t.TempDir(),
		"GOFLAGS=-modcacherw -trimpath",
		"GOPROXY=file://"+goEnv(t, "GOMODCACHE")+"/cache/download",
		"GOPRIVATE="+modulePath,
		"GOSUMDB=off",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+origin+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+modulePath,
		"GIT_ALLOW_PROTOCOL=file",
	)
	rig.Must(t, cmd)
	if version := rig.Must(t,
		exec.Command(filepath.Join(bin, "function-git-access"), "--version")); !strings.Contains(version, " v0.0.1 ") {
		t.Errorf("the version is %q", version)
	}
}
