//go:build e2e

package e2e

import (
	"fmt"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

var (
	applicationKind = stack.Ref{APIVersion: "argoproj.io/v1alpha1", Kind: "Application"}
	configMapKind   = stack.Ref{APIVersion: "v1", Kind: "ConfigMap"}
)

// manifests is a private repository with ConfigMaps in its directory k8s.
type manifests struct {
	*story
	repository stack.Repository
	commits    int
	head       string
}

func (s *story) newManifests() *manifests { return s.newManifestsOf(s.account, "apps") }

func (s *story) newManifestsOf(account *stack.Account, name string) *manifests {
	s.Helper()
	m := &manifests{story: s, repository: account.NewRepository(name)}
	m.commit()
	return m
}

func (m *manifests) newestConfigMap() string { return fmt.Sprint(m.name, "-", m.commits) }

func (m *manifests) commit() {
	m.Helper()
	m.commits++
	name := m.newestConfigMap()
	m.head = m.repository.AddFile("k8s/"+name+".yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: "+name+"}\n")
}

// application returns an Application of the story's name, for the earlier step.
func (m *manifests) application(key string) string {
	return m.fill(fmt.Sprintf(`
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ${name}
  namespace: argocd
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: %s
    gotemplating.fn.crossplane.io/ready: "True"
spec:
  project: default
  source: {repoURL: %q, path: k8s}
  destination: {server: "https://kubernetes.default.svc", namespace: ${name}}
  syncPolicy: {automated: {}}
`, key, m.repository.URL))
}

// awaitSynced waits until Argo CD has deployed the repository's newest commit.
func (m *manifests) awaitSynced(application stack.Ref) {
	m.Helper()
	synced := m.Await(application, "is Synced at "+m.head, func(o rig.Object) bool {
		return o.Text("status.sync.status") == "Synced" && o.Text("status.sync.revision") == m.head
	})
	deployed := configMapKind.Named(synced.Text("spec.destination.namespace"), m.newestConfigMap())
	if m.Get(deployed).Struct == nil {
		m.Errorf("%s was not deployed", deployed)
	}
}

// awaitNewCommitSynced shows that Argo CD can read the repository now.
func (m *manifests) awaitNewCommitSynced(application stack.Ref) {
	m.Helper()
	m.commit()
	m.Annotate(application, "argocd.argoproj.io/refresh", "hard")
	m.awaitSynced(application)
}

// repositorySecrets returns the Secrets that Argo CD has for a URL.
func (s *story) repositorySecrets(url string) []rig.Object {
	s.Helper()
	var secrets []rig.Object
	for _, o := range s.List(secretKind.Named(stack.ArgoCDNamespace, ""), "argocd.argoproj.io/secret-type=repository") {
		if data := o.Data(); data["url"] == url || data["url"]+".git" == url {
			secrets = append(secrets, o)
		}
	}
	return secrets
}

// awaitPasswords waits until Argo CD has exactly these passwords for the repository.
func (m *manifests) awaitPasswords(want ...string) {
	m.Helper()
	m.eventually(fmt.Sprint("Argo CD has ", len(want), " current Secrets for ", m.repository.URL), func() error {
		var got []string
		for _, o := range m.repositorySecrets(m.repository.URL) {
			got = append(got, o.Data()["password"])
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			return fmt.Errorf("it has %d, or other passwords", len(got))
		}
		return nil
	})
}

// manualBootstrap: Argo CD removes an empty syncPolicy. If the function composed
// one, the two would write it back and forth for ever.
func manualBootstrap(s *story) {
	apps := s.newManifests()
	x := s.newXR(clusterXR)
	x.compose(stepCredential + `
argocd:
  bootstrap: {url: "${scope}apps.git", path: k8s, syncPolicy: {}}
`)
	x.apply("")
	x.awaitReady()
	application := x.resource("gitaccess-app-")
	apps.awaitPasswords(s.token.Value)
	const refresh = "argocd.argoproj.io/refresh"
	s.Annotate(application, refresh, "hard")
	// Argo CD's first look may come before the one that is asked for, which removes the annotation.
	s.Await(application, "is refreshed, and waits for a manual sync", func(o rig.Object) bool {
		return o.Text("status.sync.status") == "OutOfSync" && o.Text("metadata.annotations["+refresh+"]") == ""
	})

	// Argo CD keeps its status in the object itself, so any look of its own is a generation too.
	x.wantUnchangedBy(anyWrite, func() {})
	x.deleteCleanly()
}
