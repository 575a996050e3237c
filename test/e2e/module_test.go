//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// A module is a private Terraform module that writes each create and destroy
// into a journal. A lost state shows there as a second create.
type module struct {
	*story
	repository stack.Repository
	dir        string
	commits    int
}

const moduleCode = `resource "terraform_data" "thing" {
  provisioner "local-exec" {
    command = "echo created >> %[1]s/journal"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "if [ -e %[1]s/hold ]; then echo held >> %[1]s/hold; exit 1; fi; echo destroyed >> %[1]s/journal"
  }
}
`

func (s *story) newModule() *module { return s.newModuleOf(s.account, "network") }

func (s *story) newModuleOf(account *stack.Account, name string) *module {
	s.Helper()
	m := &module{story: s, repository: account.NewRepository(name), dir: s.TempDir()}
	m.repository.AddFile("main.tf", fmt.Sprintf(moduleCode, m.dir))
	return m
}

func (m *module) words(file string) []string {
	content, _ := os.ReadFile(filepath.Join(m.dir, file)) // none is an empty one
	return strings.Fields(string(content))
}

func (m *module) wantJournal(want string) {
	m.Helper()
	if got := strings.Join(m.words("journal"), " "); got != want {
		m.Errorf("the journal of %s reads %q, want %q", m.repository.URL, got, want)
	}
}

// holdDestroy makes every destroy fail, until release is called.
func (m *module) holdDestroy() (release func()) {
	m.Helper()
	marker := rig.WriteFile(m.T, m.dir, "hold", "")
	return func() {
		if err := os.Remove(marker); err != nil {
			m.Fatal(err)
		}
	}
}

// awaitHeldDestroys waits for this many more attempts. The provider downloads
// the module before each, so each shows that its credentials still work.
func (m *module) awaitHeldDestroys(attempts int) {
	m.Helper()
	want := len(m.words("hold")) + attempts
	m.eventually("the provider tries to destroy "+m.repository.URL, func() error {
		if got := len(m.words("hold")); got < want {
			return fmt.Errorf("it has tried %d times, want %d", got, want)
		}
		return nil
	})
}

// awaitNewCommitApplied shows that a Workspace can download the module now.
func (m *module) awaitNewCommitApplied(workspace stack.Ref) {
	m.Helper()
	m.commits++
	output := fmt.Sprint("commit", m.commits)
	m.repository.AddFile(output+".tf", `output "`+output+`" { value = "applied" }`)
	m.wake(workspace)
	m.Await(workspace, "has applied "+output, func(o rig.Object) bool {
		return o.Text("status.atProvider.outputs."+output) == "applied"
	})
}

// wake saves the wait for a provider's next poll, which is ten minutes away.
func (s *story) wake(resource stack.Ref) {
	s.Helper()
	s.Annotate(resource, "example.org/woken", time.Now().Format(time.RFC3339Nano))
}
