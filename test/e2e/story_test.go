//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// A story has what one scenario needs to itself: an account at the forge, a
// token and a namespace. These, and its XR and Composition, all have its name.
type story struct {
	*testing.T
	stack.Cluster

	stack   *stack.Stack
	name    string
	account *stack.Account
	token   stack.Token
}

var wordStart = regexp.MustCompile(`(.)([A-Z])`)

func newStory(t *testing.T, running *stack.Stack, title string) *story {
	t.Helper()
	name := strings.ToLower(wordStart.ReplaceAllString(title, "$1-$2"))
	s := &story{T: t, Cluster: running.Cluster(t), stack: running, name: name, account: running.Forge.NewAccount(t, name)}
	s.token = s.account.MintToken()
	s.CreateNamespace(name)
	return s
}

// fill writes the story's name and its account's URL into a manifest.
func (s *story) fill(manifest string) string {
	return strings.NewReplacer("${name}", s.name, "${scope}", s.account.Scope()).Replace(manifest)
}

// edit replaces text that has to be there, so that a story notices when a file
// that it borrows has changed.
func (s *story) edit(text, from, to string) string {
	s.Helper()
	if !strings.Contains(text, from) {
		s.Fatalf("there is no %q in:\n%s", from, text)
	}
	return strings.ReplaceAll(text, from, to)
}

func (s *story) eventually(what string, check func() error) {
	s.Helper()
	stack.Eventually(s.T, what, check)
}

var secretKind = stack.Ref{APIVersion: "v1", Kind: "Secret"}

// putToken keeps the story's token in a Secret.
func (s *story) putToken(namespace, name string) {
	s.Helper()
	s.Apply(rig.SecretManifest("namespace: "+namespace+", name: "+name, map[string]string{"token": s.token.Value}))
}

// putStepCredential keeps the token where every story's step credential, git, is read from.
func (s *story) putStepCredential() { s.putToken(stack.CrossplaneNamespace, s.name) }

// putInStore keeps the token in a ClusterSecretStore of External Secrets' fake provider.
func (s *story) putInStore(store, key string) {
	s.Helper()
	s.putJSONInStore(store, key, fmt.Sprintf(`{"token": %q}`, s.token.Value))
}

func (s *story) putJSONInStore(store, key, value string) {
	s.Helper()
	s.Apply(fmt.Sprintf(`
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: {name: %s}
spec:
  provider:
    fake:
      data: [{key: %q, value: %q}]
`, store, key, value))
}

// rotateToken gives the story a new token, and revokes the old one at once.
func (s *story) rotateToken() {
	s.Helper()
	old := s.token
	s.token = s.account.MintToken()
	old.Revoke()
}
