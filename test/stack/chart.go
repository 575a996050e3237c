package stack

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// PushChart puts version 1.0.0 of a chart with one ConfigMap into a folder of the forge's OCI registry.
func (s *Stack) PushChart(t *testing.T, token Token, folder, name string) {
	t.Helper()
	dir := t.TempDir()
	rig.WriteFile(t, dir, "chart/Chart.yaml", "{apiVersion: v2, name: "+name+", version: 1.0.0}")
	rig.WriteFile(t, dir, "chart/templates/map.yaml",
		"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n")
	helm := func(input string, args ...string) {
		cmd := s.command("helm", args...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
		cmd.Env = append(cmd.Env, "HOME="+dir, "SSL_CERT_FILE="+s.cert("ca.crt"))
		rig.Must(t, cmd)
	}
	helm("", "package", "chart")
	helm(token.Value, "registry", "login", loopback, "--username", token.account.Name, "--password-stdin")
	helm("", "push", filepath.Join(dir, name+"-1.0.0.tgz"), "oci://"+folder)
}
