//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// revokingMinter returns a Workspace that outputs the story's token. Its destroy
// stands for the revocation, and writes that into a module's journal.
func (m *module) revokingMinter() string {
	code := fmt.Sprintf(`output "token" {
  value     = file(%q)
  sensitive = true
}
resource "terraform_data" "token" {
  provisioner "local-exec" {
    when    = destroy
    command = "echo revoked >> %s/journal"
  }
}
`, rig.WriteFile(m.T, m.dir, "token", m.token.Value), m.dir)
	return m.inlineMinter("minter", code)
}

const mintedCredential = `
credentials:
- name: git
  scopes: ["${scope}"]
  from: {connectionDetails: {resource: minter}}
` + declaredConfig

// minterGoesLast: the provider downloads the module until the Workspace is gone.
func minterGoesLast(remove func(*xr)) func(*story) {
	return func(s *story) {
		network := s.newModule()
		x := s.newXR(clusterXR)
		x.compose(mintedCredential, network.revokingMinter(), s.workspace(clusterScoped, network.repository.URL))
		x.apply("")
		workspace, minter := x.resource("network"), x.resource("minter")
		x.awaitReady()

		release := network.holdDestroy()
		remove(x)
		network.awaitHeldDestroys(slowDestroy)
		release()

		s.AwaitGone(workspace)
		s.AwaitGone(minter)
		if s.Get(x.ref).Struct != nil && s.Get(x.ref).Text("metadata.deletionTimestamp") == "" {
			x.awaitComposesOnly(0)
			x.delete(stack.Background)
		}
		x.awaitAllGone()
		network.wantJournal("created destroyed revoked")
	}
}

func deleteInBackground(x *xr) { x.delete(stack.Background) }
func deleteInForeground(x *xr) { x.delete(stack.Foreground) }
func dropEverything(x *xr)     { x.compose(mintedCredential) }

const (
	hook = "{apiVersion: v1, kind: ConfigMap, metadata: {name: hook-ran, " +
		"annotations: {argocd.argoproj.io/hook: PostDelete}}}"
	// Nothing removes this finalizer but the story, so the Application is slow to go.
	slow = "{apiVersion: v1, kind: ConfigMap, metadata: {name: slow, finalizers: [example.org/slow]}}"
)

// hookRuns: Argo CD reads the repository for a PostDelete hook only once all else is gone.
func hookRuns(remove func(*xr)) func(*story) {
	return func(s *story) {
		apps := s.newManifests()
		apps.repository.AddFile("k8s/hook.yaml", hook)
		apps.repository.AddFile("k8s/slow.yaml", slow)
		apps.commit()
		x := s.newXR(clusterXR)
		x.compose(stepCredential+"argocd: {}", s.edit(apps.application("apps"),
			"  annotations:", "  finalizers: [resources-finalizer.argocd.argoproj.io]\n  annotations:"))
		x.apply("")
		application := x.resource("apps")
		x.awaitReady()
		apps.awaitSynced(application)

		remove(x)
		slowRef := configMapKind.Named(s.name, "slow")
		s.Await(slowRef, "is being deleted", func(o rig.Object) bool { return o.Text("metadata.deletionTimestamp") != "" })
		s.AwaitGone(configMapKind.Named(s.name, apps.newestConfigMap()))
		apps.awaitPasswords(s.token.Value)
		s.Patch(slowRef, "metadata: {finalizers: null}")

		s.AwaitGone(application)
		if s.Get(configMapKind.Named(s.name, "hook-ran")).Struct == nil {
			s.Error("the hook did not run")
		}
		apps.awaitPasswords()
	}
}

func dropApplication(x *xr) { x.compose(stepCredential + "argocd: {}") }

const newApplications = 20

// A launch is a Composition that gives each XR an Application on the repository of its own name.
type launch struct {
	kind             stack.Ref
	input, resources string
}

var (
	foundApplication = launch{kind: clusterXR, input: stepCredential + "argocd: {}", resources: `
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: {{ .observed.composite.resource.metadata.name }}
  namespace: argocd
  annotations: {gotemplating.fn.crossplane.io/composition-resource-name: app}
spec:
  project: default
  source: {repoURL: "${scope}{{ .observed.composite.resource.metadata.name }}.git", path: k8s}
  destination: {server: "https://kubernetes.default.svc", namespace: ${name}}
`}
	bootstrapThroughVia = launch{kind: namespacedXR, input: `
trustXR: true
credentials:
- name: git
  scopes: ["${scope}"]
  from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: "${name}"}, key: git}}
argocd:
  bootstrap: {name: $(xr.metadata.name), url: "${scope}$(xr.metadata.name).git", path: k8s, syncPolicy: {}}
  via:
    providerKubernetes: {providerConfigRef: {name: in-cluster}}
`}
)

// noApplicationMeetsALockedRepository: one that does fails for minutes, so a look now and then sees it.
func noApplicationMeetsALockedRepository(l launch) func(*story) {
	return func(s *story) {
		s.putInStore(s.name, "git")
		s.newXR(l.kind).compose(l.input, s.fill(l.resources))
		heads := map[*xr]string{}
		for i := range newApplications {
			x := s.newXR(l.kind)
			x.ref.Name = fmt.Sprint(s.name, "-", i)
			heads[x] = s.newManifestsOf(s.account, x.ref.Name).head
		}
		for x := range heads {
			x.apply("")
		}
		for x, head := range heads {
			s.Await(
				applicationKind.Named(stack.ArgoCDNamespace, x.ref.Name),
				"has read its repository",
				func(o rig.Object) bool {
					if failure := o.Condition("ComparisonError").Text("message"); strings.Contains(failure, "authentication") {
						s.Fatalf("%s: %s", x.ref, failure)
					}
					return o.Text("status.sync.revision") == head
				},
			)
		}
		for line := range strings.Lines(s.stack.Logs()["argocd-application-controller"]) {
			if strings.Contains(line, s.name) && strings.Contains(line, "authentication required") {
				s.Errorf("Argo CD logged: %s", line)
			}
		}
		for x := range heads {
			x.delete(stack.Background)
		}
		for x := range heads {
			x.awaitAllGone()
		}
	}
}
