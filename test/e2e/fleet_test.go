//go:build e2e

package e2e

import (
	"fmt"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// fleet has two provider-kubernetes configs. Both lead to the one cluster that there is.
func fleet(s *story) {
	apps := s.newManifests()
	wrapped := func(cluster, policy string) string {
		s.Apply("{apiVersion: kubernetes.crossplane.io/v1alpha1, kind: ProviderConfig, metadata: {name: " + cluster + "}, " +
			"spec: {credentials: {source: InjectedIdentity}}}")
		manifest := rig.Objects(s.T, s.edit(apps.application(cluster), "syncPolicy: {automated: {}}", ""))[0]
		manifest.SetText("metadata.name", cluster)
		return fmt.Sprintf(`
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: %[1]s}}
spec: {providerConfigRef: {name: %[1]s}, %[2]s, forProvider: {manifest: %[3]s}}
`, cluster, policy, rig.ToJSON(manifest.Struct))
	}
	resources := []string{
		wrapped("east", "deletionPolicy: Delete"), wrapped("west", "managementPolicies: [Observe, Create, Update]"),
	}
	const (
		following   = "argocd: {via: {providerKubernetes: {}}}\n"
		credentials = `credentials:
- name: git
  scopes: ["${scope}"]
  keys: {password: "config.logins[0].token"}
  from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: "${name}"}, key: git}}
`
	)
	s.putJSONInStore(s.name, "git", fmt.Sprintf(`{"config": {"logins": [{"token": %q}]}}`, s.token.Value))
	x := s.newXR(clusterXR)
	x.compose(following+credentials, resources...)
	x.apply("")
	x.resource("west")
	x.awaitReady()
	apps.awaitPasswords(s.token.Value, s.token.Value)

	s.Log("A withdrawn login is not orphaned")
	x.compose(following, resources...)
	apps.awaitPasswords()
	x.compose(following+credentials, resources...)
	apps.awaitPasswords(s.token.Value, s.token.Value)
	x.awaitReady()

	s.Log("The orphaned Application goes on reading")
	x.deleteCleanly()
	s.AwaitGone(applicationKind.Named(stack.ArgoCDNamespace, "east"))
	apps.awaitPasswords(s.token.Value)
	apps.commit()
	orphan := applicationKind.Named(stack.ArgoCDNamespace, "west")
	s.Annotate(orphan, "argocd.argoproj.io/refresh", "hard")
	s.Await(orphan, "has read the new commit",
		func(o rig.Object) bool { return o.Text("status.sync.revision") == apps.head })
}
