//go:build e2e

// Package e2e tests the packaged function on a real control plane, which runs
// as host processes.
package e2e

import (
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

// The network is this test's own, so the ports are fixed.
const (
	etcdAddress       = "127.0.0.1:2379"
	apiAddress        = "127.0.0.1:6443"
	webhookAddress    = "127.0.0.1:9443"
	functionAddress   = "127.0.0.1:9444"
	templatingAddress = "127.0.0.1:9445"
	providerAddress   = "127.0.0.1:8080"
	registryAddress   = "127.0.0.1:5000"

	patience = 4 * time.Minute
)

type cluster struct {
	dir, certs, kubeconfig string
	core, function         *rig.Process
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	crds := rig.CRDs(t)
	c := &cluster{dir: t.TempDir()}
	c.certs = rig.NewCA(t).WriteDir(t, filepath.Join(c.dir, "certs"))
	c.startKubernetes(t)
	c.installCRDs(t, crds)
	c.startCrossplane(t)
	c.installFunctions(t)
	return c
}

func (c *cluster) cert(name string) string { return filepath.Join(c.certs, name) }

func (c *cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.dir, "KUBECONFIG=" + c.kubeconfig}
	return cmd
}

func (c *cluster) startKubernetes(t *testing.T) {
	t.Helper()
	c.kubeconfig = rig.WriteFile(t, c.dir, "kubeconfig", fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "https://%s", certificate-authority: %q}}]
users: [{name: test, user: {client-certificate: %q, client-key: %q}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
`, apiAddress, c.cert("ca.crt"), c.cert("tls.crt"), c.cert("tls.key")))
	rig.Serve(t, c.command(rig.Need(t, "etcd"), "--data-dir", filepath.Join(c.dir, "etcd"),
		"--listen-client-urls", "http://"+etcdAddress, "--advertise-client-urls", "http://"+etcdAddress), etcdAddress)
	rig.Serve(t, c.command(rig.Need(t, "kube-apiserver"), "--etcd-servers", "http://"+etcdAddress,
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--endpoint-reconciler-type", "none",
		"--tls-cert-file", c.cert("tls.crt"), "--tls-private-key-file", c.cert("tls.key"), "--client-ca-file", c.cert("ca.crt"),
		"--service-account-issuer", "https://"+apiAddress, "--service-account-key-file", c.cert("tls.crt"),
		"--service-account-signing-key-file", c.cert("tls.key"), "--service-cluster-ip-range", "10.0.0.0/24"), apiAddress)
	eventually(t, "the API server is ready", func() error { return c.try("get", "--raw", "/readyz") })
	for _, namespace := range []string{"crossplane-system", "argocd", "team-a", "team-b"} {
		c.kubectl(t, "create", "namespace", namespace)
	}
}

func (c *cluster) installCRDs(t *testing.T, dir string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*.yaml"))
	for _, file := range files {
		for _, crd := range rig.Objects(t, rig.ReadFile(t, file)) {
			// No provider runs a conversion webhook here.
			delete(crd.At("spec").GetFields(), "conversion")
			rig.WriteFile(t, c.dir, "crds/"+crd.Name()+".json", rig.ToJSON(crd.Struct))
		}
	}
	c.kubectl(t, "create", "-f", filepath.Join(c.dir, "crds"))
}

func (c *cluster) startCrossplane(t *testing.T) {
	t.Helper()
	crds := rig.CoreCRDs(t)
	// The package manager looks there for pull secrets.
	c.kubectl(t, "create", "serviceaccount", "crossplane", "--namespace", "crossplane-system")
	// It does not wait for its own CRDs, so the first run fails.
	eventually(t, "Crossplane is initialized", func() error {
		_, err := rig.Output(c.command(rig.Bin("crossplane-core"), "core", "init", "--cr-ds-path", crds, "--enable-webhooks=false",
			"--tlsca-secret-name", "root-ca", "--tls-server-secret-name", "tls-server", "--tls-client-secret-name", "tls-client"))
		return err
	})
	c.core = rig.Serve(t, c.command(rig.Bin("crossplane-core"), "core", "start", "--package-runtime=External",
		"--tls-server-certs-dir", c.certs, "--tls-client-certs-dir", c.certs, "--metrics-port", "8090",
		"--xpkg-cache-dir", t.TempDir(), "--xfn-cache-dir", t.TempDir()), webhookAddress)
	c.apply(t, fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: crossplane-no-usages}
webhooks:
- name: nousages.protection.crossplane.io
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: "https://%s/validate-no-usages", caBundle: %s}
  objectSelector: {matchLabels: {crossplane.io/in-use: "true"}}
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [DELETE], resources: ["*"]}]
`, webhookAddress, base64.StdEncoding.EncodeToString([]byte(rig.ReadFile(t, c.cert("ca.crt"))))))
	c.apply(t, rig.ReadFile(t, "testdata", "xrds.yaml"))
	c.kubectl(t, "wait", "xrd", "--all", "--for=condition=Established", "--timeout=2m")
	c.kubectl(t, "wait", "xrd/xlegacies.example.org", "--for=condition=Offered", "--timeout=2m")
	// Started last, its garbage collector knows every kind from the first.
	rig.Serve(t, c.command(rig.Need(t, "kube-controller-manager"), "--kubeconfig", c.kubeconfig,
		"--controllers", "garbagecollector,namespace", "--leader-elect=false", "--secure-port", "0"), "")
}

// installFunctions has the real package manager install the pushed package.
// With no kubelet, the function runs here and its endpoint is set by hand.
func (c *cluster) installFunctions(t *testing.T) {
	t.Helper()
	c.startFunction(t)
	// The provider needs this port, and function-go-templating does without it.
	reserved, err := net.Listen("tcp", providerAddress)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reserved.Close() }()
	rig.Serve(t, c.command(rig.Bin("function-go-templating"), "--address", templatingAddress, "--tls-certs-dir", c.certs), templatingAddress)
	c.apply(t, `apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {name: function-git-access}
spec: {package: `+packageRef+`}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: function-go-templating
  labels: {pkg.crossplane.io/package: function-go-templating}
  annotations: {crossplane.io/paused: "true"}
spec: {desiredState: Active, image: example.org/not-pulled:v0, revision: 1}
`)
	c.setEndpoint(t, "function-go-templating", `"capabilities": ["composition"], "endpoint": "`+templatingAddress+`"`)
	var revision string
	eventually(t, "the package manager has made a revision", func() error {
		status := c.get(t, "functions.pkg.crossplane.io", "function-git-access").At("status")
		revision = status.Text("currentRevision")
		return expect(revision != "", rig.ToJSON(status.Struct))
	})
	eventually(t, "the revision exists", func() error { return c.try("get", "functionrevision", revision) })
	c.kubectl(t, "create", "secret", "generic", "function-tls", "--namespace", "crossplane-system", "--from-file", c.certs)
	c.setEndpoint(t, revision, `"tlsServerSecretName": "function-tls", "endpoint": "`+functionAddress+`"`)
	c.awaitCondition(t, "RevisionHealthy", "True", "", "functionrevision", revision)
}

func (c *cluster) setEndpoint(t *testing.T, revision, status string) {
	t.Helper()
	c.kubectl(t, "patch", "functionrevision", revision, "--subresource=status", "--type=merge", "-p", `{"status": {`+status+`}}`)
}

func (c *cluster) startFunction(t *testing.T) {
	t.Helper()
	c.function = rig.Serve(t, c.command(rig.Bin("function-git-access"), "--debug", "--ttl=10s",
		"--address", functionAddress, "--metrics-address=", "--tls-certs-dir", c.certs), functionAddress)
}

func (c *cluster) try(args ...string) error {
	_, err := rig.Output(c.command("kubectl", args...))
	return err
}

func (c *cluster) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return rig.Must(t, c.command("kubectl", args...))
}

func (c *cluster) apply(t *testing.T, manifests string) {
	t.Helper()
	cmd := c.command("kubectl", "apply", "-f", "-")
	cmd.Stdin = strings.NewReader(manifests)
	rig.Must(t, cmd)
}

// get returns an object or a list, which is empty if there is none.
func (c *cluster) get(t *testing.T, args ...string) rig.Object {
	t.Helper()
	objects := rig.Objects(t, c.kubectl(t, append([]string{"get", "--ignore-not-found", "--output=json"}, args...)...))
	if len(objects) == 0 {
		return rig.Object{}
	}
	return objects[0]
}

// awaitCondition waits for a condition whose message has some text.
func (c *cluster) awaitCondition(t *testing.T, conditionType, status, message string, object ...string) {
	t.Helper()
	eventually(t, fmt.Sprintf("%v has %s=%s with %q", object, conditionType, status, message), func() error {
		o := c.get(t, object...)
		for _, condition := range o.Items("status.conditions") {
			if condition.Text("type") == conditionType && condition.Text("status") == status && strings.Contains(condition.Text("message"), message) {
				return nil
			}
		}
		return fmt.Errorf("its status is %s", rig.ToJSON(o.At("status").Struct))
	})
}

func eventually(t *testing.T, what string, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(1500 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s: %v", what, err)
		}
	}
}

func expect(ok bool, otherwise string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("%s", otherwise)
}
