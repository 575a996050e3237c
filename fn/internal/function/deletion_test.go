package function_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// usesIn returns each Usage as "KIND by KIND", sorted.
func usesIn(rsp rig.Response) []string {
	var uses []string
	for _, usage := range rsp.Role("usage") {
		uses = append(uses, usage.Text("spec.of.kind")+" by "+usage.Text("spec.by.kind"))
	}
	slices.Sort(uses)
	return uses
}

const (
	finalizer = "namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]"
	minter    = "minter: {apiVersion: gitea/v1, kind: Token, metadata: {name: minter}}\n"
	minted    = "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], " +
		"from: {connectionDetails: {resource: minter}}}]\n"
)

// afterMinting settles a composer whose sibling minter has connection details.
func afterMinting(t *testing.T, c *rig.Composer) rig.Response {
	t.Helper()
	c.Reconcile(t)
	if observed := c.Observed["minter"]; observed != nil {
		observed.ConnectionDetails = map[string][]byte{"token": []byte(fixture.Token)}
	}
	return settle(t, c)
}

func TestOrderOfDeletion(t *testing.T) {
	const (
		ofConfig = "ProviderConfig by Workspace"
		ofSecret = "Secret by ProviderConfig"
		mounting = "terraform: {providerConfig: {credentials: [{filename: f, source: Secret, secretRef: {name: cloud, " +
			"key: k}}]}}"
		cloud = "cloud: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, " +
			"metadata: {namespace: crossplane-system, name: x}, spec: {target: {name: cloud}}}\n"
	)
	w, reading := fixture.Remote("w", fixture.Network), fixture.Reading(fixture.Network)
	for name, tc := range map[string]struct {
		input, earlier string
		want           []string
	}{
		"ASecretIsGuardedOnce": {
			earlier: w + fixture.Remote("x", fixture.Network) + fixture.Remote("z", fixture.Network),
			want:    []string{ofConfig, ofConfig, ofConfig, ofSecret},
		},
		"AMinterOutlivesTheConfig": {
			input: minted + fixture.Declared, earlier: w + minter, want: []string{ofConfig, ofSecret, "Token by ProviderConfig"},
		},
		"SoDoesWhatItMounts": {
			input: mounting, earlier: w + cloud, want: []string{"ExternalSecret by ProviderConfig", ofConfig},
		},
		"AnApplicationThatGoesAtOnceNeedsNothing": {
			input: fixture.GitLab + "argocd: {}", earlier: fixture.Application("app", reading),
		},
		"OneWithAFinalizerKeepsItsSecretAndMinter": {
			input: minted + "argocd: {}", earlier: minter + fixture.ApplicationWith("app", finalizer, reading),
			want: []string{"Secret by Application", "Token by Secret"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{Input: cmp.Or(tc.input, fixture.GitLab+fixture.Declared), Earlier: tc.earlier})
			wantEqual(t, "Usages", tc.want, usesIn(afterMinting(t, c)))
		})
	}
}

func TestDroppedMinterGoesAfterTheWorkspacesDroppedWithIt(t *testing.T) {
	const ofMinter = "Token by ProviderConfig"
	stays := fixture.Remote("stays", fixture.Network)
	c := fixture.Composer(t,
		rig.Composer{Input: minted + fixture.Declared, Earlier: minter + stays + fixture.Remote("w", fixture.Network)})
	afterMinting(t, c)
	c.Earlier = stays
	drop(c, "w")
	// Crossplane goes on observing a resource that it could not delete.
	rig.Object{Struct: c.Observed["minter"].GetResource()}.
		SetText("metadata.annotations[usage.crossplane.io/deletion-attempt-with-policy]", "Background")
	_, during := c.Run(t)
	wantEqual(t, "guarded while it destroys", true, slices.Contains(usesIn(during), ofMinter))
	c.Objects = nil
	_, after := c.Run(t)
	wantEqual(t, "guarded afterwards", false, slices.Contains(usesIn(after), ofMinter))
}

func TestDroppedResourcesRotateUntilTheyAreGone(t *testing.T) {
	const sections = "argocd: {}\nterraform: {providerConfig: {}, nestedCredentials: [b]}\n"
	for name, earlier := range map[string]string{
		"Workspace": fixture.Remote("it", repositoryOf("a")),
		"Application": fixture.ApplicationWith("it", finalizer,
			"sources: [{repoURL: '"+repositoryOf("a")+"'}, {repoURL: '"+repositoryOf("b")+"'}]"),
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: sections + credentialsOf("a", "b"), Earlier: earlier, Cluster: vault{"a": "1", "b": "1"}.String(),
			})
			before := settle(t, c)
			drop(c, "it")
			c.Earlier, c.Input, c.Cluster = "", credentialsOf("a", "b"), vault{"a": "2", "b": "2"}.String()
			during := settle(t, c)
			wantTokens(t, secretsOf(during), "a-2", "b-2")
			wantEqual(t, "Secrets", len(secretsOf(before)), len(secretsOf(during)))

			c.Input = credentialsOf("a")
			rsp := c.Reconcile(t)
			wantTokens(t, secretsOf(rsp), "a-2")
			wantText(t, rsp.Message(), string(problem.Withdrawn))

			c.Objects = nil
			wantEqual(t, "keys once it is gone", 0, len(c.Reconcile(t).Keys("")))
		})
	}
}

func TestDroppedWorkspaceKeepsALoginThatOthersNoLongerGet(t *testing.T) {
	const credentials = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, " +
		"scopes: ['https://h.test']}]\n"
	stays := fixture.Remote("stays", fixture.Network)
	c := fixture.Composer(t, rig.Composer{
		Input:   credentials + "terraform: {providerConfig: {}, nestedCredentials: [other]}",
		Earlier: stays + fixture.Remote("w", fixture.Network),
	})
	settle(t, c)
	drop(c, "w")
	c.Input, c.Earlier = credentials+fixture.Declared, stays
	wantTokens(t, settle(t, c).Role("files"), "other", "token")
	c.Objects = nil
	wantTokens(t, settle(t, c).Role("files"), "token")
}

func TestSecretStaysWhileAnEnvNamesIt(t *testing.T) {
	const original = "{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default}, " +
		"spec: {}}\n"
	workspace := func(key string) string {
		return fixture.Workspace(key, "tf.m.upbound.io/v1beta1", "namespace: ns", fixture.RemoteSpec(repositoryOf("a")))
	}
	setUp := func(t *testing.T) (c *rig.Composer, secretKey string) {
		t.Helper()
		c = fixture.Composer(t, rig.Composer{
			Input:   "terraform: {usages: false, nestedCredentials: [b]}\n" + credentialsOf("a", "b"),
			Earlier: workspace("stays") + workspace("w"), Cluster: original + vault{"a": "1", "b": "1"}.String(),
		})
		return c, settle(t, c).Keys("gitaccess-files")[0]
	}
	t.Run("OfADroppedWorkspace", func(t *testing.T) {
		c, secretKey := setUp(t)
		drop(c, "w")
		c.Earlier, c.Input = workspace("stays"), "terraform: {usages: false}\n"+credentialsOf("a", "b")
		c.Reconcile(t)
		wantTokens(t, []rig.Object{settle(t, c).Resource(secretKey)}, "a-1", "b-1")
		c.Objects = nil
		wantEqual(t, "once it is gone", true, settle(t, c).Resource(secretKey).Struct == nil)
	})
	t.Run("OfAReleasedWorkspace", func(t *testing.T) {
		c, secretKey := setUp(t)
		env := rig.ToJSON(rig.Object{Struct: c.Observed["w"].GetResource()}.Get("spec.forProvider.env"))
		c.Input = credentialsOf("a", "b")
		c.Earlier = fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: ns",
			"forProvider: {source: Remote, module: 'git::"+repositoryOf("a")+"', env: "+env+"}")
		c.Reconcile(t)
		left := settle(t, c)
		wantEqual(t, "keys", []string{secretKey, "w"}, left.Keys(""))
		wantTokens(t, left.Role("files"), "a-1", "b-1")
	})
}
