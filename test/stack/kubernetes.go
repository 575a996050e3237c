package stack

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/function-git-access/function-git-access/test/rig"
)

const kubeconfig = `apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "https://%s", certificate-authority: %q}}]
users: [{name: test, user: {client-certificate: %q, client-key: %q}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
`

func (s *Stack) startKubernetes() {
	s.t.Helper()
	s.Kubeconfig = rig.WriteFile(s.t, s.dir, ".kube/config",
		fmt.Sprintf(kubeconfig, apiAddress, s.cert("ca.crt"), s.cert("tls.crt"), s.cert("tls.key")))
	s.serve("etcd", etcdAddress, func() *exec.Cmd {
		return s.command("etcd", "--data-dir", filepath.Join(s.dir, "etcd"), "--unsafe-no-fsync",
			"--listen-client-urls", "http://"+etcdAddress, "--advertise-client-urls", "http://"+etcdAddress)
	})
	s.serve("kube-apiserver", apiAddress, func() *exec.Cmd {
		return s.command("kube-apiserver", "--etcd-servers", "http://"+etcdAddress,
			"--bind-address", loopback, "--advertise-address", loopback, "--endpoint-reconciler-type", "none",
			"--service-cluster-ip-range", "10.0.0.0/24", "--authorization-mode", "RBAC",
			"--tls-cert-file", s.cert("tls.crt"), "--tls-private-key-file", s.cert("tls.key"),
			"--client-ca-file", s.cert("ca.crt"), "--service-account-issuer", "https://"+apiAddress,
			"--service-account-key-file", s.cert("tls.crt"), "--service-account-signing-key-file", s.cert("tls.key"),
			"--audit-policy-file", rig.WriteFile(s.t, s.dir, "audit-policy.yaml", auditPolicy),
			"--audit-log-path", s.auditLog(), "--audit-log-maxsize", "4096")
	})
	s.api = newAPIServer(s.ca.Client(s.t))
	Eventually(s.t, "the API server is ready", s.api.ready)
	for _, namespace := range []string{CrossplaneNamespace, ArgoCDNamespace, externalSecretsNamespace} {
		s.Cluster(s.t).CreateNamespace(namespace)
	}
}

// startControllerManager runs the parts of Kubernetes that deletion and
// Crossplane's aggregated roles depend on.
func (s *Stack) startControllerManager() {
	s.t.Helper()
	s.serve("kube-controller-manager", "", func() *exec.Cmd {
		return s.command("kube-controller-manager", "--kubeconfig", s.Kubeconfig, "--leader-elect=false",
			"--secure-port", "0", "--controllers", "garbagecollector,namespace,clusterrole-aggregation")
	})
}

// installCRDs applies the CRDs in the files that match a pattern, and returns them.
func (s *Stack) installCRDs(pattern string) []rig.Object {
	s.t.Helper()
	files, _ := filepath.Glob(pattern)
	var crds []rig.Object
	for _, file := range files {
		crds = append(crds, rig.Objects(s.t, rig.ReadFile(s.t, file))...)
	}
	if len(crds) == 0 {
		s.t.Fatalf("no CRD matches %s", pattern)
	}
	for _, crd := range crds {
		// With no Services, the API server cannot reach a conversion webhook.
		delete(crd.At("spec").GetFields(), "conversion")
		s.Cluster(s.t).Apply(rig.ToJSON(crd.Struct))
	}
	return crds
}

// installChart applies the service accounts and roles of a Helm chart.
func (s *Stack) installChart(release, namespace, chart string, flags ...string) {
	s.t.Helper()
	args := append([]string{"template", release, chart, "--namespace", namespace}, flags...)
	for _, o := range rig.Objects(s.t, rig.Must(s.t, s.command("helm", args...))) {
		if o.Text("kind") == "ServiceAccount" || o.Text("apiVersion") == "rbac.authorization.k8s.io/v1" {
			s.Cluster(s.t).Apply(rig.ToJSON(o.Struct))
		}
	}
}

// applyFromDocs applies a file that the docs tell users to apply.
func (s *Stack) applyFromDocs(path string) {
	s.t.Helper()
	s.Cluster(s.t).Apply(rig.ReadFile(s.t, rig.Root(), path))
}
