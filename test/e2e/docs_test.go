//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// This file has the stories that run the commands of the manual.

// snippets returns the code blocks of one language in a section of the docs.
func (s *story) snippets(page, heading, language string, want int) []string {
	s.Helper()
	_, section, _ := strings.Cut(rig.ReadFile(s.T, rig.Root(), "docs", page), heading+"\n")
	section = regexp.MustCompile(`\n###? `).Split(section, 2)[0]
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?) *```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) != want {
		s.Fatalf("%s has %d blocks under %q, and this story follows %d", page, len(blocks), heading, want)
	}
	return blocks
}

// shell runs commands as an administrator would, in a directory.
func (s *story) shell(dir, commands string) string {
	s.Helper()
	cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", commands)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(filepath.Dir(s.stack.Kubeconfig)), "CHECKPOINT_DISABLE=1",
	}
	return rig.Must(s.T, cmd)
}

// tutorialsXRD is installed with the others too, as a controller of a new kind can be ahead of its permissions.
func tutorialsXRD(t *testing.T) string {
	t.Helper()
	xrd := regexp.MustCompile(`(?s)(apiVersion: apiextensions.crossplane.io/v2\n.*?\n)EOF`)
	return xrd.FindStringSubmatch(rig.ReadFile(t, rig.Root(), "docs", "tutorial.md"))[1]
}

func tutorial(s *story) {
	network, apps := s.newModule(), s.newManifests()
	dir := s.TempDir()
	owner := s.edit(s.snippets("tutorial.md", "# Tutorial", "sh", 1)[0], "https://git.example.com/acme",
		strings.TrimSuffix(s.account.Scope(), "/"))
	follow := func(heading string) string {
		s.Helper()
		return s.shell(dir, owner+s.snippets("tutorial.md", heading, "sh", 1)[0])
	}

	rig.WriteFile(s.T, dir, "token", s.token.Value+"\n")
	follow("## 1. Store the token")
	follow("## 2. Say where the state goes")
	follow("## 3. Define a kind of XR")
	follow("## 4. Write the Composition")
	const promised = "serves 1 Workspace, 1 repository Secret, 1 Application"
	if printed := follow("## 5. Create an XR"); !strings.HasSuffix(strings.TrimSpace(printed), promised) {
		s.Errorf("it printed:\n%s", printed)
	}
	network.wantJournal("created")
	application := applicationKind.Named(stack.ArgoCDNamespace, "first-apps")
	apps.awaitSynced(application)

	s.rotateToken()
	rig.WriteFile(s.T, dir, "token", s.token.Value+"\n")
	follow("## 6. Rotate the token")
	x := s.newXR(clusterXR)
	x.ref.Kind, x.ref.Name = "Environment", "first"
	x.awaitToken(2)
	apps.awaitNewCommitSynced(application)

	follow("## Clean up")
	x.awaitAllGone()
	network.wantJournal("created destroyed")
}

func tokenRevokedDuringADestroy(s *story) {
	x, network := appliedWorkspace(s, clusterScoped)
	workspace := x.resource("network")
	s.rotateToken()
	x.delete(stack.Background)
	s.AwaitCondition(workspace, "Synced", "False", "")

	commands := s.snippets("troubleshooting.md", "### A token was revoked during a destroy", "sh", 1)[0]
	s.shell(s.TempDir(), strings.NewReplacer(
		"WORKSPACE", workspace.Name, "USER:TOKEN@HOST", "git:"+s.token.Value+"@"+stack.ForgeURL[len("https://"):],
	).Replace(commands))
	x.awaitAllGone()
	network.wantJournal("created destroyed")
}

func namespaceDeletedFirst(s *story) {
	x, network := appliedWorkspace(s, namespaced)
	workspace := x.resource("network")
	namespace := stack.Ref{APIVersion: "v1", Kind: "Namespace", Name: s.name}
	s.Delete(namespace, stack.Background)
	s.AwaitCondition(workspace, "Synced", "False", "")

	commands := s.snippets("troubleshooting.md", "### A namespace was deleted before its XRs", "sh", 1)[0]
	s.shell(s.TempDir(), strings.NewReplacer("WORKSPACE", workspace.Name, "NAMESPACE", s.name).Replace(commands))
	s.AwaitGone(namespace)
	network.wantJournal("created")
}

// wholeExamples applies each example as it is. The XR of one that would have something reach a public
// forge or a store is only checked by the API server.
func wholeExamples(s *story) {
	reachesOut := regexp.MustCompile(`kind: (Workspace|Application|Object)|externalSecret|bootstrap:|via:`)
	s.CreateNamespace("team-a")
	s.CreateNamespace("ingress")
	for _, dir := range rig.Examples() {
		s.Log(filepath.Base(dir))
		xrFile := "xr.yaml"
		if filepath.Base(dir) == "claim" {
			xrFile = "claim.yaml"
		}
		s.shell(dir, "kubectl apply --server-side --force-conflicts -f xrd.yaml -f composition.yaml")
		s.eventually("the XR is valid", func() error {
			_, err := rig.Output(exec.Command("kubectl", "--kubeconfig", s.stack.Kubeconfig, "apply", "--dry-run=server",
				"-f", filepath.Join(dir, xrFile)))
			return err
		})
		if reachesOut.MatchString(rig.ReadFile(s.T, dir, "composition.yaml")) {
			continue
		}
		s.shell(dir, "kubectl apply --server-side --force-conflicts -f cluster.yaml -f "+xrFile)
		s.AwaitCondition(stack.RefOf(rig.Objects(s.T, rig.ReadFile(s.T, dir, xrFile))[0]), "Ready", "True", "")
		s.shell(dir, "kubectl delete -f "+xrFile)
	}
}
