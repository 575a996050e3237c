//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

// editOriginal: the copy follows a harmless edit, which the provider takes with no restart,
// and stays behind a move while its token goes on rotating.
func editOriginal(s *story) {
	x, network := appliedWorkspace(s, clusterScoped)
	workspace := x.resource("network")

	harmless := s.edit(s.ownBackend(), "in_cluster_config", "insecure = false\n    in_cluster_config")
	s.putConfigWith(clusterScoped, harmless, "[]")
	x.awaitReconciles(1)
	if !strings.Contains(s.configOf(clusterScoped, workspace).Text("spec.configuration"), "insecure") {
		s.Error("the copy did not follow")
	}
	network.awaitNewCommitApplied(workspace)

	s.putConfigWith(clusterScoped, s.edit(harmless, `"`+s.name+`"`, `"moved"`), "[]")
	s.rotateToken()
	s.putStepCredential()
	x.awaitReconciles(1)
	x.await("GitAccessReady", "False", "by its secret_suffix")
	x.awaitToken(1)
	network.awaitNewCommitApplied(workspace)
	x.deleteCleanly(network)
}

// collision: two XRs name one state, from different namespaces and API groups. The second
// would destroy what the first has made.
func collision(s *story) {
	const input = stepCredential + `terraform: {providerConfig: {backend: {suffix: "collision"}}}`
	named := func(s *story, l layout, m *module, name string) string {
		return s.edit(s.workspace(l, m.repository.URL), "annotations: {",
			"annotations: {crossplane.io/external-name: "+name+", ")
	}
	theirs, first := s.newModule(), s.newXR(namespacedXR)
	first.compose(input, named(s, namespaced, theirs, "web"))
	first.apply("")
	first.awaitReady()

	for i, l := range []layout{namespaced, clusterScoped} {
		other := newStory(s.T, s.stack, fmt.Sprint("CollisionNewcomer", i))
		network, second := other.newModule(), other.newXR(l.xr)
		second.compose(input, named(other, l, network, "web"))
		second.apply("")
		second.await("GitAccessReady", "False", "[StateInUse]")
		second.awaitReconciles(2)
		if made := second.composed("Workspace"); len(made) > 0 {
			s.Errorf("the second Workspace was created: %s", rig.ToJSON(made[0].Struct))
		}

		second.compose(input, named(other, l, network, other.name))
		second.awaitReady()
		second.deleteCleanly(network)
	}
	theirs.wantJournal("created")
	first.deleteCleanly(theirs)
}
