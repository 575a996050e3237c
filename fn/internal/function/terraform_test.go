package function

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

func TestEveryGroupInOneXR(t *testing.T) {
	groups := map[string]string{
		"a": "tf.upbound.io/v1beta1", "b": "tf.m.upbound.io/v1beta1", "c": "opentofu.upbound.io/v1beta1",
		"d": "opentofu.m.upbound.io/v1beta1", "e": "tf.crossplane.io/v1alpha1", "f": "tf.m.upbound.io/v1beta1",
	}
	earlier := ""
	for key, apiVersion := range groups {
		earlier += workspaceOf(key, apiVersion, "name: same, namespace: ns-"+key, remoteSpec(network))
	}
	rsp := run(t, rig.Composer{Input: gitlab + declared, Earlier: earlier})
	backends := map[string]bool{}
	for key, apiVersion := range groups {
		config, namespace, kind := rsp.ConfigOf(key), "", ""
		if strings.Contains(apiVersion, ".m.") {
			namespace, kind = "ns-"+key, "ProviderConfig"
			wantEqual(t, "the Secret's namespace", namespace, rsp.Named("Secret", config.Text("spec.credentials[0].secretRef.name")).Text("metadata.namespace"))
		}
		wantEqual(t, "the config", []string{apiVersion, namespace, kind},
			[]string{config.Text("apiVersion"), config.Text("metadata.namespace"), rsp.Resource(key).Text("spec.providerConfigRef.kind")})
		wantText(t, rsp.FilesOf(key)[".git-credentials"], token)
		wantEqual(t, "has env", key != "e", len(rsp.EnvOf(key)) > 0)
		backends[config.Text("spec.configuration")] = true
	}
	wantEqual(t, "Workspaces of one name have distinct states", len(groups), len(backends))
}

func TestCopiedConfig(t *testing.T) {
	const mounts = "credentials: [{filename: aws, source: Environment, env: {name: A}}, " +
		"{filename: .git-credentials, source: Secret, secretRef: {namespace: ns, name: old, key: file}}]"
	original := defaultConfig(s3("a") + ", pluginCache: false, backendFile: 'b = 1', " + mounts)
	old := rig.SecretManifest("namespace: ns, name: old", keys{"file": "https://x:y@gitlab.com\r\nhttps://u:p@github.com\r\n"})
	for name, c := range map[string]rig.Composer{
		"FromTheCluster":    {Cluster: old + original},
		"FromAnEarlierStep": {Cluster: old, Earlier: "config: " + strings.TrimPrefix(original, "---\n")},
	} {
		t.Run(name, func(t *testing.T) {
			c.Input, c.Earlier = gitlab+"terraform: {}", c.Earlier+remote("w", network)+remote("public", "git::https://h.test/r?ref=v1")
			rsp := run(t, c)
			spec := rig.ToJSON(rsp.ConfigOf("w").Get("spec"))
			wantText(t, spec, `backend \"s3\"`, `"pluginCache":false`, `"backendFile":"b = 1"`, `"filename":"aws"`)
			wantEqual(t, "stores", 1, strings.Count(spec, `"filename":".git-credentials"`))
			wantEqual(t, "the store", "https://oauth2:"+token+"@gitlab.com\nhttps://u:p@github.com\n", rsp.FilesOf("w")[".git-credentials"])
			wantEqual(t, "a public Workspace keeps its config", true, rsp.Resource("public").Get("spec.providerConfigRef") == nil)
		})
	}
	wantWaiting(t, newComposer(t, rig.Composer{Input: gitlab + "terraform: {}", Earlier: remote("w", network)}), "ProviderConfig default does not exist", "--required-resources")
	wantWaiting(t, newComposer(t, rig.Composer{Input: gitlab + "terraform: {}", Earlier: remote("w", network), Cluster: original}), "Secret ns/old does not exist")
}

func TestDeclaredBackend(t *testing.T) {
	for config, want := range map[string]int{
		"": 1, "backend: {namespace: state, suffix: a}": 1, "configuration: '# backend \"s3\" {}'": 1,
		"backend: {type: None}": 0, s3("a"): 0, "backendFile: 'key = 1'": 0,
	} {
		rsp := run(t, rig.Composer{Input: "terraform: {providerConfig: {" + config + "}}", Earlier: remote("w", network)})
		wantEqual(t, config, want, strings.Count(rsp.ConfigOf("w").Text("spec.configuration"), `backend "kubernetes"`))
	}
}

func TestTerraformRefusals(t *testing.T) {
	const both = "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, scopes: ['https://gitlab.com/"
	with := func(input, earlier string) rig.Composer { return rig.Composer{Input: input, Earlier: earlier} }
	config := func(fields string) string { return "terraform: {providerConfig: {" + fields + "}}" }
	w := remote("w", network)
	testRefusals(t, map[string]refusal{
		"ClusterConfigUnderNamespacedXR": {rig.Composer{XR: namespacedXR(""), Input: gitlab + "terraform: {}", Earlier: namespacedWorkspace()}, "declare terraform.providerConfig"},
		"ClusterWorkspace":               {rig.Composer{XR: namespacedXR(""), Input: declared, Earlier: w}, "a namespaced XR cannot compose"},
		"StoreFromThePod": {rig.Composer{Input: gitlab + "terraform: {}", Earlier: w,
			Cluster: defaultConfig("credentials: [{filename: .git-credentials, source: Filesystem}]")}, "would be lost"},
		"NoNamespace":     {with(declared, namespacedWorkspace()), "set metadata.namespace"},
		"Tie":             {with(declared+both+"acme.git']}]", w), "covered equally by credential \"git\" and credential \"other\""},
		"RequireRef":      {with("terraform: {requireRef: true}", w), "names no ref"},
		"RequireRefBlock": {with("terraform: {requireRef: true}", inline("w", moduleBlocks("./a", network))), "module \"m1\" source"},
		"TokenInSource":   {with(declared, remote("w", "https://u:"+token+"@gitlab.com/acme/r.git")), "embeds a password"},
		"BadInline":       {with(declared, inline("w", "a = \""+token+"\" b")), "syntax error on line 1"},
		"AddressAsInline": {with(declared, inline("w", network)), "set source: Remote"},
		"TwoBackends":     {with(declared, inline("w", "terraform {\n backend \"s3\" {}\n}")), "type: None"},
		"SecondBackend":   {with(config(s3("a")+", backend: {type: Kubernetes}"), w), "is a second backend"},
		"SuffixInDigits":  {with(config("backend: {suffix: state-1}"), w), "not end in a dash and digits"},
		"UnknownNested":   {with("terraform: {nestedCredentials: [typo]}", w), "there is no credential \"typo\""},
		"IgnoredNamespace": {with(config("credentials: [{filename: f, source: Secret, secretRef: {namespace: other, name: s, key: k}}]"),
			workspaceOf("w", "tf.m.upbound.io/v1beta1", "namespace: ns", remoteSpec(network))), "would be ignored"},
		"OldGroupHasNoEnv": {with(both+"b']}]\nterraform: {providerConfig: {}, nestedCredentials: [other]}",
			workspaceOf("w", "tf.crossplane.io/v1alpha1", "", remoteSpec(network))), "tf.crossplane.io has none"},
	})
}

func TestTokenUsernames(t *testing.T) {
	for host, want := range map[string]string{"github.com": "x-access-token", "gitlab.example.com": "oauth2", "bitbucket.org": "x-token-auth", "h.test:8443": "x-access-token"} {
		rsp := run(t, rig.Composer{Input: declared + "credentials: [{name: git, scopes: ['https://" + host + "']}]", Earlier: remote("w", "https://me@"+host+"/o/r")})
		wantEqual(t, host, "https://"+want+":"+token+"@"+host+"\n", rsp.FilesOf("w")[".git-credentials"])
		wantText(t, rsp.Resource("w").Text("spec.forProvider.module"), "git::https://"+host+"/o/r")
		wantText(t, rsp.Resource("w").Text("metadata.annotations[gitaccess.fn.crossplane.io/rewritten]"), "dropped the user")
	}
}

func TestSelector(t *testing.T) {
	labelled := func(key, team string) string {
		return workspaceOf(key, "tf.upbound.io/v1beta1", "labels: {team: "+team+"}", remoteSpec(network))
	}
	rsp := run(t, rig.Composer{
		Input:   gitlab + "terraform: {providerConfig: {}, workspaces: {names: [a, b, typo], matchLabels: {team: x}}}",
		Earlier: labelled("a", "x") + labelled("b", "z") + labelled("c", "x"),
	})
	for key, served := range map[string]bool{"a": true, "b": false, "c": false} {
		wantEqual(t, key, served, rsp.Resource(key).Text("spec.forProvider.module") != network)
	}
	wantText(t, rsp.Message(), `named "typo"`)
}

func TestSSHRootWithOnlyAKey(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input: declared + "credentials: [{name: git, scopes: ['git@h.test:acme']}]", Earlier: remote("w", "git@h.test:acme/r.git"),
		Credentials: map[string]keys{"git": {"identity": rig.NewKey(t).Private}},
	})
	wantEqual(t, "module", "git::ssh://git@h.test/acme/r.git?ref=HEAD", rsp.Resource("w").Text("spec.forProvider.module"))
	wantText(t, rsp.Message(), "needs ssh, a passwd entry and a key of its own", "known_hosts")
	wantEqual(t, "the key is in the spec", false, strings.Contains(rig.ToJSON(rsp.Resource("w").Struct), "PRIVATE"))
}

func TestNoUsagesWithoutCrossplane2(t *testing.T) {
	for spec, want := range map[string]int{"": 0, "crossplane: {}": 2} {
		c := newComposer(t, rig.Composer{XR: clusterXR(spec), Input: gitlab + declared, Earlier: remote("w", network)})
		req := c.Request(t)
		req.Meta.Capabilities = nil
		wantEqual(t, "Usages", want, len(rig.Response{RunFunctionResponse: c.Call(req)}.Role("usage")))
	}
}

func TestLetterCaseIsPointedOut(t *testing.T) {
	rsp := run(t, rig.Composer{Input: gitlab + "terraform: {}", Earlier: remote("w", "https://gitlab.com/Acme/r.git")})
	wantText(t, rsp.Message(), `differs in letter case from a scope of credential "git"`)
}
