//go:build e2e

// Package e2e tests the packaged function on the real stack. Each scenario is
// a story, and is judged by what the real systems did.
package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/stack"
)

// sideBySide has the stories that share the stack. To add one, write a
// function and list it here.
var sideBySide = map[string]func(*story){
	"ReadmeClusterScoped": readmeClusterScoped,
	"ReadmeNamespaced":    readmeNamespaced,
	"SiblingExample":      siblingExample,

	"Tutorial":                  tutorial,
	"TokenRevokedDuringDestroy": tokenRevokedDuringADestroy,
	"NamespaceDeletedFirst":     namespaceDeletedFirst,

	"RotateStepCredential":    rotateStepCredential,
	"RotateSecret":            rotateSecret,
	"RotateConnectionDetails": rotateConnectionDetails,
	"RotateExternalSecret":    rotateExternalSecret,
	"RotateThroughVia":        rotateThroughVia,

	"DeleteClusterScopedInBackground": deleteXR(clusterScoped, stack.Background),
	"DeleteClusterScopedInForeground": deleteXR(clusterScoped, stack.Foreground),
	"DeleteNamespacedInBackground":    deleteXR(namespaced, stack.Background),
	"DeleteNamespacedInForeground":    deleteXR(namespaced, stack.Foreground),
	"DeleteMixedInBackground":         deleteXR(mixed, stack.Background),
	"DeleteMixedInForeground":         deleteXR(mixed, stack.Foreground),
	"DropClusterScopedWorkspace":      dropWorkspace(clusterScoped),
	"DropNamespacedWorkspace":         dropWorkspace(namespaced),
	"DropMixedWorkspace":              dropWorkspace(mixed),

	"DeleteMinterInBackground": minterGoesLast(deleteInBackground),
	"DeleteMinterInForeground": minterGoesLast(deleteInForeground),
	"DropMinter":               minterGoesLast(dropEverything),
	"DeleteHookInBackground":   hookRuns(deleteInBackground),
	"DeleteHookInForeground":   hookRuns(deleteInForeground),
	"DropHook":                 hookRuns(dropApplication),

	"NewApplications": noApplicationMeetsALockedRepository(foundApplication),
	"NewBootstraps":   noApplicationMeetsALockedRepository(bootstrapThroughVia),
	"HeldBack":        heldBackBeforeALaterStep,
	"FailingStore":    failingStore,
	"FiveWorkspaces":  fiveWorkspaces,

	"AddStepToClusterScoped":      addStep(clusterScoped),
	"AddStepToNamespaced":         addStep(namespaced),
	"RemoveStepFromClusterScoped": removeStep(clusterScoped),
	"RemoveStepFromNamespaced":    removeStep(namespaced),

	"Adopt":               adopt,
	"TwoLoginsOnOneHost":  twoLoginsOnOneHost,
	"EditOriginal":        editOriginal,
	"Collision":           collision,
	"ChartsFromARegistry": chartsFromARegistry,

	"SharedConfig":               sharedConfig,
	"SharedConfigAndBack":        sharedConfigAndBack,
	"SharedRotationInBackground": rotateSharedMidDestroy(stack.Background),
	"SharedRotationInForeground": rotateSharedMidDestroy(stack.Foreground),
	"SharedOutlivesItsEntry":     sharedOutlives(removeEntry),
	"SharedOutlivesInBackground": sharedOutlives(deleteInBackground),
	"SharedOutlivesInForeground": sharedOutlives(deleteInForeground),
	"CopyClusterConfig":          copyClusterConfig,

	"GithubAppInBackground": gitHubApp(stack.Background),
	"GithubAppInForeground": gitHubApp(stack.Foreground),
	"SharedGithubApp":       sharedGitHubApp,
	"GeneratorDirectly":     generatedRegistryLogin(""),
	"GeneratorThroughVia":   generatedRegistryLogin("providerKubernetes: {providerConfigRef: {name: in-cluster}}"),
	"Fleet":                 fleet,

	"MissingSource":   missingSource,
	"OtherTenant":     otherTenant,
	"ForgedClaim":     forgedClaim,
	"ExistingSecret":  existingSecret,
	"ManualBootstrap": manualBootstrap,
	"OpenTofu":        openTofu,
}

// alone has the stories that restart a server or remove a CRD, which would disturb the others.
var alone = map[string]func(*story){
	"MissingKind":     missingKind,
	"MoveState":       moveState,
	"RestartFunction": restartFunction,
	// This comes last, as it replaces the XRDs.
	"WholeExamples": wholeExamples,
}

func testStack(t *testing.T) {
	running := stack.Start(t, packageRef)
	running.InstallXRDs(rig.ReadFile(t, "testdata", "xrds.yaml") + "---\n" +
		rig.ReadFile(t, rig.Root(), "example", "shared-config", "xrd.yaml") + "---\n" +
		rig.ReadFile(t, rig.Root(), "example", "claim", "xrd.yaml") + "---\n" + tutorialsXRD(t))
	t.Run("SideBySide", func(t *testing.T) {
		for name, tell := range sideBySide {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				tell(newStory(t, running, name))
			})
		}
	})
	for _, name := range slices.Sorted(maps.Keys(alone)) {
		t.Run(name, func(t *testing.T) { alone[name](newStory(t, running, name)) })
	}
	// These are no subtests, so that they also judge a run of one story.
	nothingWasDenied(t, running)
	nothingLeaked(t, running)
}

func nothingWasDenied(t *testing.T, running *stack.Stack) {
	requests, denied := running.Requests(t), map[string]int{}
	if len(requests) == 0 {
		t.Error("the audit log is empty")
	}
	for _, r := range requests {
		if r.Denied() {
			denied[r.User.Username+" "+r.Verb+" "+r.RequestURI]++
		}
	}
	for request, count := range denied {
		t.Errorf("denied %d times: %s", count, request)
	}
}

// nothingLeaked searches the logs and events. Each story searches its own
// objects before it deletes them.
func nothingLeaked(t *testing.T, running *stack.Stack) {
	texts := running.Logs()
	var events strings.Builder
	for _, event := range running.Cluster(t).List(stack.Ref{APIVersion: "v1", Kind: "Event"}, "") {
		events.WriteString(event.Text("message") + "\n")
	}
	texts["the events"] = events.String()
	if texts["the events"] == "" || texts["function-git-access"] == "" {
		t.Error("there are no events, or the function logged nothing")
	}
	for name, text := range texts {
		wantNoToken(t, running, name, text)
	}
}

func wantNoToken(t *testing.T, running *stack.Stack, where, text string) {
	t.Helper()
	for _, token := range running.Forge.Tokens() {
		if rig.Reveals(text, token) {
			t.Errorf("a token is in %s", where)
		}
	}
}
