package function_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	project    = "p: {apiVersion: gitlab/v1, kind: Project}\n"
	hasProject = "p: {apiVersion: gitlab/v1, kind: Project, status: {path: new, proxy: 'http://p', prefix: a}}\n"
	awaitedURL = "{url: 'https://h.test/a/$(resources[p].status.path)'}"
)

func TestOneEntryWaitsAndTheRestRotates(t *testing.T) {
	const bootstrap = "bootstrap: {url: 'https://h.test/a/root.git'}"
	waiting := "trustXR: true\nargocd: {" + bootstrap + ", repositories: [" + awaitedURL + "]}\n" + credentialsOf("a")
	c := fixture.Composer(t, rig.Composer{
		Input: "argocd: {" + bootstrap + "}\n" + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
		Earlier: project + fixture.Application("app", fixture.Reading(repositoryOf("a"))),
	})
	before := settle(t, c)

	c.Input, c.Cluster = waiting, vault{"a": "2"}.String()
	during := wantWaiting(t, c, problem.AwaitedValue)
	wantEqual(t, "keys", before.Keys(""), during.Keys(""))
	wantTokens(t, during.Role("repo"), "a-2")
	wantEqual(t, "held back", true, during.HoldsBack())

	c.Observed = nil
	wantEqual(t, "a new XR's keys", before.Keys(""), wantWaiting(t, c, problem.AwaitedValue).Keys(""))
}

func TestSecretOfAWaitingEntry(t *testing.T) {
	const other = ", {url: 'https://h.test/a/other'}"
	for name, tc := range map[string]struct{ section, removed string }{
		"URL": {section: "repositories: [" + awaitedURL, removed: other},
		"Option": {
			section: "repositories: [{url: 'https://h.test/a/r', proxy: '$(resources[p].status.proxy)'}", removed: other,
		},
		"Project": {section: "project: '$(resources[p].status.path)', repositories: [{url: 'https://h.test/a/r'}"},
		"InAnObject": {
			section: "via: {providerKubernetes: {providerConfigRef: {name: c}, exposeCredentials: true}}, repositories: [" +
				awaitedURL,
			removed: other,
		},
	} {
		t.Run(name, func(t *testing.T) {
			input := func(more string) string { return "trustXR: true\nargocd: {" + tc.section + more + "]}\n" }
			c := fixture.Composer(t, rig.Composer{
				Input: input(tc.removed) + credentialsOf("a"), Cluster: vault{"a": "1"}.String(), Earlier: hasProject,
			})
			c.Reconcile(t)
			settle(t, c)
			delete(c.Observed["p"].GetResource().GetFields(), "status")

			c.Earlier, c.Input, c.Cluster = project, input("")+credentialsOf("a"), vault{"a": "2"}.String()
			rsp := wantWaiting(t, c, problem.AwaitedValue)
			wantEqual(t, "only the waiting entry's Secret stays", 1, len(rsp.Role("repo")))
			wantTokens(t, rsp.Role("repo"), "a-2")
			wantEqual(t, "held back", false, rsp.HoldsBack())

			c.Input = input("")
			wantTokens(t, wantFalse(t, c, "Withdrawn", problem.Withdrawn).Role("repo"))
		})
	}
}

func TestNewApplicationWaitsForWhatItDependsOn(t *testing.T) {
	const url = "url: 'https://h.test/a/r.git', "
	for name, tc := range map[string]struct{ section, more string }{
		"ItsListedEntry": {section: "repositories: [{" + url + "project: '$(resources[p].status.path)'}]"},
		"TheTemplateAbove": {
			section: "credentialTemplates: [{url: 'https://h.test/a/', proxy: '$(resources[p].status.proxy)'}]",
		},
		"TheSection": {section: "namespace: '$(resources[p].status.path)'"},
		"AnIgnoreRule": {
			section: "ignoreKeys: [{kind: Secret, name: s, prefix: '$(resources[p].status.prefix)', " +
				"applications: {names: [app]}}]",
		},
		"ALongerScopeOfOne": {
			more: "- {name: b, scopes: ['https://h.test/a/r'], from: {secret: {namespace: vault, name: b}}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			rsp := fixture.Composer(t, rig.Composer{
				Input:   "trustXR: true\nargocd: {" + tc.section + "}\n" + credentialsOf("a") + tc.more,
				Cluster: vault{"a": "1"}.String(),
				Earlier: fixture.Application("app", fixture.Reading(repositoryOf("a"))) +
					fixture.Application("public", fixture.Reading("https://public.test/r")),
			}).Reconcile(t)
			wantEqual(t, "composed", []string{"public"}, othersKeys(rsp))
			wantEqual(t, "held back", true, rsp.HoldsBack() && rsp.Reason() == "Waiting")
		})
	}
}

func TestLiveApplicationKeepsIgnoringWhileItsRuleWaits(t *testing.T) {
	app := fixture.Application("app", "")
	c := fixture.Composer(t, rig.Composer{
		Input:   "argocd: {ignoreKeys: [{kind: Secret, name: s, prefix: '$(resources[p].status.prefix)'}]}",
		Earlier: hasProject + app,
	})
	c.Reconcile(t)
	before := settle(t, c)
	delete(c.Observed["p"].GetResource().GetFields(), "status")
	sameDesired(t, before, wantWaiting(t, c, problem.AwaitedValue))
}

func TestApplicationsFollowTheirSecretsInACluster(t *testing.T) {
	for route, isWrapped := range map[string]bool{
		"": false,
		"via: {providerKubernetes: {providerConfigRef: {name: c}, exposeCredentials: true}}": true,
	} {
		c := fixture.Composer(t, rig.Composer{
			XR: fixture.LiveXR(""), Earlier: fixture.Application("app", fixture.Reading(fixture.Network)),
			Input: fixture.GitLab + "argocd: {bootstrap: {url: '" + fixture.Network + "'}, " + route + "}",
		})
		first := wantWaiting(t, c, problem.AwaitedSecret)
		secretKey := first.Keys("gitaccess-repo")
		wantEqual(t, "first", secretKey, first.Keys(""))
		wantEqual(t, "events", 0, len(first.GetResults()))
		if isWrapped {
			wantEqual(t, "until the Object is ready", secretKey, wantWaiting(t, c, problem.AwaitedSecret).Keys(""))
			rig.Object{Struct: c.Observed[secretKey[0]].GetResource()}.SetCondition("Ready", "True")
		}
		wantEqual(t, "then", 3, len(c.Reconcile(t).Keys("")))
	}
}

func TestHeldWorkspaceRotatesWhatIsThere(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: "terraform: {}\n" + credentialsOf("a", "b"), Earlier: calling("a", "b"),
		Cluster: vault{"a": "1", "b": "1"}.String() + fixture.DefaultConfig(fixture.S3("k")),
	})
	before := settle(t, c)
	c.Cluster = vault{"a": "2"}.String() + fixture.DefaultConfig(fixture.S3("k"))
	wantTokens(t, wantWaiting(t, c, problem.SourceMissing).Role("files"), "a-2", "b-1")

	c.Cluster = vault{"a": "3", "b": "3"}.String()
	during := wantWaiting(t, c, problem.ConfigMissing)
	wantTokens(t, during.Role("files"), "a-3", "b-3")
	wantEqual(t, "keys", before.Keys(""), during.Keys(""))
}

func TestMissingKindIsNamedAndNotComposed(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.LiveXR(""), MissingKinds: []string{"Application"},
		Input: "argocd: {bootstrap: {name: root, public: true, url: '" + fixture.Network + "'}}",
	})
	rsp := wantWaiting(t, c, problem.KindMissing, "applications.argoproj.io")
	wantEqual(t, "Applications, and queries for one", 0, len(rsp.Role("app"))+len(rsp.GetRequirements().GetResources()))
	c.MissingKinds = nil
	only(t, settle(t, c).Role("app"))
}
