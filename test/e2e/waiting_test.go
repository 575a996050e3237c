//go:build e2e

package e2e

import (
	"fmt"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// statusStep makes function-go-templating set the XR, which drops what earlier steps said of its readiness.
const statusStep = `  - step: status
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline: {template: "{apiVersion: example.org/v1, kind: Platform, status: {note: written}}"}
`

func heldBackBeforeALaterStep(s *story) {
	network := s.newModule()
	x := s.newXR(clusterXR)
	x.laterSteps = statusStep
	x.compose(`
credentials:
- name: git
  scopes: ["${scope}"]
  from: {secret: {namespace: "${name}", name: git}}
`+declaredConfig, s.workspace(clusterScoped, network.repository.URL))
	x.apply("")
	x.await("GitAccessReady", "False", "[SourceMissing]")
	x.awaitReconciles(2)
	if o := s.Get(x.ref); o.Text("status.note") != "written" || o.Condition("Ready").Text("status") != "False" {
		s.Errorf("want the later step's status and an XR that is not Ready, got %s", rig.ToJSON(o.At("status").Struct))
	}

	s.putToken(s.name, "git")
	x.resource("network")
	x.awaitReady()
	if left := x.composed("ConfigMap"); len(left) > 0 {
		s.Errorf("%s is still there", stack.RefOf(left[0]))
	}
	x.deleteCleanly(network)
}

func failingStore(s *story) {
	s.putInStore(s.name, "git")
	x := s.newXR(clusterXR)
	x.compose(storedCredential + `
argocd:
  repositories: [{url: "${scope}apps.git"}]
`)
	x.apply("")
	x.awaitToken(1)
	x.await("GitAccessReady", "True", "")

	s.putInStore(s.name, "another-key")
	x.await("GitAccessReady", "False", "[NotSynced]")
	x.awaitToken(1)

	s.putInStore(s.name, "git")
	x.await("GitAccessReady", "True", "")
	x.deleteCleanly()
}

// missingKind takes Argo CD's CRD away for a while.
func missingKind(s *story) {
	ref := stack.Ref{
		APIVersion: "apiextensions.k8s.io/v1",
		Kind:       "CustomResourceDefinition",
		Name:       "applications.argoproj.io",
	}
	crd := fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q}, "spec": %s}`,
		ref.APIVersion, ref.Kind, ref.Name, rig.ToJSON(s.Get(ref).At("spec").Struct))
	s.Delete(ref, stack.Background)
	s.AwaitGone(ref)

	x := s.newXR(clusterXR)
	x.compose(stepCredential + `argocd: {bootstrap: {name: "${name}", url: "${scope}apps.git", syncPolicy: {}}}`)
	x.apply("")
	x.await("GitAccessReady", "False", "the CRD "+ref.Name+" [KindMissing]")
	x.awaitReconciles(2)
	x.await("Synced", "True", "")
	x.await("Ready", "False", "")

	s.Apply(crd)
	x.resource("gitaccess-app-")
	x.awaitReady()
	x.deleteCleanly()
}

// fiveWorkspaces: every composed object costs the control plane, and too many
// events open Crossplane's circuit breaker, which delays a rotation.
func fiveWorkspaces(s *story) {
	const count = 5
	network := s.newModule()
	var workspaces []string
	for i := range count {
		spec := fmt.Sprintf("forProvider: {source: Remote, module: %q}", network.repository.URL)
		workspaces = append(workspaces, s.workspaceWith(clusterScoped, fmt.Sprint("w", i), spec))
	}
	s.putToken(s.name, "git")
	x := s.newXR(clusterXR)
	x.compose(
		`credentials: [{name: git, scopes: ["${scope}"], from: {secret: {namespace: "${name}", name: git}}}]`+"\n"+
			declaredConfig,
		workspaces...)
	x.apply("")
	x.awaitReady()
	if got := len(x.composed("Usage", "ClusterUsage")); got != count+1 {
		s.Errorf("want a Usage for each Workspace and one for the Secret, got %d", got)
	}

	s.rotateToken()
	started := time.Now()
	s.putToken(s.name, "git")
	x.awaitToken(1)
	s.Logf("The rotation took %s. Responsive is %s.", time.Since(started),
		s.Get(x.ref).Condition("Responsive").Text("status"))
	x.deleteCleanly()
}
