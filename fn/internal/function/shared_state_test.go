package function_test

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	clusterGroup    = "tf.upbound.io/v1beta1"
	namespacedGroup = "tf.m.upbound.io/v1beta1"
	observeOnly     = ", managementPolicies: [Observe]"
)

// backendWith returns the spec of a config whose place is known, with more settings.
func backendWith(settings string) string {
	return "configuration: " + rig.Quote("terraform {\n backend \"s3\" {\n bucket = \"b\"\n"+settings+"\n}\n}")
}

var knownBackend = backendWith(`key = "k"`)

// withState returns a Workspace with an external name, and more of its spec.
func withState(key, name, spec string) string {
	return fixture.Workspace(key, clusterGroup, "annotations: {crossplane.io/external-name: '"+name+"'}",
		fixture.RemoteSpec(fixture.Network)+spec)
}

func TestTwoWorkspacesOfOneXRNeverShareAState(t *testing.T) {
	for name, input := range map[string]string{
		"Declared":     fixture.GitLab + fixture.Declared,
		"Copied":       fixture.GitLab + "terraform: {}",
		"NoCredential": "terraform: {}",
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: input, Cluster: fixture.DefaultConfig(knownBackend), Earlier: withState("a", "one", ""),
			})
			settle(t, c)
			c.Earlier = withState("a", "one", "") + withState("b", "one", "")
			wantRefused(t, c, problem.SharedState, `Workspace "b": would share its state with Workspace "a"`)

			// These are the message's remedies.
			c.Earlier = withState("a", "one", "") + withState("b", "one", observeOnly) + withState("c", "two", "")
			settle(t, c)
			c.Earlier = withState("a", "one", "") + withState("b", "one", "")
			wantRefused(t, c, problem.SharedState)
		})
	}
}

func TestAllowedMoveCannotJoinTwoStates(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   fixture.GitLab + "terraform: {}",
		Earlier: withState("a", "one", "") + withState("b", "one", ", providerConfigRef: {name: other}"),
		Cluster: fixture.DefaultConfig(knownBackend) +
			strings.Replace(fixture.DefaultConfig(backendWith(`key = "other"`)), "default", "other", 1),
	})
	settle(t, c)
	c.Input = fixture.GitLab + "terraform: {providerConfig: {}, allowBackendChange: true}"
	wantRefused(t, c, problem.SharedState)
}

func TestLiveWorkspacesThatShareAStateAreLeftAsTheyAre(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Cluster: fixture.DefaultConfig(knownBackend), Earlier: withState("a", "one", "") + withState("b", "one", ""),
	})
	before := settle(t, c)
	c.Input = fixture.GitLab + "terraform: {}"
	held := wantWaiting(t, c, problem.StateInUse, "shares its state")
	wantEqual(t, "keys", before.Keys(""), held.Keys(""))
	wantEqual(t, "the spec", rig.ToJSON(before.Resource("a").Get("spec")), rig.ToJSON(held.Resource("a").Get("spec")))
	c.Earlier = withState("a", "one", "") + withState("b", "one", observeOnly)
	settle(t, c)
}

func TestInitArgsGiveAStateOfItsOwn(t *testing.T) {
	withKey := func(key, state string) string {
		return strings.Replace(withState(key, "one", ""), "forProvider: {",
			"forProvider: {initArgs: ['-backend-config=key="+state+"'], ", 1)
	}
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.GitLab + "terraform: {}", Cluster: fixture.DefaultConfig(backendWith("")),
		Earlier: withKey("a", "a") + withKey("b", "b"),
	})
	settle(t, c)
	c.Earlier = withKey("a", "a") + withKey("b", "c")
	wantRefused(t, c, problem.BackendChange, "by its key")
}

func TestWorkspaceOfAnotherXRKeepsItsState(t *testing.T) {
	const input = fixture.GitLab + "terraform: {providerConfig: {backend: {suffix: shared}}}"
	composer := func(xr, apiVersion string) *rig.Composer {
		return fixture.Composer(t, rig.Composer{
			XR: xr, Input: strings.Replace(input, "name: git,", "name: git, shareWithXRNamespace: true,", 1),
			Earlier: fixture.Workspace("w", apiVersion, "name: web", fixture.RemoteSpec(fixture.Network)),
		})
	}
	first := composer(fixture.NamespacedXR(""), namespacedGroup)
	settle(t, first)
	theirs := rig.Object{Struct: first.Observed["w"].GetResource()}
	inTeamB := strings.Replace(fixture.NamespacedXR(""), "team-a", "team-b", 1)

	for says, second := range map[string]*rig.Composer{
		"a Workspace outside this namespace": composer(inTeamB, namespacedGroup),
		"Workspace team-a/web":               composer(fixture.LiveXR(""), clusterGroup),
	} {
		second.Objects = []rig.Object{theirs}
		wantEqual(t, "what is composed", 0, len(othersKeys(wantWaiting(t, second, problem.StateInUse, says))))
		second.Objects = nil
		settle(t, second)
	}

	// Two that were created at the same moment both say so.
	second := composer(inTeamB, namespacedGroup)
	before := settle(t, second)
	second.Objects = []rig.Object{theirs}
	sameDesired(t, before, wantWaiting(t, second, problem.StateInUse, "shares its state"))

	// One that was there before this function has to be found by the other.
	const label = "metadata.labels[gitaccess.fn.crossplane.io/state]"
	delete(rig.Object{Struct: second.Observed["w"].GetResource()}.At("metadata").Fields, "labels")
	wantEqual(t, "the label", theirs.Text(label), second.Reconcile(t).Resource("w").Text(label))
}

func TestNewWorkspaceWaitsForADroppedOnesDestroy(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: withState("old", "one", "")})
	settle(t, c)
	drop(c, "old")
	for _, c.Earlier = range []string{
		withState("new", "one", ""), fixture.Workspace("new", clusterGroup, "name: one", fixture.RemoteSpec(fixture.Network)),
	} {
		wantWaiting(t, c, problem.StateInUse)
	}
	c.Objects = nil
	settle(t, c)
}

func TestNewWorkspaceCannotTakeAGeneratedName(t *testing.T) {
	composer := func(earlier string) *rig.Composer {
		return fixture.Composer(t, rig.Composer{
			Input: fixture.GitLab + "terraform: {}", Cluster: fixture.DefaultConfig(knownBackend), Earlier: earlier,
		})
	}
	first := composer(fixture.Remote("w", fixture.Network))
	settle(t, first)
	theirs := rig.Object{Struct: first.Observed["w"].GetResource()}
	second := composer(withState("adopter", theirs.Name(), ""))
	second.Objects = []rig.Object{theirs}
	wantWaiting(t, second, problem.StateInUse, theirs.Name())
}

func TestStateName(t *testing.T) {
	for _, name := range []string{strings.Repeat("a", 64), "Upper", "under_score"} {
		c := fixture.Composer(t, rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: withState("w", name, "")})
		wantRefused(t, c, problem.InvalidStateName)
		c.Input = fixture.GitLab + "terraform: {providerConfig: {" + knownBackend + "}}"
		settle(t, c)
		c.Earlier = withState("w", "another", "")
		wantRefused(t, c, problem.BackendChange, "external-name")
	}
}

func TestEditOfAnOriginalNeverStopsRotation(t *testing.T) {
	for says, edited := range map[string]string{
		"ProviderConfig default: has moved its state backend, by its key": backendWith(`key = "moved"`),
		"by its novelty": backendWith("key = \"k\"\nnovelty = 1"),
		"by its syntax":  "configuration: 'terraform {'",
		"from the source Environment": knownBackend +
			", credentials: [{filename: .git-credentials, source: Environment, env: {name: LOGINS}}]",
	} {
		t.Run(says, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: "terraform: {}\n" + credentialsOf("a"), Earlier: fixture.Remote("w", repositoryOf("a")),
				Cluster: vault{"a": "1"}.String() + fixture.DefaultConfig(knownBackend),
			})
			want := settle(t, c).ConfigOf("w").Text("spec.configuration")
			c.Cluster = vault{"a": "2"}.String() + fixture.DefaultConfig(edited)
			for range 2 {
				rsp := wantWaiting(t, c, problem.OriginalChanged, says)
				wantEqual(t, "the configuration", want, rsp.ConfigOf("w").Text("spec.configuration"))
				wantTokens(t, rsp.Role("files"), "a-2")
			}
			c.Cluster = vault{"a": "2"}.String() + fixture.DefaultConfig(knownBackend)
			settle(t, c)
		})
	}
}

func TestCopyFollowsAHarmlessEdit(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.GitLab + "terraform: {}", Earlier: fixture.Remote("w", fixture.Network),
		Cluster: fixture.DefaultConfig(knownBackend),
	})
	initArgs := func(rsp rig.Response) bool {
		return strings.Contains(rig.ToJSON(rsp.Resource("w").Struct), "-reconfigure")
	}
	wantEqual(t, "the flag at first", false, initArgs(settle(t, c)))
	c.Cluster = fixture.DefaultConfig(backendWith("key = \"k\"\nuse_lockfile = true"))
	rsp := settle(t, c)
	wantText(t, rsp.ConfigOf("w").Text("spec.configuration"), "use_lockfile")
	wantEqual(t, "the flag", true, initArgs(rsp))

	c.Input, c.Cluster = fixture.GitLab+"terraform: {allowBackendChange: true}",
		fixture.DefaultConfig(backendWith(`key = "x"`))
	rsp = settle(t, c)
	wantText(t, rsp.ConfigOf("w").Text("spec.configuration"), `"x"`)
	wantEqual(t, "the flag during a move", false, initArgs(rsp))
}

func TestBackendFollowsALocalIntoTheModule(t *testing.T) {
	module := func(key, other string) string {
		return fixture.Inline("w", "locals {\n k = \""+key+"\"\n other = \""+other+"\"\n}\n")
	}
	for name, input := range map[string]string{
		"Declared": "terraform: {providerConfig: {" + backendWith("key = local.k") + "}}",
		"ItsOwn":   "terraform: {}",
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: input, Earlier: module("a", "a"), Cluster: fixture.DefaultConfig(backendWith("key = local.k")),
			})
			settle(t, c)
			c.Earlier = module("a", "b")
			settle(t, c)
			c.Earlier = module("b", "b")
			wantRefused(t, c, problem.BackendChange, "by its key")
		})
	}
}

func TestHeldWorkspaceKeepsItsHoldOnItsState(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
		Earlier: strings.Replace(withState("a", "one", ""), fixture.Network, repositoryOf("a"), 1),
	})
	settle(t, c)
	c.Cluster, c.Earlier = "", c.Earlier+withState("b", "one", "")
	wantRefused(t, c, problem.SharedState)
}

func TestHoldKeepsAWorkspaceOnItsState(t *testing.T) {
	workspace := func(name, variable, spec string) string {
		return onOpenTofu(fixture.Workspace("w", clusterGroup, "annotations: {"+name+"}",
			"forProvider: {source: Remote, module: '"+
				repositoryOf("a")+"', env: [{name: TF_VAR_k, value: "+variable+"}]}"+spec))
	}
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
		Earlier: workspace("crossplane.io/external-name: one", "old", observeOnly),
	})
	before := settle(t, c)
	c.Cluster, c.Earlier = "", workspace("", "new", "")
	sameDesired(t, before, wantWaiting(t, c, problem.SourceMissing))
}

func TestExternalNameOutlivesItsAnnotation(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: withState("w", "one", "")})
	before := settle(t, c)
	c.Earlier = fixture.Remote("w", fixture.Network)
	sameDesired(t, before, settle(t, c))
}

func TestWorkspaceOnItsOwnConfigIsGuardedToo(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: "terraform: {}", Earlier: fixture.Remote("a", fixture.Network),
		Cluster: fixture.DefaultConfig(knownBackend) +
			strings.Replace(fixture.DefaultConfig(backendWith(`key = "other"`)), "default", "other", 1),
	})
	settle(t, c)
	c.Earlier += withState("b", rig.Object{Struct: c.Observed["a"].GetResource()}.Name(), "")
	wantRefused(t, c, problem.SharedState)
	c.Earlier = fixture.Workspace("a", clusterGroup, "",
		fixture.RemoteSpec(fixture.Network)+", providerConfigRef: {name: other}")
	wantRefused(t, c, problem.BackendChange, "by its key")
}

func TestOriginalsLocalThatAModuleReadsStopsNoRotation(t *testing.T) {
	original := func(key string) string {
		return fixture.DefaultConfig("configuration: 'locals { k = \"" + key + "\" }'")
	}
	c := fixture.Composer(t, rig.Composer{
		Input: "terraform: {nestedCredentials: [git]}\n" + fixture.GitLab, Cluster: original("a"),
		Earlier: fixture.Inline("w", "terraform {\n backend \"s3\" { key = local.k }\n}"),
	})
	settle(t, c)
	c.Cluster = original("b")
	wantWaiting(t, c, problem.OriginalChanged, "by its key")
}
