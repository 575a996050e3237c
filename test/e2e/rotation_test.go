//go:build e2e

package e2e

import (
	"fmt"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// A rotation takes a Workspace and an Application through a change of token.
type rotation struct {
	// from is the credential's source.
	from string
	// store puts the story's token there.
	store func()
	// siblings are further resources of the earlier step.
	siblings []string
}

func (r rotation) tell(x *xr) {
	network, apps := x.newModule(), x.newManifests()
	r.store()
	x.compose(`
credentials:
- name: git
  scopes: ["${scope}"]
  from: `+r.from+`
terraform:
  providerConfig: {}
argocd: {}
`, append(r.siblings, x.workspace(clusterScoped, network.repository.URL), apps.application("apps"))...)
	x.apply("")
	workspace, application := x.resource("network"), x.resource("apps")
	x.awaitReady()
	apps.awaitSynced(application)

	x.rotateToken()
	r.store()
	x.awaitToken(2)
	network.awaitNewCommitApplied(workspace)
	apps.awaitNewCommitSynced(application)

	x.deleteCleanly(network)
}

func rotateStepCredential(s *story) {
	rotation{from: "{stepCredential: git}", store: s.putStepCredential}.tell(s.newXR(clusterXR))
}

func rotateSecret(s *story) {
	rotation{
		from:  `{secret: {namespace: "${name}", name: git}}`,
		store: func() { s.putToken(s.name, "git") },
	}.tell(s.newXR(clusterXR))
}

func rotateExternalSecret(s *story) {
	rotation{
		from:  `{externalSecret: {storeRef: {kind: ClusterSecretStore, name: "${name}"}, key: git, refreshInterval: 5s}}`,
		store: func() { s.putInStore(s.name, "git") },
	}.tell(s.newXR(clusterXR))
}

// minter returns a Workspace that outputs the token in a file.
func (s *story) minter(key, file string) string {
	code := fmt.Sprintf("output \"token\" {\n  value     = file(%q)\n  sensitive = true\n}\n", file)
	return s.inlineMinter(key, code)
}

func (s *story) inlineMinter(key, code string) string {
	return s.workspaceWith(clusterScoped, key, fmt.Sprintf(
		"forProvider: {source: Inline, module: %q}, writeConnectionSecretToRef: {namespace: %s, name: minted}", code, s.name))
}

func rotateConnectionDetails(s *story) {
	x, dir := s.newXR(clusterXR), s.TempDir()
	rotation{
		from:     "{connectionDetails: {resource: minter}}",
		siblings: []string{s.minter("minter", dir+"/token")},
		store: func() {
			rig.WriteFile(s.T, dir, "token", s.token.Value)
			for _, workspace := range x.composed("Workspace") {
				s.wake(stack.RefOf(workspace))
			}
		},
	}.tell(x)
}

// rotateThroughVia: the function never sees this token. External Secrets makes
// Argo CD's Secret from the template that the function wrote.
func rotateThroughVia(s *story) {
	apps := s.newManifests()
	s.putInStore(s.name, "git")
	x := s.newXR(namespacedXR)
	x.compose(storedCredential + `
argocd:
  bootstrap: {name: "${name}", url: "${scope}apps.git", path: k8s, destination: {namespace: "${name}"}}
  via:
    providerKubernetes: {providerConfigRef: {name: in-cluster}}
`)
	x.apply("")
	x.awaitReady()
	application := applicationKind.Named(stack.ArgoCDNamespace, s.name)
	apps.awaitSynced(application)

	s.rotateToken()
	s.putInStore(s.name, "git")
	apps.awaitPasswords(s.token.Value)
	apps.awaitNewCommitSynced(application)

	x.deleteCleanly()
	s.AwaitGone(application)
	apps.awaitPasswords()
}
