//go:build e2e

package e2e

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// chartsFromARegistry: Argo CD and Helm log in to a private OCI registry with what a Docker
// config holds, for a chart's dependency and for the chart itself.
func chartsFromARegistry(s *story) {
	registry := strings.TrimPrefix(s.account.Scope(), "https://")
	parents := s.account.NewRepository("parents")
	for _, folder := range []string{"acme", "acme-evil"} {
		s.stack.PushChart(s.T, s.token, registry+folder, "web")
		parents.AddFile(folder+"/Chart.yaml", fmt.Sprintf(
			"{apiVersion: v2, name: parent, version: 1.0.0, dependencies: [{name: web, version: 1.0.0, repository: %q}]}",
			"oci://"+registry+folder))
	}
	login := base64.StdEncoding.EncodeToString([]byte(s.name + ":" + s.token.Value))
	s.Apply(rig.SecretManifest(s.fill("namespace: ${name}, name: docker"),
		map[string]string{".dockerconfigjson": `{"auths": {"127.0.0.1": {"auth": "` + login + `"}}}`}))

	application := func(key, source string) string {
		return s.fill(fmt.Sprintf(`
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ${name}-%[1]s
  namespace: argocd
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: %[1]s
    gotemplating.fn.crossplane.io/ready: "True"
spec:
  project: default
  source: {%[2]s}
  destination: {server: "https://kubernetes.default.svc", namespace: ${name}}
  syncPolicy: {automated: {}}
`, key, source))
	}
	parent := func(key, folder string) string {
		return application(key, fmt.Sprintf("repoURL: %q, path: %s", parents.URL, folder))
	}
	input := func(repositories string) string {
		return stepCredential + fmt.Sprintf(`
- {name: registry, scopes: ["oci://%[1]sacme"], from: {secret: {namespace: "${name}", name: docker}}}
argocd:
  credentialTemplates: [{url: "oci://%[1]sacme", type: helm}]
  repositories: [%[2]s]
`, registry, repositories)
	}
	x := s.newXR(clusterXR)
	awaitSynced := func(key string) {
		s.Helper()
		s.Await(x.resource(key), "is Synced", func(o rig.Object) bool { return o.Text("status.sync.status") == "Synced" })
	}
	awaitRefused := func(key string) {
		s.Helper()
		s.Await(x.resource(key), "cannot log in", func(o rig.Object) bool {
			return strings.Contains(o.Condition("ComparisonError").Text("message"), "401")
		})
	}

	s.Log("A template alone misses the dependency, as the note says")
	x.compose(input(""), parent("missed", "acme"))
	x.apply("")
	x.await("GitAccessReady", "True", "[BarePrefix]")
	awaitRefused("missed")

	s.Log("The note's remedy serves it, and not its neighbour")
	remedy := input(`{url: "oci://` + registry + `acme/", type: helm}`)
	x.compose(remedy)
	x.awaitReady()
	parents.AddFile("new-commit", "Argo CD remembers the failure for the old one.")
	x.compose(remedy, parent("inside", "acme"), parent("outside", "acme-evil"))
	x.awaitReady()
	s.Annotate(x.resource("inside"), "argocd.argoproj.io/refresh", "hard")
	awaitSynced("inside")
	awaitRefused("outside")

	x.compose(remedy, application("direct", "repoURL: "+registry+"acme, chart: web, targetRevision: 1.0.0"))
	x.awaitReady()
	awaitSynced("direct")
	x.delete(stack.Background)
	x.awaitAllGone()
}
