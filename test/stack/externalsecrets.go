package stack

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

func (s *Stack) installExternalSecrets() {
	s.t.Helper()
	deploy := filepath.Join(rig.ModuleSource(s.t, "controllers", "github.com/external-secrets/external-secrets"), "deploy")
	s.installCRDs(filepath.Join(deploy, "crds", "bundle.yaml"))

	// Helm insists on the chart's one dependency, which is for Bitwarden and is
	// not in the module. So a copy goes without.
	chart := filepath.Join(s.dir, "external-secrets-chart")
	if err := os.CopyFS(chart, os.DirFS(filepath.Join(deploy, "charts", "external-secrets"))); err != nil {
		s.t.Fatal(err)
	}
	description, _, _ := strings.Cut(rig.ReadFile(s.t, chart, "Chart.yaml"), "\ndependencies:")
	rig.WriteFile(s.t, chart, "Chart.yaml", description)
	s.installChart("external-secrets", externalSecretsNamespace, chart)
}

func (s *Stack) startExternalSecrets() {
	s.t.Helper()
	const metricsAddress = loopback + ":8092"
	s.startPod(pod{
		name: "external-secrets", namespace: externalSecretsNamespace, serviceAccount: "external-secrets",
		address: metricsAddress,
		command: func() *exec.Cmd {
			cmd := s.command("external-secrets", "--metrics-addr", metricsAddress)
			cmd.Env = append(cmd.Env, "SSL_CERT_FILE="+s.cert("ca.crt"))
			return cmd
		},
	})
}
