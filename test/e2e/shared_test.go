//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// onClusterConfig has namespaced XRs and Workspaces, and one ClusterProviderConfig.
var onClusterConfig = layout{
	xr: namespacedXR, apiVersion: "tf.m.upbound.io/v1beta1",
	configKind: "ClusterProviderConfig",
}

const (
	noCredential = "terraform: {}"

	storedToken = `
credentials:
- name: git
  scopes: ["${scope}"]
  from: {secret: {namespace: crossplane-system, name: "${name}-token"}}
`
	sharedEntry = `
terraform:
  sharedConfigs:
  - name: ${name}-shared
    copyOf: {apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, name: "${name}"}
    credentials: [git]
    allowedNamespaces: ["*"]
`
)

func (s *story) putSharedToken() { s.putToken(stack.CrossplaneNamespace, s.name+"-token") }

func (s *story) sharedConfigRef() stack.Ref {
	return stack.Ref{APIVersion: onClusterConfig.apiVersion, Kind: onClusterConfig.configKind, Name: s.name + "-shared"}
}

// putLoginlessConfig writes an original on which git cannot use another Workspace's token.
func (s *story) putLoginlessConfig() {
	s.putConfigWith(onClusterConfig, s.ownBackend(), "[{filename: .git-credentials, source: None}]")
}

// newPlatform starts the XR that composes the story's shared config.
func (s *story) newPlatform(credentials string) *xr {
	s.Helper()
	s.putSharedToken()
	x := s.newXR(clusterXR)
	x.compose(credentials + sharedEntry)
	x.apply("")
	x.awaitReady()
	return x
}

// newTenant applies a module from an XR with no credential, in a namespace of its own.
func (s *story) newTenant(suffix, source string) *xr {
	s.Helper()
	tenant := *s
	tenant.name += "-" + suffix
	s.CreateNamespace(tenant.name)
	x := tenant.newXR(namespacedXR)
	x.compose(noCredential, s.workspace(onClusterConfig, source))
	x.apply("")
	x.awaitReady()
	return x
}

func (x *xr) awaitConfig(name string) {
	x.Helper()
	x.Await(x.resource("network"), "is on "+name,
		func(o rig.Object) bool { return o.Text("spec.providerConfigRef.name") == name })
}

// wantNoSecret checks that an XR has one Usage beside its Workspace, and its namespace no Secret.
func (x *xr) wantNoSecret() {
	x.Helper()
	if composed := x.composed(); len(composed) != 2 || len(x.composed("Usage")) != 1 {
		x.Errorf("%s composes %d resources", x.ref, len(composed))
	}
	for _, r := range x.stack.Requests(x.T) {
		isWrite := r.Verb == "create" || r.Verb == "patch" || r.Verb == "update"
		if isWrite && strings.Contains(r.RequestURI, "/namespaces/"+x.ref.Namespace+"/secrets") {
			x.Errorf("%s wrote %s", r.User.Username, r.RequestURI)
		}
	}
}

// sharedConfig applies example/shared-config as it is.
func sharedConfig(s *story) {
	s.putLoginlessConfig()
	s.putSharedToken()
	s.Apply(s.example("shared-config", "composition.yaml"))
	manifest := rig.Objects(s.T, s.example("shared-config", "xr.yaml"))[0]
	manifest.SetText("spec.scope", s.account.Scope())
	manifest.SetText("spec.secretRef.name", s.name+"-token")
	manifest.SetText("spec.copyOf.name", s.name)
	s.Apply(rig.ToJSON(manifest.Struct))
	platform := &xr{story: s, ref: stack.RefOf(manifest), seen: map[stack.Ref]bool{}}
	platform.await("Ready", "True", "")

	modules := map[*xr]*module{}
	for _, name := range []string{"a", "b"} {
		m := s.newModuleOf(s.account, name)
		modules[s.newTenant(name, m.repository.URL)] = m
	}
	s.rotateToken()
	s.putSharedToken()
	platform.awaitToken(1)
	for tenant, m := range modules {
		tenant.awaitConfig(manifest.Name())
		m.awaitNewCommitApplied(tenant.resource("network"))
	}
	for tenant, m := range modules {
		tenant.wantNoSecret()
		tenant.deleteCleanly(m)
	}
	platform.deleteCleanly()
}

// sharedConfigAndBack: each login is revoked once the Workspace should no longer need it.
func sharedConfigAndBack(s *story) {
	network := s.newModule()
	s.putConfigWithLogin(onClusterConfig, s.ownBackend())
	tenant := s.newTenant("tenant", network.repository.URL)
	workspace := tenant.resource("network")

	s.rotateToken()
	platform := s.newPlatform(storedToken)
	tenant.awaitConfig(s.sharedConfigRef().Name)
	network.awaitNewCommitApplied(workspace)

	s.rotateToken()
	s.putConfigWithLogin(onClusterConfig, s.ownBackend())
	removeEntry(platform)
	tenant.awaitConfig(s.name)
	network.awaitNewCommitApplied(workspace)
	platform.awaitComposesOnly(0)
	tenant.deleteCleanly(network)
	platform.deleteCleanly()
}

func rotateSharedMidDestroy(order stack.Propagation) func(*story) {
	return func(s *story) {
		network := s.newModule()
		s.putLoginlessConfig()
		platform := s.newPlatform(storedToken)
		tenant := s.newTenant("tenant", network.repository.URL)
		workspace := tenant.resource("network")

		release := network.holdDestroy()
		tenant.delete(order)
		network.awaitHeldDestroys(slowDestroy / 2)
		s.rotateToken()
		s.putSharedToken()
		platform.awaitToken(1)
		s.wake(workspace)
		network.awaitHeldDestroys(slowDestroy / 2)
		release()

		tenant.awaitAllGone()
		network.wantJournal("created destroyed")
		platform.deleteCleanly()
	}
}

func removeEntry(platform *xr) { platform.compose(storedToken) }

func sharedOutlives(remove func(*xr)) func(*story) {
	return func(s *story) {
		network := s.newModule()
		s.putLoginlessConfig()
		platform := s.newPlatform(storedToken)
		tenant := s.newTenant("tenant", network.repository.URL)

		remove(platform)
		tenant.await("GitAccessReady", "True", "[SharedConfig]")
		network.awaitNewCommitApplied(tenant.resource("network"))
		tenant.deleteCleanly(network)

		s.AwaitGone(s.sharedConfigRef())
		if o := s.Get(platform.ref); o.Struct != nil && o.Text("metadata.deletionTimestamp") == "" {
			platform.awaitComposesOnly(0)
			platform.delete(stack.Background)
		}
		platform.awaitAllGone()
	}
}

// copyClusterConfig: a tenant's own token, on a copy of a ClusterProviderConfig.
func copyClusterConfig(s *story) {
	network := s.newModule()
	s.putLoginlessConfig()
	s.putToken(s.name, "git")
	x := s.newXR(namespacedXR)
	x.compose(`credentials: [{name: git, scopes: ["${scope}"], from: {secret: {name: git}}}]`+"\n"+noCredential,
		s.workspace(onClusterConfig, network.repository.URL))
	x.apply("")
	x.await("Synced", "False", "does not admit this namespace")
	original := s.sharedConfigRef().Named("", s.name)
	s.Annotate(original, "gitaccess.fn.crossplane.io/allowed-namespaces", fmt.Sprint("others, ", s.name))
	x.awaitReady()
	x.deleteCleanly(network)
}
