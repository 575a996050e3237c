package stack

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// A Server is one process of the stack.
type Server struct {
	name, address string
	// command is called for each start.
	command func() *exec.Cmd

	mu sync.Mutex
	// runs has a process for each start. The last is the running one.
	runs []*rig.Process
}

// serve starts a server, and waits until it listens unless address is empty.
func (s *Stack) serve(name, address string, command func() *exec.Cmd) *Server {
	s.t.Helper()
	server := &Server{name: name, address: address, command: command}
	server.start(s.t)
	s.servers = append(s.servers, server)
	return server
}

func (s *Server) start(t *testing.T) {
	t.Helper()
	process, err := rig.Start(s.command(), s.address)
	if err != nil {
		t.Fatalf("cannot start %s: %v", s.name, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, process)
}

func (s *Server) stop() (exitCode int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.runs[len(s.runs)-1].Stop()
}

// Restart stops the server and starts it again.
func (s *Server) Restart(t *testing.T) (exitCode int) {
	t.Helper()
	exitCode = s.stop()
	s.start(t)
	return exitCode
}

// Log returns all that the server has printed.
func (s *Server) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var log strings.Builder
	for _, run := range s.runs {
		log.WriteString(run.Log())
	}
	return log.String()
}

// Logs returns each server's log, by the server's name.
func (s *Stack) Logs() map[string]string {
	logs := map[string]string{}
	for _, server := range s.servers {
		logs[server.name] = server.Log()
	}
	return logs
}

// stop ends the servers, and keeps their logs if the test failed.
func (s *Stack) stop() {
	for _, server := range slices.Backward(s.servers) {
		server.stop()
	}
	if !s.t.Failed() {
		return
	}
	dir := filepath.Join(rig.Root(), "dist", "e2e-logs")
	for name, log := range s.Logs() {
		rig.WriteFile(s.t, dir, name+".log", log)
	}
	if audit, err := os.ReadFile(s.auditLog()); err == nil {
		rig.WriteFile(s.t, dir, "audit.log", string(audit))
	}
	s.t.Log("the servers' logs are in " + dir)
}

// A pod is a controller with a service account.
type pod struct {
	name                      string
	namespace, serviceAccount string
	// address is where it listens once it is up, if anywhere.
	address string
	command func() *exec.Cmd
}

// mountServiceAccount gives a process a /run of its own, with the files of $1
// where a pod has them.
const mountServiceAccount = `set -e
mount -t tmpfs tmpfs /run
mkdir -p /run/secrets/kubernetes.io
cp -R "$1" /run/secrets/kubernetes.io/serviceaccount
shift
exec "$@"`

// startPod runs a controller that finds the cluster as it would in a pod. So
// does whatever it starts, such as Terraform with an in-cluster backend.
func (s *Stack) startPod(p pod) *Server {
	s.t.Helper()
	files := filepath.Join(s.dir, "pods", p.name)
	token := s.kubectl("", "create", "token", p.serviceAccount, "--namespace", p.namespace, "--duration=24h")
	rig.WriteFile(s.t, files, "token", strings.TrimSpace(token))
	rig.WriteFile(s.t, files, "namespace", p.namespace)
	rig.WriteFile(s.t, files, "ca.crt", s.ca.PEM)
	return s.serve(p.name, p.address, func() *exec.Cmd {
		inner := p.command()
		wrapper := []string{"--mount", "sh", "-c", mountServiceAccount, "sh", files}
		cmd := s.command("unshare", append(wrapper, inner.Args...)...)
		cmd.Env = slices.Concat(inner.Env,
			[]string{"KUBERNETES_SERVICE_HOST=" + loopback, "KUBERNETES_SERVICE_PORT=" + apiPort})
		return cmd
	})
}
