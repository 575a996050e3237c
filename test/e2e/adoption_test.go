//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// adopt follows docs/adoption.md.
func adopt(s *story) {
	snippets := s.snippets("adoption.md", "# From hand-written configs and Secrets to none", "yaml", 2)
	first := s.edit(s.edit(unindent(snippets[0]), "https://git.example.com/acme/", "${scope}"), "shop", "default")
	network, apps := s.newModule(), s.newManifests()
	s.putConfigWithLogin(clusterScoped, s.ownBackend())
	theirSecret := fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata:
  name: %s
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: repository}
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: theirs
    gotemplating.fn.crossplane.io/ready: "True"
stringData: {url: %q, project: default}
`, s.name, apps.repository.URL)
	workspace := s.workspace(clusterScoped, "git::"+network.repository.URL+"?ref=main")
	x := s.newXR(clusterXR)
	x.composeWithoutStep(workspace, theirSecret)
	x.apply("")
	x.awaitReady()
	// The login stays out of the Composition, where the search for leaks would find it.
	s.Apply(rig.SecretManifest("namespace: argocd, name: "+s.name,
		map[string]string{"username": "git", "password": s.token.Value}))
	x.composeWithoutStep(workspace, theirSecret, apps.application("app"))
	x.awaitReady()
	live, application := x.resource("network"), x.resource("app")
	apps.awaitSynced(application)
	stillWorks := func(passwords ...string) {
		s.Helper()
		x.awaitReady()
		network.awaitNewCommitApplied(live)
		apps.awaitPasswords(passwords...)
		apps.awaitNewCommitSynced(application)
	}

	s.Log("1. Add the step")
	old := s.token
	s.token = s.account.MintToken()
	x.compose(first, workspace, theirSecret, apps.application("app"))
	x.await("GitAccessReady", "True", "[TheirSecret]")
	stillWorks(old.Value)

	s.Log("2. Remove your repository Secrets")
	x.compose(first, workspace, apps.application("app"))
	stillWorks(s.token.Value)

	s.Log("3. Take the git login out of the ProviderConfig")
	s.putConfig(clusterScoped)
	s.Delete(secretKind.Named(s.name, "by-hand"), stack.Background)

	s.Log("4. Declare the config")
	declared := s.edit(unindent(snippets[1]), "CONFIGURATION", strconv.Quote(s.ownBackend()))
	x.compose(s.edit(first, "terraform: {}\n", declared), workspace, apps.application("app"))
	x.awaitReady()

	s.Log("5. Delete the ProviderConfig, and revoke the old token")
	s.Delete(stack.Ref{APIVersion: clusterScoped.apiVersion, Kind: clusterScoped.configKind, Name: s.name},
		stack.Background)
	old.Revoke()
	stillWorks(s.token.Value)
	x.deleteCleanly(network)
}

// unindent takes a snippet out of its list item.
func unindent(snippet string) string { return strings.ReplaceAll("\n"+snippet, "\n   ", "\n") }

// twoLoginsOnOneHost: the hand-written login goes on serving a module outside our scope.
func twoLoginsOnOneHost(s *story) {
	ours := s.account.NewRepository("ours")
	ours.AddFile("main.tf", `output "o" { value = 1 }`)
	account, token := s.account, s.token
	legacy := s.stack.Forge.NewAccount(s.T, s.name+"-legacy")
	network := s.newModuleOf(legacy, "network")
	s.token = legacy.MintToken()
	s.putConfigWithLogin(clusterScoped, s.ownBackend())
	s.account, s.token = account, token

	code := fmt.Sprintf("module \"a\" { source = %q }\nmodule \"b\" { source = %q }\n",
		"git::"+ours.URL, "git::"+network.repository.URL)
	x := s.newXR(clusterXR)
	x.compose(stepCredential+"terraform: {}",
		s.workspaceWith(clusterScoped, "network", fmt.Sprintf("forProvider: {source: Inline, module: %q}", code)))
	x.apply("")
	x.awaitReady()
	x.deleteCleanly(network)
}
