//go:build e2e

package e2e

import (
	"fmt"

	"github.com/function-git-access/function-git-access/test/stack"
)

// appliedWorkspace starts a story with one Workspace, on a copy of its config.
func appliedWorkspace(s *story, l layout) (*xr, *module) {
	s.Helper()
	network := s.newModule()
	s.putConfig(l)
	x := s.newXR(l.xr)
	x.compose(stepCredential+"terraform: {}", s.workspace(l, network.repository.URL))
	x.apply("")
	x.awaitReady()
	network.wantJournal("created")
	return x, network
}

// slowDestroy is enough failed attempts for Kubernetes to have deleted whatever
// nothing guards.
const slowDestroy = 4

func deleteXR(l layout, order stack.Propagation) func(*story) {
	return func(s *story) {
		x, network := appliedWorkspace(s, l)

		release := network.holdDestroy()
		x.delete(order)
		network.awaitHeldDestroys(slowDestroy)
		release()

		x.awaitAllGone()
		network.wantJournal("created destroyed")
	}
}

func dropWorkspace(l layout) func(*story) {
	return func(s *story) {
		x, network := appliedWorkspace(s, l)
		workspace := x.resource("network")

		release := network.holdDestroy()
		x.compose(stepCredential + "terraform: {}")
		network.awaitHeldDestroys(slowDestroy / 2)
		s.rotateToken()
		s.putStepCredential()
		x.awaitToken(1)
		s.wake(workspace)
		network.awaitHeldDestroys(slowDestroy / 2)
		release()

		s.AwaitGone(workspace)
		x.awaitComposesOnly(0)
		x.deleteCleanly(network)
	}
}

// awaitComposesOnly waits until the function has cleaned up, and this many
// resources of the earlier step are left.
func (x *xr) awaitComposesOnly(count int) {
	x.Helper()
	x.eventually("the function composes nothing", func() error {
		if left := x.composed(); len(left) != count {
			return fmt.Errorf("the XR composes %d resources, want %d", len(left), count)
		}
		return nil
	})
}

func openTofu(s *story) {
	if stack.OpenTofuBinary() == "" {
		s.Skip("provider-opentofu is no Go module, and cannot be built here; set PROVIDER_OPENTOFU to its binary")
	}
	deleteXR(layout{xr: clusterXR, apiVersion: "opentofu.upbound.io/v1beta1", configKind: "ProviderConfig"},
		stack.Foreground)(s)
}
