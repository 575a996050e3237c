// Package rig runs the real systems that tests and `make render` need, all on
// loopback.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Root returns the checkout's directory.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Skip skips a test for want of something, unless REQUIRE_TOOLS says that
// this machine should have it.
func Skip(tb testing.TB, missing string) {
	tb.Helper()
	if os.Getenv("REQUIRE_TOOLS") != "" {
		tb.Fatalf("%s is missing, and REQUIRE_TOOLS is set", missing)
	}
	tb.Skipf("%s is missing", missing)
}

// Need returns the path of a program, and skips the test if there is none.
func Need(tb testing.TB, program string) string {
	tb.Helper()
	for _, candidate := range []string{filepath.Join(Root(), "bin", program), program, "/usr/sbin/" + program} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Skip(tb, program)
	return ""
}

// Output runs a command and returns its standard output. An error holds its
// standard error.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, stderr.String())
	}
	return string(out), nil
}

// Must is Output for a command that has to succeed.
func Must(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := Output(cmd)
	if err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return out
}

// WriteFile writes a private file below dir, and returns its path.
func WriteFile(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// ReadFile returns a file that has to exist.
func ReadFile(tb testing.TB, path ...string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

// CRDs returns the directory with other projects' CRDs, one directory for each
// project. They are not kept in this repository.
func CRDs(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv("CRD_DIR")
	if dir == "" {
		Skip(tb, "CRD_DIR, with the providers', Argo CD's and External Secrets' CRDs,")
	}
	return dir
}

// ModuleSource returns the directory of a Go module, at the version that a
// module in test/tools pins.
func ModuleSource(tb testing.TB, pinnedBy, module string) string {
	tb.Helper()
	tools := filepath.Join(Root(), "test", "tools", pinnedBy)
	return FromJSON(tb, Must(tb, exec.Command("go", "mod", "download", "-C", tools, "-json", module))).Text("Dir")
}

// CrossplaneSource returns the directory of the pinned Crossplane.
func CrossplaneSource(tb testing.TB) string {
	tb.Helper()
	return ModuleSource(tb, "crossplane", "github.com/crossplane/crossplane/v2")
}

// CoreCRDs returns the directory with the pinned Crossplane's own CRDs.
func CoreCRDs(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(CrossplaneSource(tb), "cluster", "crds")
}

// RequireIsolation stops a test whose servers listen on every interface,
// unless test/isolated runs it.
func RequireIsolation(tb testing.TB) {
	tb.Helper()
	if os.Getenv("RIG_ISOLATED") == "" {
		tb.Fatal("run this through make, which gives it a network of its own")
	}
}
