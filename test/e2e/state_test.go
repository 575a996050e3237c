//go:build e2e

package e2e

import (
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

const declaredConfig = "terraform: {providerConfig: {}}\n"

// addStep: a Workspace that someone set up by hand keeps its state.
func addStep(l layout) func(*story) {
	return func(s *story) {
		network := s.newModule()
		s.putConfigWithLogin(l, s.ownBackend())
		byHand := s.workspace(l, "git::"+network.repository.URL+"?ref=main")
		x := s.newXR(l.xr)
		x.composeWithoutStep(byHand)
		x.apply("")
		x.awaitReady()
		workspace := x.resource("network")

		x.compose(stepCredential+declaredConfig, byHand)
		x.await("Synced", "False", "would get another state backend")

		// The hand-written file keeps the revoked token, so only ours can work.
		s.rotateToken()
		x.compose(stepCredential+"terraform: {}", byHand)
		x.awaitReady()
		x.awaitToken(1)
		network.awaitNewCommitApplied(workspace)

		x.deleteCleanly(network)
	}
}

// removeStep follows "Remove" in docs/install.md.
func removeStep(l layout) func(*story) {
	return func(s *story) {
		network, apps := s.newModule(), s.newManifests()
		input := stepCredential + declaredConfig + `argocd: {repositories: [{url: "${scope}apps.git"}]}`
		if l == namespaced {
			s.putInStore(s.name, "git")
			input = stepCredential + `
- name: apps
  scopes: ["${scope}apps"]
  from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: "${name}"}, key: git}}
` + declaredConfig + `
argocd:
  repositories: [{url: "${scope}apps.git"}]
  via: {providerKubernetes: {providerConfigRef: {name: in-cluster}}}
`
		}
		x := s.newXR(l.xr)
		x.compose(input, s.workspace(l, network.repository.URL))
		x.apply("")
		x.awaitReady()
		workspace := x.resource("network")

		s.Log("1. Register the repositories another way")
		s.Apply(
			rig.SecretManifest("namespace: argocd, name: "+s.name+", labels: {argocd.argoproj.io/secret-type: repository}",
				map[string]string{"url": apps.repository.URL, "username": "git", "password": s.token.Value}),
		)

		s.Log("2. Make a ProviderConfig with the same configuration")
		s.putConfigWithLogin(l, s.configOf(l, workspace).Text("spec.configuration"))

		s.Log("3. Refer to it, and write the corrected source")
		corrected := s.workspace(l, s.Get(workspace).Text("spec.forProvider.module"))
		x.compose(input, corrected)
		x.awaitReady()

		s.Log("4. Make the input ask for nothing")
		x.composeWithWholeInput(s.snippets("install.md", "## Remove", "yaml", 1)[0], corrected)
		x.awaitReady()
		x.awaitComposesOnly(1)

		s.Log("5. Remove the step")
		x.composeWithoutStep(corrected)
		x.awaitReady()
		network.awaitNewCommitApplied(workspace)
		apps.awaitPasswords(s.token.Value)

		x.deleteCleanly(network)
	}
}

// moveState runs the commands of "Moving state" in docs/terraform.md, to go
// from a copied backend to the generated one.
func moveState(s *story) {
	x, network := appliedWorkspace(s, clusterScoped)
	workspace, earlier := x.resource("network"), s.workspace(clusterScoped, network.repository.URL)
	blocks := s.snippets("terraform.md", "### Moving state", "sh", 4)
	variables, save, put, unpause := s.edit(blocks[0], "WORKSPACE", workspace.Name), blocks[1], blocks[2], blocks[3]
	dir := s.TempDir()
	run := func(commands string) string { return s.shell(dir, variables+commands) }

	run(save)
	x.compose(stepCredential+"terraform: {providerConfig: {}, allowBackendChange: true}", earlier)
	x.awaitReady()
	if printed := run(put); !strings.Contains(printed, `-state"`) || !strings.Contains(printed, "terraform_data.thing") {
		s.Errorf("want the generated suffix and the resource, got:\n%s", printed)
	}
	s.stack.ProviderTerraform.Restart(s.T)
	run(unpause)
	x.compose(stepCredential+declaredConfig, earlier)
	x.awaitReady()

	// With the old state gone, only the new one can prevent a second create.
	s.Delete(secretKind.Named(stack.CrossplaneNamespace, "tfstate-"+workspace.Name+"-"+s.name), stack.Background)
	network.awaitNewCommitApplied(workspace)
	x.deleteCleanly(network)
}

// restartFunction: what the function remembers between calls is only a cache.
func restartFunction(s *story) {
	x := s.newXR(clusterXR)
	x.compose(stepCredential + `
argocd: {repositories: [{url: "${scope}apps.git"}]}
htpasswd:
- secret: {namespace: "${name}", name: auth}
  users: [{from: {stepCredential: git}, username: alice}]
`)
	x.apply("")
	x.awaitReady()
	x.wantUnchangedBy(anyWrite, func() {
		if code := s.stack.Function.Restart(s.T); code != 0 {
			s.Errorf("the function exited with %d", code)
		}
	})
	x.deleteCleanly()
}
