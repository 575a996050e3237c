// Package cli tests the built binary's commands.
package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

type outcome struct {
	stdout, stderr string
	code           int
}

func run(t *testing.T, stdin string, env []string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command(rig.Need(t, "function-git-access"), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = strings.NewReader(stdin), &stdout, &stderr, append(
		[]string{"PATH=" + os.Getenv("PATH")},
		env...)
	_ = cmd.Run()
	if rig.Leaks(stdout.String() + stderr.String()) {
		t.Errorf("printed a secret:\n%s%s", stdout.String(), stderr.String())
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestNormalize(t *testing.T) {
	got := run(t, "", nil, "normalize", "--token", "git@github.com:o/r.git", "https://u:"+rig.Marker+"@h.test/r.git",
		"git::https://h.test/r?ref=v1")
	if got.code != 1 || got.stdout != "git::https://github.com/o/r.git?ref=HEAD\ngit::https://h.test/r?ref=v1\n" ||
		!strings.Contains(got.stderr, "switched to HTTPS") || !strings.Contains(got.stderr, "embeds a password") {
		t.Errorf("got %+v", got)
	}
}

func TestUsageErrors(t *testing.T) {
	for want, args := range map[string][]string{
		"--tls-certs-dir":          {"--address=127.0.0.1:0"},
		"is in MiB":                {"--max-recv-message-size=4194304"},
		"the input has no":         {"verify", "-"},
		"no such file":             {"verify", "absent.yaml"},
		"--output must be one of ": {"verify", "--output=xml", "-"},
	} {
		if got := run(t, "", nil, args...); got.code == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: want %q, got %+v", args, want, got)
		}
	}
}

func TestServesByDefaultAndStopsOnSIGTERM(t *testing.T) {
	address := rig.FreeAddress()
	cmd := exec.Command(rig.Need(t, "function-git-access"), "--address="+address, "--metrics-address=")
	cmd.Env = []string{"TLS_SERVER_CERTS_DIR=" + rig.NewCA(t).WriteDir(t, t.TempDir())}
	server := rig.Serve(t, cmd, address)
	if code := server.Stop(); code != 0 || !strings.Contains(server.Log(), `"tls":true`) {
		t.Errorf("exited with %d:\n%s", code, server.Log())
	}
}
