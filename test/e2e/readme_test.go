//go:build e2e

package e2e

import (
	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// example returns a file of an example. The README's step is that of basic,
// which a test of the examples checks.
func (s *story) example(name, file string) string {
	s.Helper()
	return rig.ReadFile(s.T, rig.Root(), "example", name, file)
}

// applyExample applies an example's Composition and XR, under the story's name.
func (s *story) applyExample(name, composition string) *xr {
	s.Helper()
	s.Apply(s.edit(composition, "\n  name: "+name+"\n", "\n  name: "+s.name+"\n"))
	manifest := rig.Objects(s.T, s.example(name, "xr.yaml"))[0]
	manifest.SetText("metadata.name", s.name)
	manifest.SetText("spec.crossplane.compositionRef.name", s.name)
	s.Apply(rig.ToJSON(manifest.Struct))
	return &xr{story: s, ref: stack.RefOf(manifest), seen: map[stack.Ref]bool{}}
}

func readmeClusterScoped(s *story) {
	network, apps := s.newModule(), s.newManifests()
	s.Apply(s.example("basic", "cluster.yaml"))
	s.Apply(rig.SecretManifest("namespace: crossplane-system, name: aws", map[string]string{"credentials": "[default]"}))
	s.putToken(stack.CrossplaneNamespace, "gitlab-token")

	x := s.applyExample("basic",
		s.edit(s.example("basic", "composition.yaml"), "https://gitlab.com/acme/", s.account.Scope()))
	x.awaitReady()
	network.wantJournal("created")
	apps.awaitSynced(x.resource("apps"))

	x.deleteCleanly(network)
	apps.awaitPasswords()
}

// The project allows no repository by itself. The composed Secret adds its own.
const tenantsApplication = `
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: team-a, namespace: argocd}
spec:
  destinations: [{server: "https://kubernetes.default.svc", namespace: team-a}]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: team-a, namespace: argocd}
spec:
  project: team-a
  source: {repoURL: "` + stack.ForgeURL + `/apps/team-a.git", path: k8s}
  destination: {server: "https://kubernetes.default.svc", namespace: team-a}
  syncPolicy: {automated: {}}
`

func readmeNamespaced(s *story) {
	// Gitea has no subgroups, so each of the example's is an account.
	modules, tenants := s.stack.Forge.NewAccount(s.T, "modules"), s.stack.Forge.NewAccount(s.T, "apps")
	network, apps := s.newModuleOf(modules, "network"), s.newManifestsOf(tenants, "team-a")
	s.CreateNamespace("team-a")
	s.token = modules.MintToken()
	s.putToken("team-a", "git")
	s.token = tenants.MintToken()
	s.putInStore("aws", "teams/team-a/argocd-token")

	x := s.applyExample("namespaced",
		s.edit(s.example("namespaced", "composition.yaml"), "https://gitlab.com/acme", stack.ForgeURL))
	x.awaitReady()
	network.wantJournal("created")
	s.Apply(tenantsApplication)
	apps.awaitSynced(applicationKind.Named(stack.ArgoCDNamespace, "team-a"))

	x.deleteCleanly(network)
	apps.awaitPasswords()
}

func siblingExample(s *story) {
	network := s.newModule()
	composition := s.edit(s.example("connection-details", "composition.yaml"), "https://gitlab.com/acme/",
		s.account.Scope())
	composition = s.edit(composition, "/run/example/token", rig.WriteFile(s.T, s.TempDir(), "token", s.token.Value))

	x := s.applyExample("connection-details", composition)
	x.resource("network")
	x.awaitReady()
	network.wantJournal("created")

	x.deleteCleanly(network)
}
