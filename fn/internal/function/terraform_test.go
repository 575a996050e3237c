package function_test

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestEveryGroupInOneXR(t *testing.T) {
	groups := map[string]string{
		"a": "tf.upbound.io/v1beta1", "b": "tf.m.upbound.io/v1beta1", "c": "opentofu.upbound.io/v1beta1",
		"d": "opentofu.m.upbound.io/v1beta1", "e": "tf.crossplane.io/v1alpha1", "f": "tf.m.upbound.io/v1beta1",
	}
	earlier := ""
	for key, apiVersion := range groups {
		earlier += fixture.Workspace(key, apiVersion, "name: same, namespace: ns-"+key, fixture.RemoteSpec(fixture.Network))
	}
	rsp := run(t, rig.Composer{Input: fixture.GitLab + fixture.Declared, Earlier: earlier})
	backends := map[string]bool{}
	for key, apiVersion := range groups {
		config, namespace, kind := rsp.ConfigOf(key), "", ""
		if strings.Contains(apiVersion, ".m.") {
			namespace, kind = "ns-"+key, "ProviderConfig"
			wantEqual(t, "the Secret's namespace", namespace,
				rsp.Named("Secret", config.Text("spec.credentials[0].secretRef.name")).Text("metadata.namespace"))
		}
		wantEqual(
			t,
			"the config",
			[]string{apiVersion, namespace, kind},
			[]string{
				config.Text("apiVersion"),
				config.Text("metadata.namespace"),
				rsp.Resource(key).Text("spec.providerConfigRef.kind"),
			},
		)
		wantText(t, rsp.FilesOf(key)[".git-credentials"], fixture.Token)
		wantEqual(t, "has env", key != "e", len(rsp.EnvOf(key)) > 0)
		backends[config.Text("spec.configuration")] = true
	}
	wantEqual(t, "Workspaces of one name have distinct states", len(groups), len(backends))
}

func TestCopiedConfig(t *testing.T) {
	const mounts = "credentials: [{filename: aws, source: Environment, env: {name: A}}, " +
		"{filename: .git-credentials, source: Secret, secretRef: {namespace: ns, name: old, key: file}}]"
	original := fixture.DefaultConfig(fixture.S3("a") + ", pluginCache: false, backendFile: 'b = 1', " + mounts)
	old := rig.SecretManifest("namespace: ns, name: old",
		keys{"file": "https://x:y@gitlab.com\r\nhttps://u:p@github.com\r\n"})
	for name, c := range map[string]rig.Composer{
		"FromTheCluster":    {Cluster: old + original},
		"FromAnEarlierStep": {Cluster: old, Earlier: "config: " + strings.TrimPrefix(original, "---\n")},
	} {
		t.Run(name, func(t *testing.T) {
			c.Input, c.Earlier = fixture.GitLab+"terraform: {}", c.Earlier+fixture.Remote("w", fixture.Network)+fixture.Remote(
				"public",
				"git::https://h.test/r?ref=v1",
			)
			rsp := run(t, c)
			spec := rig.ToJSON(rsp.ConfigOf("w").Get("spec"))
			wantText(t, spec, `backend \"s3\"`, `"pluginCache":false`, `"backendFile":"b = 1"`, `"filename":"aws"`)
			wantEqual(t, "stores", 1, strings.Count(spec, `"filename":".git-credentials"`))
			const displaced = "https://x:y@4hrjeflthygo.original.invalid\n"
			wantEqual(t, "the store", "https://oauth2:"+fixture.Token+"@gitlab.com\n"+displaced+"https://u:p@github.com\n",
				rsp.FilesOf("w")[".git-credentials"])
			wantEqual(t, "a public Workspace keeps its config", true,
				rsp.Resource("public").Get("spec.providerConfigRef") == nil)
		})
	}
}

func TestDeclaredBackend(t *testing.T) {
	for config, want := range map[string]int{
		"": 1, "backend: {namespace: state, suffix: a}": 1, "configuration: '# backend \"s3\" {}'": 1,
		"backend: {type: None}": 0, fixture.S3("a"): 0, "backendFile: 'key = 1'": 0,
	} {
		rsp := run(t, rig.Composer{
			Input:   "terraform: {providerConfig: {" + config + "}}",
			Earlier: fixture.Remote("w", fixture.Network),
		})
		wantEqual(t, config, want, strings.Count(rsp.ConfigOf("w").Text("spec.configuration"), `backend "kubernetes"`))
	}
}

func TestTokenUsernames(t *testing.T) {
	for host, want := range map[string]string{
		"github.com": "x-access-token", "gitlab.example.com": "oauth2",
		"bitbucket.org": "x-token-auth", "h.test:8443": "x-access-token",
	} {
		rsp := run(t, rig.Composer{
			Input:   fixture.Declared + "credentials: [{name: git, scopes: ['https://" + host + "']}]",
			Earlier: fixture.Remote("w", "https://me@"+host+"/o/r"),
		})
		wantEqual(t, host, "https://"+want+":"+fixture.Token+"@"+host+"\n", rsp.FilesOf("w")[".git-credentials"])
		wantText(t, rsp.Resource("w").Text("spec.forProvider.module"), "git::https://"+host+"/o/r")
		wantText(t, rsp.Resource("w").Text("metadata.annotations[gitaccess.fn.crossplane.io/rewritten]"), "dropped the user")
	}
}

func TestSelector(t *testing.T) {
	labelled := func(key, team string) string {
		return fixture.Workspace(key, "tf.upbound.io/v1beta1", "labels: {team: "+team+"}",
			fixture.RemoteSpec(fixture.Network))
	}
	rsp := run(t, rig.Composer{
		Input: fixture.GitLab + "terraform: {providerConfig: {}, workspaces: {names: [a, b, typo], " +
			"matchLabels: {team: x}}}",
		Earlier: labelled("a", "x") + labelled("b", "z") + labelled("c", "x"),
	})
	for key, served := range map[string]bool{"a": true, "b": false, "c": false} {
		wantEqual(t, key, served, rsp.Resource(key).Text("spec.forProvider.module") != fixture.Network)
	}
	wantText(t, rsp.Message(), `named "typo"`)
}

func TestSSHRootWithOnlyAKey(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input:       fixture.Declared + "credentials: [{name: git, scopes: ['git@h.test:acme']}]",
		Earlier:     fixture.Remote("w", "git@h.test:acme/r.git"),
		Credentials: map[string]keys{"git": {"identity": rig.NewKey(t).Private}},
	})
	wantEqual(t, "module", "git::ssh://git@h.test/acme/r.git?ref=HEAD", rsp.Resource("w").Text("spec.forProvider.module"))
	wantText(t, rsp.Message(), "needs ssh, a passwd entry and a key of its own", "known_hosts")
	wantEqual(t, "the key is in the spec", false, strings.Contains(rig.ToJSON(rsp.Resource("w").Struct), "PRIVATE"))
}

func TestNoUsagesWithoutCrossplane2(t *testing.T) {
	for spec, want := range map[string]int{"": 0, "crossplane: {}": 2} {
		c := fixture.Composer(t, rig.Composer{
			XR:      fixture.ClusterXR(spec),
			Input:   fixture.GitLab + fixture.Declared,
			Earlier: fixture.Remote("w", fixture.Network),
		})
		req := c.Request(t)
		req.Meta.Capabilities = nil
		wantEqual(t, "Usages", want, len(rig.Response{RunFunctionResponse: c.Call(req)}.Role("usage")))
	}
}
