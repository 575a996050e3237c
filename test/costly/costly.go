// Package costly has the most costly requests that we know a tenant can cause. Tests check how each
// is answered, and benchmarks what that costs.
package costly

import (
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

// A Case is one XR, with its Composition and Secrets.
type Case struct {
	Name string
	// Says is part of the answer's message.
	Says  string
	Build func() rig.Composer
}

const (
	answered   = "serves"
	overBudget = "[OverBudget]"
)

// Cases has each way in, at about the largest size that Kubernetes stores.
var Cases = []Case{
	{"TemplateOfManyParts", overBudget, func() rig.Composer {
		return rig.Composer{
			XR:    xr("region: '" + strings.Repeat("%a", 30_000) + "'"),
			Input: token + `terraform: {providerConfig: {configuration: 'provider "aws" { region = "$(xr.spec.region)" }'}}`,
		}
	}},
	{"LongHeredoc", overBudget, inline("a = <<E\n" + strings.Repeat("x\n", 30_000) + "E\n")},
	{"HeredocAtTheLimit", answered, inline("a = <<E\n" + strings.Repeat("x\n", 7000) + "E\n")},
	{"Newlines", "words, symbols and line ends", inline(strings.Repeat("\n", 512<<10))},
	{"TokensAtTheLimit", answered, inline("a = [" + strings.Repeat("1,", 37_000) + "]")},
	{"BlocksAtTheLimit", answered, inline(strings.Repeat("a{}\n", 18_500))},
	{"InvalidTokens", "syntax error", inline(strings.Repeat("`\n", 37_000))},
	{"LongNumber", overBudget, inline("a = " + strings.Repeat("7", 500_000))},
	{"LargeExponents", overBudget, inline("a = [" + strings.Repeat("1e99999999,", 37_000) + "]")},
	{"ALongLocalInEachSetting", answered, inline(`locals { b = ("` + strings.Repeat("a", 50_000) + `") }` +
		"\nterraform {\nbackend \"s3\" {\n" + rig.Repeat(400, "s# = local.b\n") + "}\n}")},
	{"DeepJSON", "levels of nesting", workspace("source: Inline, inlineFormat: JSON, module: " +
		rig.Quote(`{"module":{"m":{"source":`+strings.Repeat("[", 9900)+strings.Repeat("]", 9900)+"}}}"))},
	{"ManyBackendFiles", answered, workspace(remote("https://h.test/r") +
		", env: [{name: TF_CLI_ARGS_init, value: '" + strings.Repeat("-backend-config ", 50_000) + "'}]")},
	{"ALongKeyInACLIConfig", overBudget, func() rig.Composer {
		file := `{"` + strings.Repeat("a", 10_000) + `":[` + strings.Repeat("{},", 5000) + "{}]}"
		return rig.Composer{
			Input: token + "terraform: {providerConfig: {credentials: [{filename: .terraformrc, source: Secret, " +
				"secretRef: {namespace: t, name: s, key: k}}]}}",
			Cluster: secret("", map[string]string{"k": file}),
			Earlier: workspaces(1, `source: Inline, module: 'module "m" { source = "h.test/a/b/c" }'`),
		}
	}},
	{"UnendedComments", "a comment has no end", inline(strings.Repeat("/* ", 37_000))},
	{"ManyModuleBlocks", overBudget, inline(rig.Repeat(3000, "module \"m#\" { source = \"git::https://h.test/r#\" }\n"))},
	{"ManyInlineModules", overBudget, func() rig.Composer {
		return rig.Composer{
			Input:   token + declared,
			Earlier: workspaces(200, "source: Inline, module: "+rig.Quote("n = #\n"+rig.Repeat(500, "a# = [1, 2]\n"))),
		}
	}},
	{"ManyWorkspaces", overBudget, func() rig.Composer {
		return rig.Composer{Input: token + declared, Earlier: workspaces(20_000, remote("https://h.test/r#"))}
	}},
	{"LongSources", overBudget, func() rig.Composer {
		return rig.Composer{
			Input:   token + declared,
			Earlier: workspaces(1500, remote("https://h.test/OTHER"+strings.Repeat("/a", 950)+"/r#")),
		}
	}},
	{"OneSecretWithLongScopes", overBudget, sameSecret(1000, strings.Repeat("a", 1900))},
	{"OneSecretWithShortScopes", overBudget, sameSecret(5000, "")},
	{"EnvOfManyScopes", overBudget, func() rig.Composer {
		return rig.Composer{
			Input: "credentials: [{name: c, from: {secret: {name: s}}}]\n" + declared, XR: xr(""),
			Cluster: stating(strings.Repeat("a", 1900)),
			Earlier: workspaces(500, remote("https://h.test/"+strings.Repeat("a", 1900)+"1/r#")+", env: [{name: A, value: b}]"),
		}
	}},
	{"RSAWithoutCRT", "is truncated or damaged", secretWith(map[string]string{"sshPrivateKey": bareRSAKey()})},
	{
		"RSAWithoutCRTForTLS", "is truncated or damaged",
		secretWith(map[string]string{"tls.crt": bareRSAKey(), "tls.key": bareRSAKey()}),
	},
	{"IndexIntoALongList", answered, func() rig.Composer {
		return rig.Composer{
			XR: xr("m: [" + strings.Repeat("a, ", 300_000) + "], list: [" + rig.Repeat(500, "r#, ") + "]"),
			Input: token + "argocd: {repositories: [{forEach: xr.spec.list, " +
				"url: 'https://h.test/$(xr.spec.m[299999])/$(item)'}]}",
		}
	}},
	{"KeyOfALargeObject", answered, func() rig.Composer {
		return rig.Composer{
			XR: xr("m: {" + rig.Repeat(100_000, "k#: a, ") + "}, list: [" + rig.Repeat(500, "k#, ") + "]"),
			Input: token + "argocd: {repositories: [{forEach: xr.spec.list, " +
				"url: 'https://h.test/$(xr.spec.m[$(item)])/$(item)'}]}",
		}
	}},
	{"ForEachOfALongList", "[LimitExceeded]", func() rig.Composer {
		return rig.Composer{
			XR:    xr("m: [" + strings.Repeat("a, ", 300_000) + "]"),
			Input: token + "argocd: {repositories: [{forEach: xr.spec.m, url: 'https://h.test/$(item)'}]}",
		}
	}},
	{"LongTextInEachItem", overBudget, func() rig.Composer {
		return rig.Composer{
			XR: xr("name: " + strings.Repeat("a", 200_000) + ", list: [" + rig.Repeat(5000, "r#, ") + "]"),
			Input: "argocd: {}\ncredentials: [{forEach: xr.spec.list, name: $(item), username: $(xr.spec.name), " +
				"scopes: ['https://h.test/$(item)'], from: {stepCredential: git}}]",
		}
	}},
	{"MostEntries", answered, perItem("'https://h.test/$(item)'", "'https://h.test/$(item)/r'")},
	{"UncoveredRepositories", overBudget, perItem("'https://h.test/$(item)'", "'https://other.test/$(item)'")},
	{"OneScopeForAll", overBudget, perItem("'https://h.test'", "'https://h.test/$(item)'")},
	{"InvalidEntries", "[InvalidReference]", perItem("'https://h.test/$(item.a)'", "'https://h.test/$(item.b)'")},
	{"ManyApplications", overBudget, applications(20_000, "{}")},
	{
		"TemplatesAndApplications", answered,
		applications(2000, "{project: p, credentialTemplates: [{forEach: xr.spec.list, url: 'https://h.test/t/$(item)/'}]}"),
	},
	{"ManyClusters", answered, func() rig.Composer {
		return rig.Composer{
			Input: token + "argocd: {via: {providerKubernetes: {exposeCredentials: true}}}",
			Earlier: rig.Repeat(1500, "a#: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, "+
				"spec: {providerConfigRef: {name: c#}, forProvider: {manifest: {apiVersion: argoproj.io/v1alpha1, "+
				"kind: Application, spec: {source: {repoURL: 'https://h.test/apps'}}}}}}\n"),
		}
	}},
	{"TemplatesInAFleet", overBudget, applications(2000, "{via: {providerKubernetes: {}}, "+
		"credentialTemplates: [{forEach: xr.spec.list, url: 'https://h.test/t/$(item)/'}]}")},
	{"UsersFromALargeSecret", overBudget, func() rig.Composer {
		data := map[string]string{"username": "u", "password": "p"}
		for i := range 20_000 {
			data["key"+strconv.Itoa(i)] = "v"
		}
		return rig.Composer{
			XR: xr("list: [" + rig.Repeat(200, "u#, ") + "]"), Cluster: secret("", data),
			Input: "htpasswd: [{secret: {name: auth}, users: [{forEach: xr.spec.list, username: $(item), " +
				"from: {secret: {name: s}}}]}]",
		}
	}},
	{
		"LargeJSONInASecret", "[SourceDamaged]",
		secretWith(map[string]string{"credentials": "{" + rig.Repeat(18_000, `"k#":[],`) + `"a":1}`}),
	},
	{"LargeDockerConfig", "[SourceDamaged]", secretWith(map[string]string{
		".dockerconfigjson": `{"auths":{` + rig.Repeat(6000, `"h#.test":{"auth":"dTpw"},`) + `"a":{}}}`,
	})},
}

const (
	token    = "credentials: [{name: git, scopes: ['https://h.test']}]\n"
	declared = "terraform: {providerConfig: {}}"
)

// Composer returns the case with what all have in common.
func (c Case) Composer() rig.Composer {
	composer := c.Build()
	if composer.XR == "" {
		composer.XR = xr("")
	}
	composer.Credentials = map[string]map[string]string{"git": {"token": "t"}}
	return composer
}

func xr(spec string) string {
	return "{apiVersion: example.org/v1, kind: Platform, metadata: {name: x}, spec: {claimRef: {namespace: t}, " +
		spec + "}}"
}

func workspaces(n int, forProvider string) string {
	return rig.Repeat(n, "w#: {apiVersion: tf.upbound.io/v1beta1, kind: Workspace, spec: {forProvider: {"+forProvider+
		"}}}\n")
}

func remote(address string) string { return "source: Remote, module: 'git::" + address + "'" }

func workspace(forProvider string) func() rig.Composer {
	return func() rig.Composer {
		return rig.Composer{
			Input: token + "terraform: {providerConfig: {backend: {type: None}}}", Earlier: workspaces(1, forProvider),
		}
	}
}

func inline(code string) func() rig.Composer {
	return workspace("source: Inline, module: " + rig.Quote(code))
}

func secret(annotations string, data map[string]string) string {
	return rig.SecretManifest("namespace: t, name: s, annotations: {"+annotations+"}", data)
}

func secretWith(data map[string]string) func() rig.Composer {
	return func() rig.Composer {
		return rig.Composer{
			Input:   "credentials: [{name: c, scopes: ['https://h.test'], from: {secret: {name: s}}}]\nargocd: {}",
			Cluster: secret("", data),
		}
	}
}

// stating returns a Secret that states the most scopes that it may.
func stating(prefix string) string {
	return secret("gitaccess.fn.crossplane.io/scopes: '"+rig.Repeat(100, "https://h.test/"+prefix+"#/ ")+"'",
		map[string]string{"token": "t"})
}

func sameSecret(repositories int, prefix string) func() rig.Composer {
	return func() rig.Composer {
		return rig.Composer{
			XR: xr("list: [" + rig.Repeat(repositories, "{name: r#, url: 'https://h.test'}, ") + "]"), Cluster: stating(prefix),
			Input: "credentials: [{forEach: xr.spec.list, name: $(item.name), scopes: [$(item.url)], " +
				"from: {secret: {name: s}}}]\nargocd: {}",
		}
	}
}

// perItem has a credential and a repository for each item of the longest list.
func perItem(scope, url string) func() rig.Composer {
	return func() rig.Composer {
		return rig.Composer{
			XR: xr("list: [" + rig.Repeat(5000, "r#, ") + "]"),
			Input: fmt.Sprintf("credentials: [{forEach: xr.spec.list, name: $(item), scopes: [%s], "+
				"from: {stepCredential: git}}]\nargocd: {project: p, repositories: [{forEach: xr.spec.list, url: %s}]}", scope,
				url),
		}
	}
}

func applications(n int, section string) func() rig.Composer {
	return func() rig.Composer {
		return rig.Composer{
			XR:    xr("list: [" + rig.Repeat(n, "r#, ") + "]"),
			Input: token + "trustXR: true\nargocd: " + section,
			Earlier: rig.Repeat(n, "a#: {apiVersion: argoproj.io/v1alpha1, kind: Application, "+
				"spec: {project: p, source: {repoURL: 'https://h.test/r#'}}}\n"),
		}
	}
}

// bareRSAKey is large, and lacks the numbers that a parser would then work out.
func bareRSAKey() string {
	odd := func(bits uint) *big.Int { return new(big.Int).SetBit(big.NewInt(1), int(bits), 1) }
	p, q := odd(21_000), odd(21_001)
	der, _ := asn1.Marshal(struct {
		Version       int
		N, E, D, P, Q *big.Int
	}{N: new(big.Int).Mul(p, q), E: big.NewInt(65537), D: odd(42_000), P: p, Q: q})
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: der}))
}
