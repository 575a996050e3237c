package stack

import (
	"encoding/base64"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

const crossplaneAccount = "crossplane"

func (s *Stack) installCrossplane() {
	s.t.Helper()
	source := rig.CrossplaneSource(s.t)
	s.installChart("crossplane", CrossplaneNamespace, filepath.Join(source, "cluster", "charts", "crossplane"))
	s.applyFromDocs("example/bootstrap/rbac.yaml")
	// It does not wait for its own CRDs, so the first run fails.
	Eventually(s.t, "Crossplane is initialized", func() error {
		cmd := s.command("crossplane-core", "core", "init", "--cr-ds-path", rig.CoreCRDs(s.t), "--enable-webhooks=false",
			"--tlsca-secret-name", "root-ca", "--tls-server-secret-name", "tls-server",
			"--tls-client-secret-name", "tls-client")
		cmd.Env = append(cmd.Env, "KUBECONFIG="+s.Kubeconfig)
		_, err := rig.Output(cmd)
		return err
	})
}

func (s *Stack) startRBACManager() {
	s.t.Helper()
	s.startPod(pod{
		name: "rbac-manager", namespace: CrossplaneNamespace, serviceAccount: "rbac-manager",
		command: func() *exec.Cmd {
			return s.command("crossplane-core", "rbac", "start",
				"--provider-clusterrole=crossplane:allowed-provider-permissions")
		},
	})
}

// usageWebhook is Crossplane's own, with a URL in place of its Service.
const usageWebhook = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: crossplane-no-usages}
webhooks:
- name: nousages.protection.crossplane.io
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: "https://%s/validate-no-usages", caBundle: %s}
  objectSelector: {matchLabels: {crossplane.io/in-use: "true"}}
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [DELETE], resources: ["*"]}]
`

func (s *Stack) startCrossplane() {
	s.t.Helper()
	s.awaitPermission(crossplaneAccount, "applications.argoproj.io")
	s.awaitPermission(crossplaneAccount, "workspaces.tf.upbound.io")
	s.startPod(pod{
		name: "crossplane", namespace: CrossplaneNamespace, serviceAccount: crossplaneAccount, address: webhookAddress,
		command: func() *exec.Cmd {
			return s.command("crossplane-core", "core", "start", "--package-runtime=External",
				"--tls-server-certs-dir", s.certs, "--tls-client-certs-dir", s.certs,
				"--webhook-port", portOf(webhookAddress), "--metrics-port", "8090", "--health-probe-port", "8091",
				"--xpkg-cache-dir", s.t.TempDir(), "--xfn-cache-dir", s.t.TempDir())
		},
	})
	s.Cluster(s.t).Apply(fmt.Sprintf(usageWebhook, webhookAddress, base64.StdEncoding.EncodeToString([]byte(s.ca.PEM))))
}

// awaitPermission waits until the aggregated roles let an account of Crossplane's
// namespace watch a resource.
func (s *Stack) awaitPermission(account, resource string) {
	s.t.Helper()
	Eventually(s.t, account+" may watch "+resource, func() error {
		_, err := rig.Output(s.command("kubectl", "--kubeconfig", s.Kubeconfig, "auth", "can-i", "watch", resource,
			"--all-namespaces", "--as", "system:serviceaccount:"+CrossplaneNamespace+":"+account))
		return err
	})
}

// InstallXRDs installs XRDs, and returns once every controller can work with
// their kinds. From then on no request may be denied.
func (s *Stack) InstallXRDs(manifests string) {
	s.t.Helper()
	cluster := s.Cluster(s.t)
	cluster.Apply(manifests)
	for _, xrd := range rig.Objects(s.t, manifests) {
		cluster.AwaitCondition(RefOf(xrd), "Established", "True", "")
		if xrd.At("spec.claimNames").Struct != nil {
			cluster.AwaitCondition(RefOf(xrd), "Offered", "True", "")
		}
		s.awaitPermission(crossplaneAccount, xrd.Name())
	}
	s.readyAt = time.Now()
}
