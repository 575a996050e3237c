package function

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	scopesAnnotation  = "gitaccess.fn.crossplane.io/scopes"
	allowedAnnotation = "gitaccess.fn.crossplane.io/allowed-namespaces"
	listTenantURL     = "argocd: {project: p, repositories: [{url: $(xr.spec.url)}]}\n"
)

func TestTenantChosenScope(t *testing.T) {
	composer := func(t *testing.T, url, extra string) *rig.Composer {
		t.Helper()
		return newComposer(t, rig.Composer{
			XR:      claimXR("url: " + rig.Quote(url)),
			Cluster: tokenSecret("namespace: platform, name: git, annotations: {" + scopesAnnotation + ": 'https://gitlab.com/acme, https://github.com/acme/'}"),
			Input:   extra + listTenantURL + "credentials: [{name: git, scopes: [$(xr.spec.url)], from: {secret: {namespace: platform, name: git}}}]",
		})
	}
	for url, want := range map[string]string{
		"https://evil.test/acme/r":              scopesAnnotation,
		"https://gitlab.com.evil.test/acme/r":   scopesAnnotation,
		"https://gitlab.com@evil.test/acme/r":   scopesAnnotation,
		"https://gitlab.com:8443/acme/r":        scopesAnnotation,
		"http://gitlab.com/acme/r":              scopesAnnotation,
		"https://gitlab.com/acme-evil/r":        scopesAnnotation,
		"https://gitlab.com/acme/../evil/r":     "could leave a scope",
		"https://gitlab.com/acme/%2E%2e/evil/r": "could leave a scope",
		"https://gitlab.com/acme/..;/evil/r":    "could leave a scope",
		"https://gitlab.com/acme/%252e%252e/r":  "escaped / or %",
		"https://evil.test\\@gitlab.com/acme/r": "invalid user",
		"https://evil.test#@gitlab.com/acme/r":  "invalid user",
		"https://gitlаb.com/acme/r":             "no valid host",
		"$(env.url)":                            "has no scheme",
		"":                                      "is empty",
	} {
		t.Run(url, func(t *testing.T) { wantRefused(t, composer(t, url, ""), want) })
	}
	wide := composer(t, "https://gitlab.com/", "")
	wide.Input = strings.Replace(wide.Input, "url: $(xr.spec.url)", "url: 'https://gitlab.com/evil/r'", 1)
	wantRefused(t, wide, "outside the scopes of every credential")
	wantEqual(t, "inside the stated scopes", token, only(t, settle(t, composer(t, "https://GitLab.com/acme/r.git", "")).Role("repo")).Data()["password"])
	wantEqual(t, "with trustXR", token, only(t, settle(t, composer(t, "https://any.test/r", "trustXR: true\n")).Role("repo")).Data()["password"])
}

func TestTenantTextInScope(t *testing.T) {
	composer := func(t *testing.T, scope, team string) *rig.Composer {
		t.Helper()
		return newComposer(t, rig.Composer{
			XR:    claimXR("url: 'https://gitlab.com/teams/b/r', team: " + rig.Quote(team)),
			Input: listTenantURL + "credentials: [{name: git, scopes: ['" + scope + "']}]",
		})
	}
	for _, team := range []string{"", " ", ".", "..", ".git", "a/../b", "%2e%2e", "a%2Fb"} {
		wantRefused(t, composer(t, "https://gitlab.com/teams/$(xr.spec.team)", team), "must be part of one path segment")
	}
	for _, scope := range []string{"https://$(xr.spec.team)/teams", "https://gitlab.com$(xr.spec.team)/teams", "$(xr.spec.team)://gitlab.com/"} {
		wantRefused(t, composer(t, scope, ".evil.test"), "in its scheme, host or port", "trustXR")
	}
	settle(t, composer(t, "https://gitlab.com/teams/$(xr.spec.team)/", "b"))
}

func TestTenantChosenSecret(t *testing.T) {
	composer := func(t *testing.T, spec, annotations string) *rig.Composer {
		t.Helper()
		return newComposer(t, rig.Composer{
			XR: claimXR(spec), Cluster: tokenSecret("namespace: team-b, name: git, annotations: {"+annotations+"}") + tokenSecret("namespace: team-a, name: git"),
			Input: "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], from: {secret: {namespace: $(xr.spec.ns), name: $(xr.spec.name)}}}]\n" +
				"argocd: {project: p, repositories: [{url: '" + network + "'}]}",
		})
	}
	const theirs = "ns: team-b, name: git"
	wantRefused(t, composer(t, theirs, ""), allowedAnnotation)
	wantRefused(t, composer(t, theirs, allowedAnnotation+": 'team-ab,team,team-*'"), allowedAnnotation)
	wantRefused(t, composer(t, theirs, allowedAnnotation+": '*', "+scopesAnnotation+": 'https://github.com/'"), scopesAnnotation)
	for _, spec := range []string{"ns: team-b, name: ''", "ns: '', name: git", "ns: team-a, name: ../team-b/git"} {
		_, rsp := composer(t, spec, "").Run(t)
		if wantText(t, rsp.Fatal(), "is empty or not a valid"); rsp.GetRequirements() != nil {
			t.Errorf("%s asks for %v", spec, rsp.GetRequirements())
		}
	}
	settle(t, composer(t, theirs, allowedAnnotation+": 'team-c, team-a'"))
	settle(t, composer(t, theirs, allowedAnnotation+": '*'"))
	settle(t, composer(t, "ns: team-a, name: git", ""))
}

func TestTrustRules(t *testing.T) {
	const (
		own      = "credentials: [{name: git, scopes: ['https://gitlab.com/acme'], from: {secret: {name: git}}}]\n"
		via      = "via: {providerKubernetes: {providerConfigRef: {name: c}"
		withApps = "repositories: [{url: '" + network + "'}]"
	)
	ownSecret := tokenSecret("namespace: team-a, name: git")
	store := func(key, written string) rig.Composer {
		return rig.Composer{XR: claimXR("key: " + rig.Quote(written)), Input: declared +
			"credentials: [{name: git, from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: s}, key: '" + key + "'}}}]"}
	}
	tenant := func(input string) rig.Composer {
		return rig.Composer{XR: claimXR("x: team-b, url: 'https://evil.test/r'"), Input: input, Earlier: remote("w", network), Cluster: ownSecret}
	}
	const written = "so the XR's author may not write it"
	testRefusals(t, map[string]refusal{
		"PlatformTokenIntoTenantNamespace": {rig.Composer{XR: namespacedXR(""), Input: gitlab + declared, Earlier: namespacedWorkspace()}, "shareWithXRNamespace"},
		"PlatformTokenIntoClaimNamespace": {rig.Composer{XR: claimXR(""), Input: gitlab + declared,
			Earlier: workspaceOf("w", "tf.m.upbound.io/v1beta1", "namespace: team-a", remoteSpec(network))}, "shareWithXRNamespace"},
		"PlatformTokenIntoTenantObject":   {rig.Composer{XR: namespacedXR(""), Input: gitlab + "argocd: {" + withApps + ", " + via + ", exposeCredentials: true}}}"}, "shareWithXRNamespace"},
		"ClusterStoreIntoTenantNamespace": {rig.Composer{XR: namespacedXR(""), Input: store("k", "").Input}, "shareWithXRNamespace"},
		"HashesIntoTenantNamespace":       {rig.Composer{XR: namespacedXR(""), Input: "htpasswd: [{secret: {name: a}, users: [{from: {stepCredential: git}}]}]"}, "shareWithXRNamespace"},
		"ForgedClaim":                     {rig.Composer{XR: claimXR("crossplane: {compositionRevisionRef: {name: c}}"), Input: own + declared}, "neither a namespace nor a claim"},

		"StoreKeyWhole":         {store("$(xr.spec.key)", "prod/root"), "literal prefix that ends in /"},
		"StoreKeyInsideSegment": {store("teams/a$(xr.spec.key)", "b/token"), "literal prefix that ends in /"},
		"StoreKeyClimbs":        {store("teams/$(namespace)/$(xr.spec.key)", "../b/token"), "could leave the prefix"},
		"StoreKeyEmpty":         {store("teams/$(xr.spec.key)", ""), "could leave the prefix"},

		"OwnCredentialNeedsProject": {tenant(own + listApps), "set argocd.project"},
		"OwnCredentialInTemplate":   {tenant(own + "argocd: {project: p, credentialTemplates: [{url: 'https://gitlab.com/acme'}]}"), "allProjects"},
		"TenantURLNeedsProject":     {tenant("argocd: {repositories: [{url: $(xr.spec.url), public: true}]}"), "set argocd.project"},
		"ValueInObject":             {tenant(gitlab + "argocd: {" + withApps + ", " + via + "}}}"), "exposeCredentials"},
		"ArgoIdentity": {rig.Composer{XR: claimXR(""), Input: own + "argocd: {project: p}",
			Cluster: rig.SecretManifest("namespace: team-a, name: git", map[string]string{"useAzureWorkloadIdentity": "true"})}, "Argo CD's own Azure identity"},

		"ArgoIdentityThroughGCP": {rig.Composer{XR: claimXR(""), Input: own + "argocd: {project: p}",
			Cluster: rig.SecretManifest("namespace: team-a, name: git", keys{"gcpServiceAccountKey": `{"type": "external_account", "client_id": "a"}`})}, "type service_account"},

		"Project":          {tenant("argocd: {project: $(xr.spec.x)}"), written},
		"ProjectByDefault": {tenant("argocd: {project: '$(xr.spec.absent:-p)'}"), written},
		"BootstrapProject": {tenant(gitlab + "argocd: {bootstrap: {url: '" + network + "', project: $(xr.spec.x)}}"), written},
		"ArgoNamespace":    {tenant("argocd: {namespace: $(xr.spec.x)}"), written},
		"Proxy":            {tenant(gitlab + "argocd: {repositories: [{url: '" + network + "', proxy: $(xr.spec.url)}]}"), written},
		"FarCluster":       {tenant("argocd: {via: {providerKubernetes: {providerConfigRef: {name: $(xr.spec.x)}}}}"), written},
		"SecretNamespace":  {tenant("secretNamespace: $(xr.spec.x)\n" + declared), written},
		"StepCredential":   {tenant(declared + "credentials: [{name: a, from: {stepCredential: $(xr.spec.x)}}]"), written},
		"Nested":           {tenant("terraform: {nestedCredentials: [$(xr.spec.x)]}"), written},
		"StateSuffix":      {tenant("terraform: {providerConfig: {backend: {suffix: $(xr.spec.x)}}}"), written},
		"MountedSecret":    {tenant("terraform: {providerConfig: {credentials: [{filename: f, source: Secret, secretRef: {name: $(xr.spec.x), key: k}}]}}"), written},
		"HtpasswdTarget":   {tenant("htpasswd: [{secret: {namespace: $(xr.spec.x), name: a}, users: [{from: {stepCredential: git}}]}]"), written},
		"AnySibling":       {tenant(declared + "credentials: [{name: a, from: {connectionDetails: {resource: $(xr.spec.x)}}}]"), "choose any resource"},
	})
	run(t, tenant(own+strings.Replace(listApps, "{", "{allProjects: true, ", 1)))
	run(t, rig.Composer{XR: namespacedXR(""), Earlier: namespacedWorkspace(), Input: strings.Replace(gitlab, "}]", ", shareWithXRNamespace: true}]", 1) + declared})
	wantWaiting(t, newComposer(t, store("teams/$(namespace)/$(xr.spec.key)", "git/token")), "has not been made yet")
}

func TestWorkspaceGetsOnlyItsOwnCredential(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input:   declared + "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, {name: other, scopes: ['https://github.com/acme']}]",
		Earlier: remote("private", network) + remote("public", "https://gitlab.com/acme-evil/r.git"),
	})
	wantEqual(t, "files", map[string]string{".git-credentials": "https://oauth2:" + token + "@gitlab.com\n"}, rsp.FilesOf("private"))
	wantEqual(t, "a public Workspace's files", `[{"filename":".git-credentials","source":"None"}]`, rig.ToJSON(rsp.ConfigOf("public").Get("spec.credentials")))
}

// The model knows each URL's parts, and so never parses one.
func TestNoCredentialOutsideItsScopes(t *testing.T) {
	type parts struct {
		origin string
		path   []string
	}
	draw := rapid.Custom(func(t *rapid.T) parts {
		return parts{
			origin: rapid.SampledFrom([]string{"https://h.test", "https://h.test", "https://h.test", "http://h.test", "https://h.test:8443", "https://h.test.evil"}).Draw(t, "origin"),
			path:   rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "a", "a-evil", "A", "b"}), 0, 3).Draw(t, "path"),
		}
	})
	spell := func(t *rapid.T, p parts) string {
		endings := []string{"", "/", ".git"}[:min(3, 2+len(p.path))]
		origin := rapid.SampledFrom([]string{p.origin, strings.ToUpper(p.origin), strings.Replace(p.origin, "//", "//h.test@", 1)}).Draw(t, "spelling")
		return strings.Join(append([]string{origin}, p.path...), "/") + rapid.SampledFrom(endings).Draw(t, "ending")
	}
	rig.Check(t, func(rt *rapid.T) {
		first, second, repo := draw.Draw(rt, "first"), draw.Draw(rt, "second"), draw.Draw(rt, "repo")
		depth := func(scope parts) int {
			if scope.origin != repo.origin || len(scope.path) > len(repo.path) || !slices.Equal(scope.path, repo.path[:len(scope.path)]) {
				return -1
			}
			return len(scope.path)
		}
		want := map[bool]string{true: token, false: otherToken}[depth(first) > depth(second)]
		if depth(first) == depth(second) {
			want = "" // a tie, or no scope
		}
		_, rsp := newComposer(t, rig.Composer{Input: "credentials: [{name: git, scopes: ['" + spell(rt, first) + "']}, {name: other, scopes: ['" + spell(rt, second) + "']}]\n" +
			"argocd: {repositories: [{url: '" + spell(rt, repo) + "'}]}"}).Run(t)
		got := ""
		for _, s := range rsp.Role("repo") {
			got = s.Data()["password"]
		}
		if got != want || (want == "") != (rsp.Fatal() != "") {
			rt.Fatalf("want the token %q, got %q and %q", want, got, rsp.Fatal())
		}
	})
}
