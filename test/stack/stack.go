// Package stack runs the systems that this function works with, as processes on
// loopback: Kubernetes, Crossplane, the providers, Argo CD, External Secrets
// and Gitea. Each controller has a service account of its own, with the roles
// that its project ships and those that our docs tell users to add.
//
// There is no kubelet, so what would be a pod is started by Stack.startPod.
package stack

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

// The network is the test's own (see test/isolated), so the ports are fixed.
const (
	// RegistryAddress is where the caller serves the function's package.
	RegistryAddress = "127.0.0.1:5000"

	loopback          = "127.0.0.1"
	apiPort           = "6443"
	apiAddress        = loopback + ":" + apiPort
	etcdAddress       = loopback + ":2379"
	redisAddress      = loopback + ":6379"
	repoServerAddress = loopback + ":8181"
	webhookAddress    = loopback + ":9442"
	functionAddress   = loopback + ":9444"
	templatingAddress = loopback + ":9445"
	autoReadyAddress  = loopback + ":9446"
)

// The namespaces of the controllers.
const (
	CrossplaneNamespace = "crossplane-system"
	ArgoCDNamespace     = "argocd"

	externalSecretsNamespace = "external-secrets"
)

// A Stack is all of the systems, running. They stop with the test that started
// them.
type Stack struct {
	Forge *Gitea
	// Function is this project's server.
	Function *Server
	// ProviderTerraform has a new work directory after each restart, as a pod has.
	ProviderTerraform *Server
	// Kubeconfig is the path of an administrator's kubeconfig.
	Kubeconfig string

	t       *testing.T
	dir     string
	ca      *rig.CA
	certs   string
	api     *apiServer
	servers []*Server
	// readyAt is when every role had been granted.
	readyAt time.Time
}

// Start starts everything. The package is this function's, at RegistryAddress.
func Start(t *testing.T, functionPackage string) *Stack {
	t.Helper()
	rig.RequireIsolation(t)
	s := &Stack{t: t, dir: t.TempDir(), ca: rig.NewCA(t)}
	s.certs = s.ca.WriteDir(t, filepath.Join(s.dir, "certs"))
	t.Cleanup(s.stop)

	s.startKubernetes()
	s.Forge = s.startGitea()
	s.installCrossplane()
	s.installProviders()
	s.installArgoCD()
	s.installExternalSecrets()
	s.startControllerManager()
	s.startRBACManager()
	s.grantProviders()
	s.startCrossplane()
	s.startProviders()
	s.startFunctions(functionPackage)
	s.startArgoCD()
	s.startExternalSecrets()
	return s
}

// command returns a command that inherits nothing from the test's environment
// but its PATH.
func (s *Stack) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(rig.Need(s.t, program), args...)
	cmd.Env = []string{"PATH=" + filepath.Dir(rig.Bin(program)) + ":" + os.Getenv("PATH"), "HOME=" + s.dir}
	return cmd
}

// kubectl runs it as an administrator, with this text as its input.
func (s *Stack) kubectl(input string, args ...string) string {
	s.t.Helper()
	cmd := s.command("kubectl", append([]string{"--kubeconfig", s.Kubeconfig}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	return rig.Must(s.t, cmd)
}

func (s *Stack) cert(name string) string { return filepath.Join(s.certs, name) }
