//go:build e2e && bench

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

const fleetSize = 100

// TestControlPlane measures what 100 XRs cost the real stack, each with one paused Workspace. It is a benchmark,
// but the stack needs a test. `make bench-stack` runs it.
func TestControlPlane(t *testing.T) {
	publishPackage(t)
	t.Run("Copies", func(t *testing.T) {
		s := newMeasuredStory(t)
		s.measure(storedToken+"terraform: {}", fleetSize)
	})
	t.Run("Shared", func(t *testing.T) {
		s := newMeasuredStory(t)
		s.newPlatform(storedToken)
		s.measure(noCredential, 1)
	})
}

func newMeasuredStory(t *testing.T) *story {
	t.Helper()
	running := stack.Start(t, packageRef)
	running.InstallXRDs(rig.ReadFile(t, "testdata", "xrds.yaml"))
	s := newStory(t, running, "Measured")
	s.putLoginlessConfig()
	s.putSharedToken()
	return s
}

// measure takes the input of each XR, and how many Secrets then hold the token.
func (s *story) measure(input string, secrets int) {
	// The provider takes many seconds for each Workspace, one at a time, which would hide all else.
	workspace := s.edit(s.workspace(mixed, s.account.Scope()+"module.git"), "annotations: {",
		`annotations: {crossplane.io/paused: "true", gotemplating.fn.crossplane.io/ready: "True", `)
	tenants := *s
	tenants.name = "tenant"
	first := tenants.newXR(clusterXR)
	first.compose(s.fill(input), workspace)

	s.phase("creation", func(start time.Time) {
		for i := range fleetSize {
			x := *first
			x.ref.Name = fmt.Sprint("tenant-", i)
			x.apply("")
		}
		for _, condition := range []string{"GitAccessReady", "Ready"} {
			s.awaitCount(clusterXR, fleetSize, func(o rig.Object) bool {
				return strings.HasPrefix(o.Name(), "tenant-") && o.Condition(condition).Text("status") == "True"
			})
			s.Logf("all are %s after %s", condition, time.Since(start).Round(time.Second))
		}
	})
	first.ref.Name = "tenant-0"
	s.Logf("an XR composes %d objects beside its Workspace", len(first.composed())-1)
	s.phase("a quiet minute", func(time.Time) { time.Sleep(time.Minute) })
	s.phase("rotation", func(time.Time) {
		s.rotateToken()
		s.putSharedToken()
		s.awaitCount(secretKind, secrets,
			func(o rig.Object) bool { return strings.Contains(o.Data()[".git-credentials"], s.token.Value) })
	})
}

func (s *story) awaitCount(kind stack.Ref, want int, counts func(rig.Object) bool) {
	s.Helper()
	s.eventually(fmt.Sprint(want, " of kind ", kind.Kind, " are there"), func() error {
		others := func(o rig.Object) bool { return !counts(o) }
		if got := len(slices.DeleteFunc(s.List(kind, ""), others)); got != want {
			return fmt.Errorf("%d are", got)
		}
		return nil
	})
}

// phase logs how long something takes, and the function's calls and Crossplane's writes in that time.
func (s *story) phase(name string, do func(start time.Time)) {
	calls := func() int { return strings.Count(s.stack.Function.Log(), "Ran function") }
	start, callsBefore := time.Now(), calls()
	do(start)
	took, writes := time.Since(start), map[string]int{}
	for _, r := range s.stack.Requests(s.T) {
		isWrite := r.Verb == "create" || r.Verb == "patch" || r.Verb == "update"
		if isWrite && r.Received.After(start) && strings.HasSuffix(r.User.Username, ":crossplane") {
			writes[r.ObjectRef.Resource]++
		}
	}
	s.Logf("%s: %s, %d calls, and writes to %v", name, took.Round(100*time.Millisecond), calls()-callsBefore, writes)
}
