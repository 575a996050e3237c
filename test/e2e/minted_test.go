//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// tokenLife leaves a token time to be used on a machine that runs every story at once.
const tokenLife = 45 * time.Second

// newGitHub puts a GitHub before the story's account, and returns an input's credentials for its App.
func (s *story) newGitHub(repositories ...string) (*stack.GitHub, string) {
	s.Helper()
	hub := s.stack.NewGitHub(s.T, s.account.MintToken(), tokenLife)
	s.Apply(rig.SecretManifest(s.fill("namespace: ${name}, name: app"), map[string]string{
		"githubAppID": stack.GitHubAppID, "githubAppInstallationID": stack.GitHubInstallationID,
		"githubAppPrivateKey": hub.AppKey,
	}))
	return hub, fmt.Sprintf(`
credentials:
- name: git
  scopes: ["%s"]
  from: {secret: {namespace: "${name}", name: app}}
  mintToken: true
  mintInterval: 10s
`, hub.Scope+strings.Join(repositories, `", "`+hub.Scope))
}

// mintedToken returns the token that the provider would read now for a config.
func (s *story) mintedToken(config rig.Object) string {
	s.Helper()
	for _, file := range config.Items("spec.credentials") {
		held := s.Get(secretKind.Named(file.Text("secretRef.namespace"), file.Text("secretRef.name")))
		line, _, _ := strings.Cut(held.Data()[file.Text("secretRef.key")], "\n")
		if u, err := url.Parse(line); err == nil && u.User != nil {
			token, _ := u.User.Password()
			return token
		}
	}
	s.Fatalf("%s has no token", stack.RefOf(config))
	return ""
}

// outlastTwoTokens lets a destroy finish only when the token that it began with, and the one after, have expired.
func (m *module) outlastTwoTokens(hub *stack.GitHub, x *xr, config rig.Object, order stack.Propagation) {
	m.Helper()
	workspace, release := x.resource("network"), m.holdDestroy()
	x.delete(order)
	m.awaitHeldDestroys(1)
	for range 2 {
		token := m.mintedToken(config)
		m.eventually("a token expires", func() error {
			if hub.Reads(token, "network") {
				return errors.New("it still works")
			}
			return nil
		})
	}
	m.wantJournal("created")
	release()
	m.wake(workspace)
	x.awaitAllGone()
	m.wantJournal("created destroyed")
}

// gitHubApp also has a stored token, for a nested module, in the file that External Secrets makes.
func gitHubApp(order stack.Propagation) func(*story) {
	return func(s *story) {
		network, apps, nested := s.newModule(), s.newManifests(), s.account.NewRepository("nested")
		nested.AddFile("main.tf", `output "o" { value = 1 }`)
		network.repository.AddFile("nested.tf", fmt.Sprintf(`module "nested" { source = "git::%s" }`, nested.URL))
		hub, credentials := s.newGitHub("network", "apps")
		apps.repository.URL = hub.Scope + "apps.git"

		x := s.newXR(clusterXR)
		x.compose(credentials+`- {name: stored, scopes: ["${scope}"], from: {stepCredential: git}}
terraform: {providerConfig: {}, nestedCredentials: [stored]}
argocd: {}`, s.workspace(clusterScoped, hub.Scope+"network.git"), apps.application("apps"))
		x.apply("")
		workspace, application := x.resource("network"), x.resource("apps")
		x.awaitReady()
		apps.awaitSynced(application)

		config := s.configOf(clusterScoped, workspace)
		token := s.mintedToken(config)
		if got := fmt.Sprint(hub.GrantOf(token).Permissions); got != "map[contents:read]" ||
			!hub.Reads(token, "network") || hub.Reads(token, "nested") {
			s.Errorf("the token has %s, and may read %v", got, hub.GrantOf(token).Repositories)
		}

		s.rotateToken()
		s.putStepCredential()
		x.awaitToken(1)
		network.repository.AddFile("again.tf", fmt.Sprintf(`module "again" { source = "git::%s?ref=main" }`, nested.URL))
		network.awaitNewCommitApplied(workspace)
		network.outlastTwoTokens(hub, x, config, order)
	}
}

func sharedGitHubApp(s *story) {
	network := s.newModule()
	s.putLoginlessConfig()
	hub, credentials := s.newGitHub("network")
	platform := s.newPlatform(credentials)
	tenant := s.newTenant("tenant", hub.Scope+"network.git")
	tenant.wantNoSecret()
	network.outlastTwoTokens(hub, tenant, s.Get(s.sharedConfigRef()), stack.Background)
	platform.deleteCleanly()
}

// putGenerator has the story's token generated, under the keys that ECR's generator gives.
func (s *story) putGenerator() {
	s.Helper()
	s.Apply(fmt.Sprintf(`
apiVersion: generators.external-secrets.io/v1alpha1
kind: ClusterGenerator
metadata: {name: %[1]s}
spec:
  kind: Fake
  generator:
    fakeSpec:
      data: {username: %[1]s, password: %[2]q, proxy_endpoint: %[3]q, expires_at: "1"}
`, s.name, s.token.Value, stack.ForgeURL))
}

func generatedRegistryLogin(via string) func(*story) {
	return func(s *story) {
		charts := strings.TrimPrefix(s.account.Scope(), "https://") + "charts"
		s.stack.PushChart(s.T, s.token, charts, "web")
		s.putGenerator()
		input := `
composed: {labels: {team: "${name}"}, annotations: {note: "{{ .password }}"}}
credentials:
- name: registry
  scopes: ["oci://` + charts + `"]
  from: {externalSecret: {generatorRef: {kind: ClusterGenerator, name: "${name}"}, refreshInterval: 5s}}
  consumers: [argocd]
argocd:
`
		if via != "" {
			input += "  via: {" + via + "}"
		}
		apps := &manifests{story: s, repository: stack.Repository{URL: charts}}
		x := s.newXR(clusterXR)
		x.compose(input, s.edit(apps.application("chart"), "path: k8s", "chart: web, targetRevision: 1.0.0"))
		x.apply("")
		s.Await(x.resource("chart"), "is Synced", func(o rig.Object) bool { return o.Text("status.sync.status") == "Synced" })
		x.awaitReady()

		s.rotateToken()
		s.putGenerator()
		apps.awaitPasswords(s.token.Value)
		if made := s.repositorySecrets(charts)[0]; made.Text("metadata.labels.team") != s.name ||
			made.Text("metadata.annotations.note") != "{{ .password }}" {
			s.Errorf("the Secret has the metadata %s", rig.ToJSON(made.At("metadata").Struct))
		}
		x.deleteCleanly()
		apps.awaitPasswords()
	}
}
