package stack

import (
	"fmt"
	"net"
	"os/exec"

	"github.com/function-git-access/function-git-access/test/rig"
)

var functionRevision = Ref{APIVersion: "pkg.crossplane.io/v1", Kind: "FunctionRevision"}

// unpackagedFunction is paused, so that the package manager pulls nothing.
const unpackagedFunction = `apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: %[1]s
  labels: {pkg.crossplane.io/package: %[1]s}
  annotations: {crossplane.io/paused: "true"}
spec: {desiredState: Active, image: "` + RegistryAddress + `/unpackaged/%[1]s:v0", revision: 1}
`

func (s *Stack) startFunctions(functionPackage string) {
	s.t.Helper()
	s.startUnpackagedFunction("function-go-templating", templatingAddress)
	s.startUnpackagedFunction("function-auto-ready", autoReadyAddress)
	s.Function = s.serve("function-git-access", functionAddress, func() *exec.Cmd {
		return s.command("function-git-access-server", "--debug", "--ttl=15s",
			"--address", functionAddress, "--metrics-address=", "--tls-certs-dir", s.certs)
	})
	s.installPackage(functionPackage)
}

func (s *Stack) startUnpackagedFunction(name, address string) {
	s.t.Helper()
	s.serve(name, address, func() *exec.Cmd { return s.command(name, "--address", address, "--tls-certs-dir", s.certs) })
	cluster := s.Cluster(s.t)
	cluster.Apply(fmt.Sprintf(unpackagedFunction, name))
	cluster.merge(functionRevision.Named("", name), "/status",
		fmt.Sprintf("status: {capabilities: [composition], endpoint: %q}", address))
}

// installPackage has the real package manager install this function's package.
// With no kubelet, the revision is then told where the function already runs.
func (s *Stack) installPackage(functionPackage string) {
	s.t.Helper()
	cluster := s.Cluster(s.t)
	function := Ref{APIVersion: "pkg.crossplane.io/v1", Kind: "Function", Name: "function-git-access"}
	cluster.Apply(fmt.Sprintf("{apiVersion: %s, kind: Function, metadata: {name: %s}, spec: {package: %q}}",
		function.APIVersion, function.Name, functionPackage))
	installed := cluster.Await(function, "has a revision", func(o rig.Object) bool {
		return o.Text("status.currentRevision") != ""
	})
	revision := functionRevision.Named("", installed.Text("status.currentRevision"))
	cluster.Await(revision, "exists", func(o rig.Object) bool { return o.Struct != nil })
	s.kubectl("", "create", "secret", "generic", "function-tls", "--namespace", CrossplaneNamespace, "--from-file",
		s.certs)
	cluster.merge(revision, "/status",
		fmt.Sprintf("status: {tlsServerSecretName: function-tls, endpoint: %q}", functionAddress))
	cluster.AwaitCondition(revision, "RevisionHealthy", "True", "")
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}
