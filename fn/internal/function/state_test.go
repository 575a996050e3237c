package function

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-git-access/function-git-access/test/rig"
)

func TestLiveWorkspaceKeepsItsBackend(t *testing.T) {
	const (
		copied    = gitlab + "terraform: {}"
		unserved  = "argocd: {}"
		elsewhere = "credentials: [{name: git, scopes: ['https://github.com/']}]\n"
	)
	sameElsewise := "configuration: " + rig.Quote("provider \"aws\" {}\nterraform {\n # note\n backend \"s3\" {\n key=\"a\"\n secret_key = \"new\"\n }\n}")
	for name, tc := range map[string]struct {
		before, after, original string
		refused                 bool
	}{
		"StepAdded":             {unserved, copied, s3("a"), false},
		"StepAddedWithConfig":   {unserved, gitlab + declared, s3("a"), true},
		"SameBackendDeclared":   {copied, gitlab + "terraform: {providerConfig: {" + sameElsewise + "}}", s3("a"), false},
		"OriginalEdited":        {copied, copied, s3("b"), true},
		"OriginalReformatted":   {copied, copied, sameElsewise, false},
		"SuffixChanged":         {gitlab + declared, gitlab + "terraform: {providerConfig: {backend: {suffix: b}}}", s3("a"), true},
		"SecretNamespaceMoved":  {gitlab + declared, gitlab + declared + "secretNamespace: b", s3("a"), true},
		"ConfigNoLongerGiven":   {gitlab + declared, copied, s3("a"), true},
		"LeavesTheSelector":     {gitlab + declared, gitlab + "terraform: {providerConfig: {}, workspaces: {names: [x]}}", s3("a"), true},
		"SectionRemoved":        {gitlab + declared, unserved, s3("a"), true},
		"LeavesScopeOfCopy":     {copied, elsewhere + "terraform: {}", s3("a"), false},
		"LeavesScopeForAnother": {copied, elsewhere + "terraform: {}", s3("b"), true},
		"LeavesScopeOfDeclared": {gitlab + declared, elsewhere + declared, s3("a"), false},
		"OtherCredential":       {gitlab + declared, strings.Replace(gitlab, "git,", "other,", 1) + declared, s3("a"), false},
		"Allowed":               {copied, gitlab + "terraform: {providerConfig: {}, allowBackendChange: true}", s3("a"), false},
	} {
		t.Run(name, func(t *testing.T) {
			c := newComposer(t, rig.Composer{Input: tc.before, Earlier: remote("w", network), Cluster: defaultConfig(s3("a"))})
			before := settle(t, c)
			if c.Input, c.Cluster = tc.after, defaultConfig(tc.original); tc.refused {
				wantRefused(t, c, "would get another state backend", "allowBackendChange")
				return
			}
			// The old config stays until the Workspace is seen to have left it.
			moving := c.Reconcile(t)
			for _, key := range before.Keys("") {
				wantEqual(t, key+" is kept while it moves", true, moving.Available() && moving.Resource(key).Struct != nil)
			}
			after := settle(t, c)
			c.Observed = nil
			wantEqual(t, "keys", settle(t, c).Keys(""), after.Keys(""))
		})
	}
}

func TestUnknownBackendIsAwaited(t *testing.T) {
	c := newComposer(t, rig.Composer{Input: "argocd: {}", Earlier: remote("w", network)})
	before := settle(t, c)
	c.Input = gitlab + declared
	sameDesired(t, before, wantWaiting(t, c, "ProviderConfig default does not exist", "allowBackendChange"))
}

func TestNestedCredentialsRenameNothing(t *testing.T) {
	const both = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, scopes: ['https://github.com/']}]\n"
	c := newComposer(t, rig.Composer{Input: both + declared, Earlier: remote("w", network)})
	before := settle(t, c)
	c.Input = both + "terraform: {providerConfig: {}, nestedCredentials: [other]}"
	after := settle(t, c)
	wantEqual(t, "keys", before.Keys(""), after.Keys(""))
	wantText(t, after.FilesOf("w")[".git-credentials"], token, otherToken)
}

func TestDroppedWorkspaceKeepsWhatItNeeds(t *testing.T) {
	for name, tc := range map[string]struct{ metadata, options, others string }{
		"Named":         {"name: w", "", ""},
		"GeneratedName": {"", "", ""},
		"NoUsages":      {"", ", usages: false", ""},
		"SharedConfig":  {"", "", remote("stays", network)},
	} {
		t.Run(name, func(t *testing.T) {
			c := newComposer(t, rig.Composer{
				Input:   gitlab + "terraform: {providerConfig: {}" + tc.options + "}",
				Earlier: tc.others + workspaceOf("w", "tf.upbound.io/v1beta1", tc.metadata, remoteSpec(network)),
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
	c := newComposer(t, rig.Composer{Input: gitlab + declared, Earlier: remote("old", network)})
	settle(t, c)
	c.Cluster, c.Earlier = rig.ToJSON(c.Observed["old"].GetResource()), remote("new", network)
	c.Input = gitlab + "terraform: {providerConfig: {backend: {suffix: other}}}"
	delete(c.Observed, "old")
	wantRefused(t, c, "with a live Workspace, which would get another state backend")
	c.Cluster = ""
	settle(t, c)
}

func TestInlineModuleKeepsItsBackend(t *testing.T) {
	code := func(key, rest string) string {
		return inline("w", "locals {\n key = \""+key+"\"\n}\nterraform {\n backend \"s3\" { key = local.key }\n}\n"+rest)
	}
	c := newComposer(t, rig.Composer{Input: "terraform: {}", Earlier: code("a", "")})
	settle(t, c)
	c.Earlier = code("a", `output "o" { value = 1 }`)
	settle(t, c)
	c.Earlier = code("b", "")
	wantRefused(t, c, "another state backend than its module has now")
}

func TestArchiveKeepsItsRoot(t *testing.T) {
	const archive = "https://github.com/o/r/archive/v1.zip"
	c := newComposer(t, rig.Composer{Input: "terraform: {}", Earlier: workspaceOf("w", "tf.upbound.io/v1beta1", "",
		"forProvider: {source: Remote, entrypoint: ./, module: '"+archive+"'}")})
	wantEqual(t, "module", archive+"//*", settle(t, c).Resource("w").Text("spec.forProvider.module"))
	c.Input = "argocd: {}"
	wantRefused(t, c, "would lose the //*")
	c.Earlier = remote("w", archive+"//*")
	settle(t, c)

	c = newComposer(t, rig.Composer{Input: everywhere + "terraform: {}", Earlier: remote("w", "https://h.test/o/r/archive/v1.zip\n")})
	settle(t, c)
	c.Input = "terraform: {}"
	wantRefused(t, c, "would lose the //*")
}

func TestDroppedWorkspaceKeepsTheKeysOfItsEnv(t *testing.T) {
	const both = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, scopes: ['https://gitlab.com/b']}]\n"
	c := newComposer(t, rig.Composer{Input: both + "terraform: {providerConfig: {}, nestedCredentials: [other]}", Earlier: remote("a", network) + remote("b", network)})
	before := only(t, settle(t, c).Role("files")).Data()
	c.Input, c.Earlier, c.Cluster = both+declared, remote("b", network), rig.ToJSON(c.Observed["a"].GetResource())
	wantEqual(t, "while it destroys", before, only(t, settle(t, c).Role("files")).Data())
	c.Cluster = ""
	wantEqual(t, "keys once it is gone", 1, len(only(t, settle(t, c).Role("files")).Data()))
}

func TestUsagesGoBeforeWhatTheyGuard(t *testing.T) {
	c := newComposer(t, rig.Composer{Input: gitlab + declared, Earlier: remote("w", network)})
	before := settle(t, c)
	guarded := append(before.Keys("gitaccess-config"), before.Keys("gitaccess-files")...)
	for _, key := range guarded {
		rig.Object{Struct: c.Observed[key].GetResource()}.At("metadata.labels").Fields["crossplane.io/in-use"] = structpb.NewStringValue("true")
	}
	c.Earlier = ""
	delete(c.Observed, "w")
	wantEqual(t, "first", guarded, c.Reconcile(t).Keys(""))
	wantEqual(t, "then", 0, len(c.Reconcile(t).Keys("")))
}

func TestInputThatAsksForNothingLetsGo(t *testing.T) {
	const via = "argocd: {repositories: [{url: 'https://h.test/r', public: true}], via: {providerKubernetes: {providerConfigRef: {name: c}}}}"
	own := workspaceOf("w", "tf.m.upbound.io/v1beta1", "", remoteSpec(network)+", providerConfigRef: {kind: ProviderConfig, name: own}")
	c := newComposer(t, rig.Composer{
		XR: namespacedXR(""), Earlier: own, Input: "terraform: {providerConfig: {" + s3("a") + "}}\n" + via,
		Cluster: "{apiVersion: tf.m.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: own, namespace: team-a}, spec: {" + s3("a") + "}}",
	})
	settle(t, c)
	c.Input = ""
	c.Reconcile(t)
	left := settle(t, c)
	wantEqual(t, "keys", []string{"w"}, left.Keys(""))
	wantText(t, left.Message(), "asks for nothing")
}
