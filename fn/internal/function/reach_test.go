package function_test

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// These tests are about conditions, trusted paths, paths into JSON and added metadata.

func urlsIn(rsp rig.Response) []string {
	var urls []string
	for _, s := range rsp.Role("repo") {
		urls = append(urls, s.Data()["url"])
	}
	return urls
}

func TestConditions(t *testing.T) {
	const xr = `enabled: true, disabled: false, empty: "", text: "no", loud: " FALSE"`
	for condition, holds := range map[string]bool{
		"true": true, "false": false, "'false'": false, "''": false,
		"$(xr.spec.enabled)": true, "$(xr.spec.disabled)": false, "$(xr.spec.empty)": false, "$(xr.spec.text)": true,
		"$(xr.spec.loud)": false, "$(xr.spec.absent:-false)": false, "'$(xr.spec.absent:-$(xr.spec.enabled))'": true,
	} {
		for field, isOn := range map[string]bool{"when": holds, "unless": !holds} {
			t.Run(field+" "+condition, func(t *testing.T) {
				rsp := run(t, rig.Composer{XR: fixture.ClaimXR(xr), Input: fixture.GitLab +
					"argocd: {repositories: [{" + field + ": " + condition + ", url: '" + fixture.Network + "'}]}"})
				wantEqual(t, "has a Secret", isOn, len(rsp.Role("repo")) == 1)
			})
		}
	}
}

func TestWhatIsSwitchedOffIsNotExpanded(t *testing.T) {
	const off = "when: '$(xr.spec.absent:-)', "
	for name, input := range map[string]string{
		"Terraform":  "terraform: {" + off + "nestedCredentials: [$(xr.spec.absent)]}",
		"ArgoCD":     "argocd: {" + off + "project: $(xr.spec.absent)}",
		"Bootstrap":  "argocd: {bootstrap: {" + off + "url: $(xr.spec.absent)}}",
		"Credential": "credentials: [{" + off + "name: a, from: {secret: {name: $(xr.spec.absent)}}}]",
		"List":       "argocd: {credentialTemplates: [{" + off + "forEach: xr.spec.absent, url: $(item)}]}",
		"ByUnless":   "argocd: {when: $(xr.spec.absent), unless: true}",
	} {
		t.Run(name, func(t *testing.T) {
			rsp := run(t, rig.Composer{Input: input, Earlier: fixture.Remote("w", fixture.Network)})
			wantEqual(t, "the keys", []string{"w"}, rsp.Keys(""))
			wantEqual(t, "the source", fixture.Network, rsp.Resource("w").Text("spec.forProvider.module"))
		})
	}
}

func TestConditionOnAnItem(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClusterXR("list: [{name: a}, {skip: true}, {name: c, skip: false}]"),
		Input: fixture.GitLab + "argocd: {repositories: [{forEach: xr.spec.list, unless: '$(item.skip:-)', " +
			"url: 'https://gitlab.com/acme/$(item.name)'}]}",
	})
	wantEqual(t, "URLs", []string{"https://gitlab.com/acme/a.git", "https://gitlab.com/acme/c.git"}, urlsIn(settle(t, c)))
}

func TestConditionThatIsNoValueIsRefused(t *testing.T) {
	for _, condition := range []string{"xr.spec.on", "$(xr.spec.tier) == prod", "!$(xr.spec.tier)", "{{ .on }}"} {
		c := fixture.Composer(t,
			rig.Composer{XR: fixture.ClusterXR("tier: dev"), Input: "argocd: {when: '" + condition + "'}"})
		wantRefused(t, c, problem.InvalidValue, "argocd.when: is a path or an expression")
	}
}

func TestJoinedConditionsAreRefused(t *testing.T) {
	c := fixture.Composer(t,
		rig.Composer{XR: fixture.ClusterXR("a: false"), Input: "argocd: {when: '$(xr.spec.a)$(xr.spec.a)'}"})
	wantRefused(t, c, problem.InvalidValue, "argocd.when: joins several values")
}

func TestSwitchingASectionOffFetchesNothing(t *testing.T) {
	const stored = "credentials: [{name: git, scopes: ['https://gitlab.com/acme/'], " +
		"from: {externalSecret: {storeRef: {kind: ClusterSecretStore, name: s}, key: k}}}]\n"
	const argoCDOff = "argocd: {when: false, via: {providerKubernetes: {}}}\n"
	for _, sections := range []string{argoCDOff, "terraform: {when: false}", argoCDOff + "terraform: {}"} {
		for _, xr := range []string{fixture.ClusterXR(""), fixture.NamespacedXR("")} {
			rsp := settle(t, fixture.Composer(t, rig.Composer{XR: xr, Input: stored + sections}))
			wantEqual(t, "the resources", nil, rsp.Keys(""))
		}
	}

	needed := fixture.Composer(t,
		rig.Composer{Input: stored + argoCDOff + fixture.Declared, Earlier: fixture.Remote("w", fixture.Network)})
	wantEqual(t, "ExternalSecrets for a Workspace", 1, len(wantWaiting(t, needed, problem.SourceMissing).Role("external")))
}

func TestWhatIsSwitchedOffLeavesNoAdvice(t *testing.T) {
	rsp := run(t,
		rig.Composer{Input: fixture.GitLab + "argocd: {repositories: [{when: false, url: '" + fixture.Network + "'}]}"})
	wantEqual(t, "notes", nil, rsp.Codes())
}

func TestAwaitedConditionHoldsOnlyWhatItSwitches(t *testing.T) {
	const awaited = "when: '$(resources[s].status.enabled)', "
	c := fixture.Composer(t, rig.Composer{
		Cluster: vault{"a": "1", "b": "1"}.String(),
		Input: credentialsOf("a", "b") + "argocd: {repositories: [{url: '" + repositoryOf("a") + "'}, " +
			"{" + awaited + "url: '" + repositoryOf("b") + "'}, {" + awaited + "url: $(xr.spec.absent), unless: true}]}\n" +
			"terraform: {" + awaited + "providerConfig: {}, workspaces: {names: [w]}}",
		Earlier: fixture.Remote("w", repositoryOf("a")) + fixture.Remote("unselected", repositoryOf("a")) +
			"s: {apiVersion: x/v1, kind: X, metadata: {name: s}, status: {enabled: true}}\n",
	})
	first := wantWaiting(t, c, problem.AwaitedValue)
	wantEqual(t, "others' resources", []string{"s", "unselected"}, othersKeys(first))
	wantTokens(t, secretsOf(first), "a-1")
	before := settle(t, c)

	delete(c.Observed, "s")
	c.Cluster = vault{"a": "2", "b": "2"}.String()
	held := wantWaiting(t, c, problem.AwaitedValue)
	wantEqual(t, "the keys", before.Keys(""), held.Keys(""))
	wantTokens(t, secretsOf(held), "a-2", "b-2")
}

func TestSwitchingTerraformOffKeepsTheBackendGuard(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("enabled: true"), Cluster: fixture.DefaultConfig(fixture.S3("k")),
		Input:   fixture.GitLab + "terraform: {when: $(xr.spec.enabled), providerConfig: {}}",
		Earlier: fixture.Remote("w", fixture.Network),
	})
	settle(t, c)
	c.XR = fixture.ClaimXR("enabled: false")
	wantRefused(t, c, problem.BackendChange)
}

func TestSwitchingACredentialOffWithdrawsIt(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("enabled: true"), Cluster: vault{"a": "1"}.String(), Earlier: calling("a"),
		Input: fixture.Declared + strings.Replace(credentialsOf("a"), "{name: a,", "{name: a, when: $(xr.spec.enabled),", 1),
	})
	before := settle(t, c)
	c.XR = fixture.ClaimXR("enabled: false")
	wantWithdrawn(t, c, before, problem.LostCredential)
}

func TestTrustedPathsTrustOneField(t *testing.T) {
	composer := func(project string) *rig.Composer {
		return fixture.Composer(t, rig.Composer{
			XR: fixture.ClaimXR("cluster: {project: ours}, clusterProject: theirs, pick: project"),
			Input: fixture.GitLab + "trustedPaths: [xr.spec.cluster]\n" +
				"argocd: {project: '" + project + "', repositories: [{url: '" + fixture.Network + "'}]}",
		})
	}
	wantEqual(t, "the project", "ours",
		only(t, settle(t, composer("$(xr.spec.cluster.project)")).Role("repo")).Data()["project"])
	for _, project := range []string{
		"$(xr.spec.clusterProject)", "$(xr.spec.cluster[$(xr.spec.pick)])",
		"$(xr.spec.cluster.absent:-$(xr.spec.clusterProject))", "$(env.absent:-$(xr.spec.clusterProject))",
	} {
		wantRefused(t, composer(project), problem.TenantWritten, "argocd.project")
	}
}

func TestASecretsAnnotationsBindATrustedPath(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("trusted: {secret: a, url: 'https://h.test/a/'}"), Cluster: vault{"a": "1"}.String(),
		Input: "trustedPaths: [xr.spec.trusted]\nargocd: {repositories: [{url: '" + repositoryOf("a") + "'}]}\n" +
			"credentials: [{name: a, scopes: [$(xr.spec.trusted.url)], " +
			"from: {secret: {namespace: vault, name: $(xr.spec.trusted.secret)}}}]",
	})
	wantTokens(t, secretsOf(settle(t, c)), "a-1")
	c.Cluster = borrowed("https://other.test/", tokenOf("a", "1"))
	wantTokens(t, secretsOf(wantFalse(t, c, "Withdrawn", problem.ScopeNotStated)))
	c.Cluster = strings.Replace(borrowed("https://h.test/", tokenOf("a", "1")), "team-a", "team-b", 1)
	wantTokens(t, secretsOf(wantFalse(t, c, "Withdrawn", problem.NotAdmitted)))
}

func TestInvalidTrustedPaths(t *testing.T) {
	for _, path := range []string{"spec.cluster", "item.url", "xr.spec.list[*].url", "xr.spec[$(xr.spec.a)]", ""} {
		c := fixture.Composer(t, rig.Composer{Input: "trustedPaths: ['" + path + "']"})
		wantRefused(t, c, problem.InvalidInput, "trustedPaths[0]")
	}
}

func TestKeysAsPaths(t *testing.T) {
	const nested = `{"logins": [{"token": "wrong"}, {"token": "` + fixture.Token + `"}]}`
	for name, tc := range map[string]struct {
		path string
		data keys
	}{
		"Path":            {"config.logins[1].token", keys{"config": nested}},
		"KeyWithADot":     {"config.json.logins[1].token", keys{"config.json": nested}},
		"KeyInBrackets":   {"[config.json].logins[1].token", keys{"config.json": nested}},
		"LiteralKeyFirst": {"config.token", keys{"config": `{"token": "wrong"}`, "config.token": fixture.Token}},
		"InTheOneObject":  {"logins[1].token", keys{"secret": nested}},
		"UnderToken":      {"token.logins[1].token", keys{"token": nested}},
		"BesideAKnownKey": {"config.a.b", keys{"config": `{"user": "u", "a": {"b": "` + fixture.Token + `"}}`}},
		"JSONInAString":   {"config.a.logins[1].token", keys{"config": `{"a": ` + rig.Quote(nested) + `}`}},
	} {
		t.Run(name, func(t *testing.T) {
			c := listing(t, fixture.Network, "scopes: ['https://gitlab.com/'], keys: {password: '"+tc.path+"'}", tc.data)
			wantEqual(t, "the password", fixture.Token, only(t, settle(t, c).Role("repo")).Data()["password"])
		})
	}
	for _, path := range []string{"config.logins[2].token", "config.logins.token", "config.logins[1]", "other.a"} {
		c := listing(t, fixture.Network, "scopes: ['https://gitlab.com/'], keys: {password: '"+path+"'}",
			keys{"config": nested})
		wantWaiting(t, c, problem.SourceDamaged, path)
	}
}

const viaFar = "via: {providerKubernetes: {providerConfigRef: {name: far}, exposeCredentials: true}}"

// metadataIn returns a label and an annotation of all that the function composes, at each level.
func metadataIn(rsp rig.Response) map[string]bool {
	seen := map[string]bool{}
	for _, key := range rsp.Keys("gitaccess-") {
		outer := rsp.Resource(key)
		inner := outer.At("spec.forProvider.manifest")
		for _, o := range []rig.Object{outer, inner, inner.At("spec.target.template")} {
			if o.Struct != nil {
				seen[o.Text("metadata.labels.team")+" "+o.Text("metadata.annotations.note")] = true
			}
		}
	}
	return seen
}

func TestComposedMetadata(t *testing.T) {
	input := func(composed string) string {
		return "composed: " + composed + "\n" + fixture.Declared + credentialsOf("a") +
			"- {name: b, scopes: ['https://h.test/b/'], from: {externalSecret: {storeRef: {name: s}, key: k}}}\n" +
			"argocd: {" + viaFar + ", bootstrap: {url: '" + repositoryOf("a") + "'}, " +
			"repositories: [{url: '" + repositoryOf("b") + "', proxy: '$(resources[w].spec.proxy:-http://p)'}]}\n" +
			"trustedPaths: [resources]\n" + htpasswdOf("auth", "a") + "    username: alice\n"
	}
	c := fixture.Composer(t,
		rig.Composer{XR: fixture.ClaimXR(""), Cluster: vault{"a": "1"}.String(), Earlier: calling("a")})
	wantEverywhere := func(composed, want string) {
		t.Helper()
		c.Input = input(composed)
		rsp := c.Reconcile(t)
		if got := metadataIn(rsp); len(got) != 1 || !got[want] || len(rsp.Keys("gitaccess-")) != 8 {
			t.Errorf("want %q on everything, got %v on %v: %s", want, got, rsp.Keys(""), rsp.Message())
		}
		wantEqual(t, "the Workspace's label", "", rsp.Resource("w").Text("metadata.labels.team"))
	}
	wantEverywhere("{labels: {team: $(namespace)}, annotations: {note: one}}", "team-a one")
	c.Cluster = ""
	wantEverywhere("{labels: {team: kept}, annotations: {note: two}}", "kept two")
	wantEverywhere("{labels: {team: '$(resources[absent].status.team)'}, annotations: {note: three}}", "kept three")
	wantEverywhere("{}", " ")
}

func TestComposedMetadataThatIsRefused(t *testing.T) {
	for composed, code := range map[string]problem.Code{
		"labels: {team: $(xr.spec.x)}":                         problem.TenantWritten,
		"annotations: {note: 'a $(env.a:-$(xr.spec.x))'}":      problem.TenantWritten,
		"labels: {$(xr.spec.x): a}":                            problem.InvalidValue,
		"labels: {team: 'a b'}":                                problem.InvalidValue,
		"labels: {gitaccess.fn.crossplane.io/copy-of: a}":      problem.InvalidValue,
		"labels: {crossplane.io/in-use: 'true'}":               problem.InvalidValue,
		"labels: {app.kubernetes.io/instance: a}":              problem.InvalidValue,
		"labels: {argocd.argoproj.io/secret-type: cluster}":    problem.InvalidValue,
		"annotations: {argocd.argoproj.io/tracking-id: a}":     problem.InvalidValue,
		"annotations: {crossplane.io/paused: 'true'}":          problem.InvalidValue,
		"annotations: {a: " + strings.Repeat("x", 40000) + "}": problem.InvalidValue,
	} {
		c := fixture.Composer(t, rig.Composer{XR: fixture.ClaimXR("x: a"), Input: "composed: {" + composed + "}"})
		wantRefused(t, c, code, "composed.")
	}
}
