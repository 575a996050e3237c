package function_test

import (
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// summarize lists each Secret's type and its keys that are no login.
func summarize(secrets []rig.Object) []string {
	var lines []string
	for _, s := range secrets {
		var pairs []string
		for key, value := range s.Data() {
			if key != "username" && key != "password" {
				pairs = append(pairs, key+"="+value)
			}
		}
		slices.Sort(pairs)
		lines = append(lines, s.Text("metadata.labels[argocd.argoproj.io/secret-type]")+" "+strings.Join(pairs, " "))
	}
	slices.Sort(lines)
	return lines
}

func TestRepositoryKinds(t *testing.T) {
	listed := func(fields string) string { return "repositories: [{" + fields + "}]" }
	const r = "url: 'https://h.test/r'"
	for _, tc := range []struct{ section, want string }{
		{listed("url: ' https://gitlab.com/acme/r/ '"), "repository type=git url=https://gitlab.com/acme/r.git"},
		{
			listed("url: 'https://org@dev.azure.com/org/p/_git/r'"),
			"repository type=git url=https://org@dev.azure.com/org/p/_git/r",
		},
		{listed(r + "}, {url: 'https://H.test/r.git'"), "repository type=git url=https://h.test/r"},
		{listed(r + ", write: true, insecure: false, depth: 0"), "repository-write type=git url=https://h.test/r"},
		{
			listed(r + ", depth: 3, enableLfs: true, project: p"),
			"repository depth=3 enableLfs=true project=p type=git url=https://h.test/r",
		},
		{
			listed(r + ", proxy: 'http://p:1', noProxy: 'a,b'"),
			"repository noProxy=a,b proxy=http://p:1 type=git url=https://h.test/r",
		},
		{
			listed("url: 'https://h.test/charts/', type: helm"),
			"repository name=h-test-charts type=helm url=https://h.test/charts/",
		},
		{
			listed("url: 'oci://r.test/acme/c', type: helm, name: c"),
			"repository enableOCI=true name=c type=helm url=r.test/acme/c",
		},
		{
			listed("url: r.test/acme/c, enableOCI: true, name: c"),
			"repository enableOCI=true name=c type=helm url=r.test/acme/c",
		},
		{
			listed("url: r.test/acme/c, type: oci, insecureOCIForceHttp: true"),
			"repository insecureOCIForceHttp=true type=oci url=oci://r.test/acme/c",
		},
		{
			"project: p, credentialTemplates: [{url: 'https://gitlab.com/acme'}]",
			"repo-creds type=git url=https://gitlab.com/acme/",
		},
		{
			"credentialTemplates: [{url: 'https://h.test', write: true, forceHttpBasicAuth: true}]",
			"repo-write-creds forceHttpBasicAuth=true type=git url=https://h.test/",
		},
	} {
		rsp := run(t, rig.Composer{Input: fixture.Everywhere + "argocd: {" + tc.section + "}"})
		wantEqual(t, tc.section, []string{tc.want}, summarize(rsp.Role("repo")))
	}
}

func TestChosenCredential(t *testing.T) {
	const tied = "credentials: [{name: git, scopes: ['https://h.test']}, {name: other, scopes: ['https://h.test']}]\n"
	rsp := run(t, rig.Composer{Input: tied +
		"argocd: {repositories: [{url: 'https://h.test/r', write: true, credential: other}]}"})
	wantEqual(t, "password", fixture.OtherToken, only(t, rsp.Role("repo")).Data()["password"])
}

func TestFoundApplications(t *testing.T) {
	set := `set: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: set}, spec: {
  generators: [{matrix: {generators: [{list: {}}, {git: {repoURL: 'https://h.test/generator'}}]}}],
  template: {spec: {sources: [{repoURL: '{{ .url }}'}, {repoURL: 'https://h.test/template'}]}}}}
`
	rsp := run(t, rig.Composer{
		Input: fixture.Everywhere + "argocd: {applications: {names: [set, bare, inside]}, " +
			"repositories: [{url: 'https://h.test/listed.git', project: p}]}",
		Earlier: set + fixture.Application("unselected", "source: {repoURL: 'https://h.test/unselected'}") +
			fixture.Application("bare",
				"project: p, sources: [{repoURL: 'https://h.test:443/slash/'}, {repoURL: 'https://h.test/listed'}, "+
					"{repoURL: 'https://public.test/r'}]") +
			fixture.Wrapped(
				fixture.Application(
					"inside",
					"sources: [{repoURL: r.test/acme, chart: c}, {repoURL: 'oci://r.test/acme/m'}, "+
						"{repoURL: 'https://gitlab.com/acme/r'}]",
				),
			),
	})
	wantEqual(t, "Secrets", []string{
		"repository enableOCI=true name=r-test-acme type=helm url=r.test/acme",
		"repository project=p type=git url=https://h.test/listed.git",
		"repository type=git url=https://gitlab.com/acme/r.git",
		"repository type=git url=https://h.test/generator",
		"repository type=git url=https://h.test/template",
		"repository type=git url=https://h.test:443/slash/",
		"repository type=oci url=oci://r.test/acme/m",
	}, summarize(rsp.Role("repo")))
	wantText(t, rsp.Message(), `ApplicationSet "set": has a templated repoURL`)
}

func TestIgnoreKeysAreMerged(t *testing.T) {
	const existing = "ignoreDifferences: [{kind: ConfigMap, name: argocd-cm, jsonPointers: [/a]}, " +
		"{kind: Deployment}], syncPolicy: {automated: {}, syncOptions: [A=b]}"
	rsp := run(t, rig.Composer{
		Input: fixture.GitLab + "argocd: {bootstrap: {url: '" + fixture.Network +
			"'}, ignoreKeys: [{kind: ConfigMap, name: argocd-cm, prefix: a.}, " +
			"{kind: Secret, name: argocd-secret, prefix: a., applications: {names: [bare-name]}}]}",
		Earlier: fixture.Application("bare", existing) + fixture.Wrapped(fixture.Application("inside", "")),
	})
	bare := rsp.Resource("bare").At("spec")
	wantEqual(t, "syncPolicy", `{"automated":{},"syncOptions":["A=b","RespectIgnoreDifferences=true"]}`,
		rig.ToJSON(bare.Get("syncPolicy")))
	wantText(t, rig.ToJSON(bare.Get("ignoreDifferences[0]")), "jsonPointers", "jqPathExpressions")
	for want, spec := range map[int][]rig.Object{
		3: {bare},
		1: {rsp.Resource("inside").At("spec.forProvider.manifest.spec"), only(t, rsp.Role("app")).At("spec")},
	} {
		for _, s := range spec {
			wantEqual(t, "rules", want, len(s.Items("ignoreDifferences")))
		}
	}
}

func TestViaProviderKubernetes(t *testing.T) {
	const input = "argocd: {bootstrap: {url: '" + fixture.Network +
		"'}, via: {providerKubernetes: {providerConfigRef: {name: far}}}}\n" +
		"credentials: [{name: git, scopes: ['https://gitlab.com/acme'], " +
		"from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: s}, key: k}}}]"
	labelled := strings.Replace(fixture.NamespacedXR(""), "name: demo",
		"name: demo, labels: {app.kubernetes.io/instance: parent}", 1)
	for xr, apiVersion := range map[string]string{
		fixture.ClusterXR(""): "kubernetes.crossplane.io/v1alpha2",
		labelled:              "kubernetes.m.crossplane.io/v1alpha1",
	} {
		c := fixture.Composer(t, rig.Composer{XR: xr, Input: input})
		rsp := settle(t, c)
		wantEqual(t, "nothing is read", true, rsp.GetRequirements() == nil && len(rsp.Keys("")) == 2)
		wantEqual(t, "tracking labels", false, strings.Contains(rig.ToJSON(rsp.RunFunctionResponse), "instance"))
		wantEqual(t, "the far kind", "ExternalSecret", only(t, rsp.Role("repo")).Text("spec.forProvider.manifest.kind"))
		for _, key := range rsp.Keys("") {
			wantEqual(t, "apiVersion", apiVersion, rsp.Resource(key).Text("apiVersion"))
			wantEqual(t, "unready at first", true, rsp.GetDesired().GetResources()[key].GetReady() == fnv1.Ready_READY_FALSE)
			rig.Object{Struct: c.Observed[key].GetResource()}.SetCondition("Ready", "True")
		}
		for key, resource := range c.Reconcile(t).GetDesired().GetResources() {
			wantEqual(t, key+" follows its Object", true, resource.GetReady() == fnv1.Ready_READY_TRUE)
		}
	}
}

func TestFoundURLFollowsTheInput(t *testing.T) {
	app := func(key, url string) string {
		return fixture.Application(key, "project: shop, source: {repoURL: '"+url+"'}")
	}
	for name, tc := range map[string]struct {
		section, earlier string
		want             []string
	}{
		"OtherLetterCase": {
			"", app("a", "https://gitlab.com/Acme/r") + app("b", "https://gitlab.com/acme/r"),
			[]string{"repository type=git url=https://gitlab.com/acme/r.git"},
		},
		"TemplateOptions": {
			"credentialTemplates: [{url: 'https://h.test/o', proxy: 'http://p'}]",
			app("a", "https://h.test/o/r"),
			[]string{
				"repo-creds proxy=http://p type=git url=https://h.test/o/",
				"repository proxy=http://p type=git url=https://h.test/o/r",
			},
		},
		"FinalSlash": {
			"repositories: [{url: 'https://h.test/r/', project: shop, depth: 1}]", app("a", "https://h.test/r/"),
			[]string{
				"repository depth=1 project=shop type=git url=https://h.test/r",
				"repository depth=1 project=shop type=git url=https://h.test/r/",
			},
		},
		"BootstrapBelowATemplate": {
			"credentialTemplates: [{url: 'https://h.test/o', proxy: 'http://p'}], " +
				"bootstrap: {url: 'https://h.test/o/r'}", "",
			[]string{
				"repo-creds proxy=http://p type=git url=https://h.test/o/",
				"repository proxy=http://p type=git url=https://h.test/o/r",
			},
		},
		"Bootstrap": {
			"repositories: [{url: 'https://h.test/r', project: shop}], bootstrap: {url: 'https://h.test/r'}", "",
			[]string{
				"repository project=default type=git url=https://h.test/r",
				"repository project=shop type=git url=https://h.test/r",
			},
		},
	} {
		wantEqual(
			t,
			name,
			tc.want,
			summarize(
				run(t, rig.Composer{Input: fixture.Everywhere + "argocd: {" + tc.section + "}", Earlier: tc.earlier}).Role("repo"),
			),
		)
	}
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Everywhere + "argocd: {repositories: [{url: 'https://h.test/r', project: shop, " +
			"name: '$(resources[x].name)'}]}",
		Earlier: app("a", "https://h.test/r"),
	})
	wantEqual(t, "Secrets while the listed one waits", 0, len(wantWaiting(t, c, problem.AwaitedValue).Role("repo")))
}

// Argo CD removes an empty syncPolicy, so one that is composed would flap.
func TestManualSyncHasNoPolicy(t *testing.T) {
	for _, policy := range []string{"{}", "{syncOptions: []}"} {
		rsp := run(t, rig.Composer{
			Input: fixture.GitLab + "argocd: {bootstrap: {url: '" + fixture.Network + "', syncPolicy: " + policy + "}}",
		})
		if got := only(t, rsp.Role("app")).Get("spec.syncPolicy"); got != nil {
			t.Errorf("syncPolicy: %s is composed as %v", policy, got)
		}
	}
}
