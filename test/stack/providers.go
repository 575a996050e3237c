package stack

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

// Each provider's name is also that of its revision and its service account.
const (
	providerTerraform  = "provider-terraform"
	providerKubernetes = "provider-kubernetes"
	providerOpenTofu   = "provider-opentofu"
)

// OpenTofuBinary returns the path of provider-opentofu, if there is one. It is
// not published as a Go module, so it cannot be built here.
func OpenTofuBinary() string { return os.Getenv("PROVIDER_OPENTOFU") }

// providerCRDs returns the directory with each provider's CRDs.
func (s *Stack) providerCRDs() map[string]string {
	s.t.Helper()
	crdsOf := func(module string) string {
		return filepath.Join(rig.ModuleSource(s.t, "controllers", module), "package", "crds")
	}
	dirs := map[string]string{
		providerTerraform:  crdsOf("github.com/upbound/provider-terraform"),
		providerKubernetes: crdsOf("github.com/crossplane-contrib/provider-kubernetes"),
	}
	if OpenTofuBinary() != "" {
		dirs[providerOpenTofu] = filepath.Join(rig.CRDs(s.t), providerOpenTofu)
	}
	return dirs
}

var providerRevision = Ref{APIVersion: "pkg.crossplane.io/v1", Kind: "ProviderRevision"}

const unpackagedProvider = `apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: %[1]s}
spec: {desiredState: Active, image: "` + RegistryAddress + `/unpackaged/%[1]s:v0", revision: 1}
`

// providerDeployment never runs. It tells the RBAC manager which service
// account is the revision's.
const providerDeployment = `apiVersion: v1
kind: ServiceAccount
metadata: {name: %[1]s, namespace: crossplane-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: %[1]s
  namespace: crossplane-system
  ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: %[1]s, uid: %[2]q}]
spec:
  selector: {matchLabels: {provider: %[1]s}}
  template:
    metadata: {labels: {provider: %[1]s}}
    spec:
      serviceAccountName: %[1]s
      containers: [{name: package-runtime, image: none}]
`

// installProviders leaves what the package manager would: each provider's
// CRDs, and a revision that lists them.
func (s *Stack) installProviders() {
	s.t.Helper()
	cluster := s.Cluster(s.t)
	for name, dir := range s.providerCRDs() {
		var refs []string
		for _, crd := range s.installCRDs(filepath.Join(dir, "*.yaml")) {
			refs = append(refs, "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: "+crd.Name()+"}")
		}
		revision := providerRevision.Named("", name)
		cluster.Apply(fmt.Sprintf(unpackagedProvider, name))
		cluster.merge(revision, "/status", "status: {capabilities: [SafeStart], objectRefs: ["+strings.Join(refs, ",")+"]}")
		cluster.Apply(fmt.Sprintf(providerDeployment, name, cluster.Get(revision).Text("metadata.uid")))
	}
	s.applyFromDocs("example/namespaced/provider-kubernetes.yaml")
}

// grantProviders waits for the RBAC manager to give each provider its role. It
// then pauses the revision, whose package Crossplane would try to pull.
func (s *Stack) grantProviders() {
	s.t.Helper()
	for name := range s.providerCRDs() {
		s.awaitPermission(name, "secrets")
		s.Cluster(s.t).Annotate(providerRevision.Named("", name), "crossplane.io/paused", "true")
	}
}

func (s *Stack) startProviders() {
	s.t.Helper()
	s.ProviderTerraform = s.startTerraformProvider(providerTerraform, providerTerraform, "")
	if binary := OpenTofuBinary(); binary != "" {
		s.startTerraformProvider(providerOpenTofu, binary, loopback+":8080")
	}
	s.startPod(pod{
		name: providerKubernetes, namespace: CrossplaneNamespace, serviceAccount: providerKubernetes,
		address: loopback + ":8081",
		command: func() *exec.Cmd {
			cmd := s.command(providerKubernetes)
			cmd.Env = append(cmd.Env, "TLS_SERVER_CERTS_DIR="+s.certs)
			return cmd
		},
	})
}

// startTerraformProvider runs one with its default flags, and with the git
// configuration of its image. The pod trusts the forge's CA.
func (s *Stack) startTerraformProvider(name, binary, address string) *Server {
	s.t.Helper()
	return s.startPod(pod{
		name: name, namespace: CrossplaneNamespace, serviceAccount: name, address: address,
		command: func() *exec.Cmd {
			workDir := s.t.TempDir()
			// The provider keeps git's credentials below /tmp, under the same path.
			s.t.Cleanup(func() { _ = os.RemoveAll(filepath.Join("/tmp", filepath.Dir(workDir))) })
			cmd := s.command(binary)
			cmd.Env = append(cmd.Env, "HOME="+rig.ProviderHome(s.t), "XP_TF_DIR="+workDir, "CHECKPOINT_DISABLE=1",
				"GIT_SSL_CAINFO="+s.cert("ca.crt"), "GIT_TERMINAL_PROMPT=0", "GIT_CONFIG_NOSYSTEM=1")
			return cmd
		},
	})
}
