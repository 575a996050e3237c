package function_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestLiveWorkspaceKeepsItsBackend(t *testing.T) {
	const (
		copied   = fixture.GitLab + "terraform: {}"
		unserved = fixture.GitLab + "argocd: {}"
	)
	sameElsewise := "configuration: " + rig.Quote(
		"provider \"aws\" {}\nterraform {\n # note\n backend \"s3\" {\n key=\"a\"\n secret_key = \"new\"\n }\n}",
	)
	for name, tc := range map[string]struct {
		before, after, original string
		refused                 bool
	}{
		"StepAdded":           {unserved, copied, fixture.S3("a"), false},
		"StepAddedWithConfig": {unserved, fixture.GitLab + fixture.Declared, fixture.S3("a"), true},
		"SameBackendDeclared": {
			copied, fixture.GitLab + "terraform: {providerConfig: {" + sameElsewise + "}}", fixture.S3("a"), false,
		},
		"OriginalReformatted": {copied, copied, sameElsewise, false},
		"SuffixChanged": {
			fixture.GitLab + fixture.Declared, fixture.GitLab + "terraform: {providerConfig: {backend: {suffix: b}}}",
			fixture.S3("a"), true,
		},
		"SecretNamespaceMoved": {
			fixture.GitLab + fixture.Declared, fixture.GitLab + fixture.Declared + "secretNamespace: b", fixture.S3("a"), true,
		},
		"ConfigNoLongerGiven": {fixture.GitLab + fixture.Declared, copied, fixture.S3("a"), true},
		"LeavesTheSelector": {
			fixture.GitLab + fixture.Declared, fixture.GitLab + "terraform: {providerConfig: {}, workspaces: {names: [x]}}",
			fixture.S3("a"), true,
		},
		"SectionRemoved":       {fixture.GitLab + fixture.Declared, unserved, fixture.S3("a"), true},
		"SectionOfCopyRemoved": {copied, unserved, fixture.S3("a"), false},
		"OtherCredential": {
			fixture.GitLab + fixture.Declared, strings.Replace(fixture.GitLab, "git,", "other,", 1) + fixture.Declared,
			fixture.S3("a"), false,
		},
		"Allowed": {
			copied, fixture.GitLab + "terraform: {providerConfig: {}, allowBackendChange: true}", fixture.S3("a"), false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input:   tc.before,
				Earlier: fixture.Remote("w", fixture.Network),
				Cluster: fixture.DefaultConfig(fixture.S3("a")),
			})
			before := settle(t, c)
			if c.Input, c.Cluster = tc.after, fixture.DefaultConfig(tc.original); tc.refused {
				wantRefused(t, c, problem.BackendChange, "allowBackendChange")
				return
			}
			// The old config stays until the Workspace is seen to have left it.
			moving := c.Reconcile(t)
			for _, key := range slices.Concat(before.Keys("gitaccess-config"), before.Keys("gitaccess-files")) {
				wantEqual(t, key+" is kept while it moves", true, moving.Available() && moving.Resource(key).Struct != nil)
			}
			after := settle(t, c)
			c.Observed = nil
			wantEqual(t, "keys", settle(t, c).Keys(""), after.Keys(""))
		})
	}
}

func TestUnknownBackendIsAwaited(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   "argocd: {}",
		Earlier: fixture.Workspace("w", "tf.upbound.io/v1beta1", "name: w", fixture.RemoteSpec(fixture.Network)),
	})
	before := settle(t, c)
	c.Input = fixture.GitLab + fixture.Declared
	sameDesired(t, before, wantWaiting(t, c, problem.ConfigMissing, "ProviderConfig default does not exist",
		"allowBackendChange"))
}

func TestNestedCredentialsRenameNothing(t *testing.T) {
	const both = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, " +
		"scopes: ['https://github.com/']}]\n"
	c := fixture.Composer(t, rig.Composer{Input: both + fixture.Declared, Earlier: fixture.Remote("w", fixture.Network)})
	before := settle(t, c)
	c.Input = both + "terraform: {providerConfig: {}, nestedCredentials: [other]}"
	after := settle(t, c)
	wantEqual(t, "keys", before.Keys(""), after.Keys(""))
	wantText(t, after.FilesOf("w")[".git-credentials"], fixture.Token, fixture.OtherToken)
}

func TestDroppedWorkspaceKeepsWhatItNeeds(t *testing.T) {
	for name, tc := range map[string]struct{ metadata, options, others string }{
		"Named":         {"name: w", "", ""},
		"GeneratedName": {"", "", ""},
		"NoUsages":      {"", ", usages: false", ""},
		"SharedConfig":  {"", "", fixture.Remote("stays", fixture.Network)},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: fixture.GitLab + "terraform: {providerConfig: {}" + tc.options + "}",
				Earlier: tc.others +
					fixture.Workspace("w", "tf.upbound.io/v1beta1", tc.metadata, fixture.RemoteSpec(fixture.Network)),
			})
			want := settle(t, c)
			delete(want.GetDesired().GetResources(), "w")
			c.Earlier, c.Cluster = tc.others, rig.ToJSON(c.Observed["w"].GetResource())
			sameDesired(t, want, settle(t, c))
			sameDesired(t, want, rig.Response{RunFunctionResponse: c.Call(c.Request(t))})

			c.Cluster = ""
			gone := settle(t, c)
			c.Observed = nil
			wantEqual(t, "keys once it is gone", settle(t, c).Keys(""), gone.Keys(""))
		})
	}
}

func TestNewWorkspaceCannotMoveADroppedOnesState(t *testing.T) {
	c := fixture.Composer(t,
		rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: fixture.Remote("old", fixture.Network)})
	settle(t, c)
	c.Cluster, c.Earlier = rig.ToJSON(c.Observed["old"].GetResource()), fixture.Remote("new", fixture.Network)
	c.Input = fixture.GitLab + "terraform: {providerConfig: {backend: {suffix: other}}}"
	delete(c.Observed, "old")
	wantRefused(t, c, problem.BackendChange, "with a live Workspace, which would get another state backend")
	c.Cluster = ""
	settle(t, c)
}

func TestInlineModuleKeepsItsBackend(t *testing.T) {
	code := func(key, rest string) string {
		return fixture.Inline("w", "locals {\n key = \""+key+"\"\n}\nterraform {\n backend \"s3\" { key = local.key }\n}\n"+
			rest)
	}
	c := fixture.Composer(t, rig.Composer{Input: "terraform: {}", Earlier: code("a", "")})
	settle(t, c)
	c.Earlier = code("a", `output "o" { value = 1 }`)
	settle(t, c)
	c.Earlier = code("b", "")
	wantRefused(t, c, problem.BackendChange, "another state backend than it has now, by its key")
}

func TestArchiveKeepsItsRoot(t *testing.T) {
	const archive = "https://github.com/o/r/archive/v1.zip"
	c := fixture.Composer(
		t,
		rig.Composer{Input: "terraform: {}", Earlier: fixture.Workspace("w", "tf.upbound.io/v1beta1", "",
			"forProvider: {source: Remote, entrypoint: ./, module: '"+archive+"'}")},
	)
	wantEqual(t, "module", archive+"//*", settle(t, c).Resource("w").Text("spec.forProvider.module"))
	c.Input = "argocd: {}"
	wantRefused(t, c, problem.ArchiveRootLost)
	c.Earlier = fixture.Remote("w", archive+"//*")
	settle(t, c)

	c = fixture.Composer(t, rig.Composer{
		Input:   fixture.Everywhere + "terraform: {}",
		Earlier: fixture.Remote("w", "https://h.test/o/r/archive/v1.zip\n"),
	})
	settle(t, c)
	c.Input = "terraform: {}"
	wantRefused(t, c, problem.ArchiveRootLost)
}

func TestDroppedWorkspaceKeepsTheKeysOfItsEnv(t *testing.T) {
	const both = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, " +
		"scopes: ['https://gitlab.com/b']}]\n"
	c := fixture.Composer(t, rig.Composer{
		Input:   both + "terraform: {providerConfig: {}, nestedCredentials: [other]}",
		Earlier: fixture.Remote("a", fixture.Network) + fixture.Remote("b", fixture.Network),
	})
	before := only(t, settle(t, c).Role("files")).Data()
	c.Input, c.Earlier, c.Cluster = both+fixture.Declared, fixture.Remote("b", fixture.Network), rig.ToJSON(
		c.Observed["a"].GetResource(),
	)
	wantEqual(t, "while it destroys", before, only(t, settle(t, c).Role("files")).Data())
	c.Cluster = ""
	wantEqual(t, "keys once it is gone", 1, len(only(t, settle(t, c).Role("files")).Data()))
}

func TestUsagesGoBeforeWhatTheyGuard(t *testing.T) {
	c := fixture.Composer(t,
		rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: fixture.Remote("w", fixture.Network)})
	before := settle(t, c)
	guarded := append(before.Keys("gitaccess-config"), before.Keys("gitaccess-files")...)
	for _, key := range guarded {
		rig.Object{Struct: c.Observed[key].GetResource()}.SetText("metadata.labels[crossplane.io/in-use]", "true")
	}
	c.Earlier = ""
	delete(c.Observed, "w")
	wantEqual(t, "first", guarded, c.Reconcile(t).Keys(""))
	wantEqual(t, "then", 0, len(c.Reconcile(t).Keys("")))
}

func TestInputThatAsksForNothingLetsGo(t *testing.T) {
	const via = "argocd: {repositories: [{url: 'https://h.test/r', public: true}], " +
		"via: {providerKubernetes: {providerConfigRef: {name: c}}}}"
	own := fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "",
		fixture.RemoteSpec(fixture.Network)+", providerConfigRef: {kind: ProviderConfig, name: own}")
	c := fixture.Composer(t, rig.Composer{
		XR:      fixture.NamespacedXR(""),
		Earlier: own,
		Input:   "terraform: {providerConfig: {" + fixture.S3("a") + "}}\n" + via,
		Cluster: "{apiVersion: tf.m.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: own, " +
			"namespace: team-a}, spec: {" + fixture.S3("a") + "}}",
	})
	settle(t, c)
	c.Input = ""
	c.Reconcile(t)
	left := settle(t, c)
	wantEqual(t, "keys", []string{"w"}, left.Keys(""))
	wantText(t, left.Message(), "asks for nothing")
}
