//go:build e2e

package e2e

import "github.com/function-git-access/function-git-access/test/stack"

const tenantsSecret = `
credentials:
- name: git
  scopes: ["${scope}"]
  from: {secret: {name: $(xr.spec.secretName)}}
argocd:
  project: team
  repositories: [{url: "${scope}apps.git"}]
`

// missingSource: a claim's Secret is deleted, comes back, and is replaced.
func missingSource(s *story) {
	network := s.newModule()
	s.putToken(s.name, "first")
	x := s.newXR(claim)
	x.compose(tenantsSecret+declaredConfig, s.workspace(clusterScoped, network.repository.URL))
	x.apply("secretName: first")
	x.awaitReady()
	deleteSource := func() {
		s.Delete(secretKind.Named(s.name, "first"), stack.Background)
		x.await("GitAccessReady", "False", "/first does not exist")
	}

	x.wantUnchangedBy(anyContent, deleteSource)
	network.awaitNewCommitApplied(x.resource("network"))

	s.rotateToken()
	s.putToken(s.name, "first")
	x.awaitToken(2)
	x.await("GitAccessReady", "True", "")

	// Crossplane answers a first call from the last reconcile's requirements.
	deleteSource()
	s.rotateToken()
	s.putToken(s.name, "second")
	x.apply("secretName: second")
	x.awaitToken(2)
	x.await("GitAccessReady", "True", "")

	x.deleteCleanly(network)
}

// otherTenant: a Secret of another namespace serves a tenant only while it says so.
func otherTenant(s *story) {
	theirs := secretKind.Named(s.name+"-owner", "theirs")
	s.CreateNamespace(theirs.Namespace)
	s.putToken(theirs.Namespace, theirs.Name)
	network := s.newModule()
	x := s.newXR(namespacedXR)
	x.compose(`
credentials:
- name: git
  scopes: ["${scope}"]
  shareWithXRNamespace: true
  from: {secret: {namespace: $(xr.spec.secretNamespace), name: $(xr.spec.secretName)}}
`+declaredConfig, s.workspace(namespaced, network.repository.URL))

	x.apply(`secretNamespace: ${name}-owner, secretName: ""`)
	x.await("GitAccessReady", "False", "[InvalidValue]")
	x.apply("secretNamespace: ${name}-owner, secretName: theirs")
	x.await("GitAccessReady", "False", "allowed-namespaces")
	if composed := x.composed(); len(composed) > 0 {
		s.Fatalf("composed %v", composed)
	}

	s.Annotate(theirs, "gitaccess.fn.crossplane.io/allowed-namespaces", s.name)
	x.awaitToken(1)
	x.awaitReady()

	workspace := x.resource("network")
	config := s.configOf(namespaced, workspace).Name()
	s.Annotate(theirs, "gitaccess.fn.crossplane.io/allowed-namespaces", "others")
	x.awaitToken(0)
	x.awaitReconciles(2)
	x.await("GitAccessReady", "False", "[Withdrawn]")
	if now := s.configOf(namespaced, workspace).Name(); now != config {
		s.Errorf("the Workspace went from the config %q to %q", config, now)
	}

	s.Annotate(theirs, "gitaccess.fn.crossplane.io/allowed-namespaces", s.name)
	x.awaitToken(1)
	network.awaitNewCommitApplied(workspace)
	x.deleteCleanly(network)
}

// forgedClaim: on an XR that cannot have a claim, claimRef is only a field.
func forgedClaim(s *story) {
	s.putToken(s.name, "theirs")
	x := s.newXR(clusterXR)
	x.compose(tenantsSecret)
	x.apply("secretName: theirs, claimRef: {namespace: ${name}}")
	x.await("Synced", "False", "neither a namespace nor a claim")
	x.deleteCleanly()
}

// existingSecret: Crossplane would adopt it, and delete it with the XR.
func existingSecret(s *story) {
	taken := secretKind.Named(s.name, "taken")
	s.putToken(taken.Namespace, taken.Name)
	before := s.Get(taken).Text("metadata.resourceVersion")
	x := s.newXR(clusterXR)
	x.compose(`
htpasswd:
- secret: {namespace: "${name}", name: taken}
  users: [{from: {stepCredential: git}, username: alice}]
`)
	x.apply("")
	x.await("Synced", "False", "exists and is not this XR's")

	x.delete(stack.Foreground)
	x.awaitAllGone()
	if after := s.Get(taken).Text("metadata.resourceVersion"); after != before {
		s.Errorf("the Secret went from version %q to %q", before, after)
	}
}
