package stack

import (
	"os/exec"
	"path/filepath"

	"github.com/function-git-access/function-git-access/test/rig"
)

// argoDefaults is what Argo CD's API server, which does not run here, would add.
const argoDefaults = `apiVersion: v1
kind: Secret
metadata: {name: argocd-secret, namespace: argocd}
stringData: {server.secretkey: signs-nothing}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default, namespace: argocd}
spec:
  sourceRepos: ["*"]
  destinations: [{server: "*", namespace: "*"}]
  clusterResourceWhitelist: [{group: "*", kind: "*"}]
`

func (s *Stack) installArgoCD() {
	s.t.Helper()
	manifests := filepath.Join(rig.ModuleSource(s.t, "argocd", "github.com/argoproj/argo-cd/v3"), "manifests")
	s.kubectl("", "apply", "--server-side", "--namespace", ArgoCDNamespace, "-f",
		filepath.Join(manifests, "core-install.yaml"))
	s.Cluster(s.t).Apply(argoDefaults)
}

func (s *Stack) startArgoCD() {
	s.t.Helper()
	dir := filepath.Join(s.dir, "argocd")
	// This directory stands for argocd-tls-certs-cm, which has a file for each host.
	trusted := filepath.Dir(rig.WriteFile(s.t, dir, "tls/"+loopback, s.ca.PEM))
	component := func(name string, args ...string) *exec.Cmd {
		cmd := s.command("argocd", append(args, "--redis", redisAddress)...)
		cmd.Env = append(cmd.Env, "ARGOCD_BINARY_NAME="+name, "ARGOCD_GPG_ENABLED=false", "TMPDIR="+dir,
			// Helm gets no CA from Argo CD when it builds dependencies.
			"SSL_CERT_FILE="+s.cert("ca.crt"),
			"ARGOCD_TLS_DATA_PATH="+trusted, "ARGOCD_ASK_PASS_SOCK="+filepath.Join(dir, "askpass.sock"))
		return cmd
	}
	s.serve("redis", redisAddress, func() *exec.Cmd {
		return s.command("redis-server", "--bind", loopback, "--port", portOf(redisAddress), "--save", "", "--dir", dir)
	})
	// The repo-server never talks to Kubernetes.
	s.serve("argocd-repo-server", repoServerAddress, func() *exec.Cmd {
		return component("argocd-repo-server", "--address", loopback, "--port", portOf(repoServerAddress))
	})
	const controller = "argocd-application-controller"
	s.startPod(pod{
		name: controller, namespace: ArgoCDNamespace, serviceAccount: controller, address: loopback + ":8082",
		command: func() *exec.Cmd { return component(controller, "--repo-server", repoServerAddress) },
	})
}
