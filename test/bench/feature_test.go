//go:build bench

package bench

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	oneToken     = "credentials: [{name: git, scopes: ['https://gitlab.com/acme/']}]\n"
	remoteModule = "forProvider: {source: Remote, module: 'https://gitlab.com/acme/m#/-/tree/v1/dir'}"
	backend      = `configuration: "terraform {\n backend \"s3\" { key = \"k\" }\n}\n"`
	original     = "---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, " +
		"spec: {" + backend + "}}\n"
)

// A feature is an XR with n of something, where usual is a common n.
type feature struct {
	usual int
	build func(b *testing.B, n int) rig.Composer
}

func secrets(n int, data func() map[string]string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(rig.SecretManifest(fmt.Sprint("namespace: ns, name: s", i), data()))
	}
	return b.String()
}

func perCredential(n int, prefix string) string {
	return "credentials:\n" +
		rig.Repeat(n, "- {name: c#, scopes: ['"+prefix+"#/'], from: {secret: {namespace: ns, name: s#}}}\n") +
		"argocd:\n  repositories:\n" + rig.Repeat(n, "  - url: "+prefix+"#/r.git\n")
}

var features = map[string]feature{
	"Credentials": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input:   perCredential(n, "https://gitlab.com/team"),
			Cluster: secrets(n, func() map[string]string { return map[string]string{"token": "t\n"} }),
		}
	}},
	"SSHKeys": {10, func(b *testing.B, n int) rig.Composer {
		b.Helper()
		return rig.Composer{Input: perCredential(n, "ssh://git@h.test/team"), Cluster: secrets(n, func() map[string]string {
			return map[string]string{"identity": rig.Quote(rig.NewKey(b, "-t", "rsa", "-b", "2048").Private)}
		})}
	}},
	"CopiedConfigs": {10, func(_ *testing.B, n int) rig.Composer {
		configuration := rig.Quote(
			"terraform {\n backend \"s3\" { key = \"#\" }\n}\n" + strings.Repeat("provider \"aws\" { region = \"a\" }\n", 20),
		)
		return rig.Composer{
			Input:   oneToken + "terraform: {usages: false}",
			Earlier: workspaces(n, remoteModule+", providerConfigRef: {name: p#}"),
			Cluster: rig.Repeat(
				n,
				"---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: p#}, spec: {configuration: "+
					configuration+"}}\n",
			),
		}
	}},
	"Usages": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{Input: oneToken + "terraform: {providerConfig: {}}", Earlier: workspaces(n, remoteModule)}
	}},
	"InlineModules": {10, func(_ *testing.B, n int) rig.Composer {
		code := "locals { n = # }\n" + rig.Repeat(10, "module \"m#\" {\n  source = \"git@gitlab.com:acme/m#.git?ref=v1\"\n"+
			rig.Repeat(15, "  v# = [var.a, \"b\"]\n")+"}\n")
		return rig.Composer{
			Input:   oneToken + "terraform: {providerConfig: {}, usages: false}",
			Earlier: workspaces(n, "forProvider: {source: Inline, module: "+rig.Quote(code)+"}"),
		}
	}},
	"Applications": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input: oneToken + "argocd: {ignoreKeys: [{kind: Secret, name: argocd-secret, prefix: accounts.}]}",
			Earlier: rig.Repeat(
				n,
				"a#: {apiVersion: argoproj.io/v1alpha1, kind: Application, "+
					"spec: {sources: [{repoURL: 'https://gitlab.com/acme/a#'}, {repoURL: 'https://x.test/c', chart: c}]}}\n",
			),
		}
	}},
	"ExternalSecretsVia": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input: "credentials: [{name: c, scopes: ['https://h.test'], from: {externalSecret: {storeRef: {name: s}, " +
				"key: k}}}]\n" +
				"argocd:\n  via: {providerKubernetes: {providerConfigRef: {name: far}}}\n  repositories:\n" +
				rig.Repeat(n, "  - url: https://h.test/r#\n"),
		}
	}},
	"SharedConfigs": {10, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input: "credentials:\n" +
				rig.Repeat(n, "- {name: c#, scopes: ['https://h.test/t#/'], from: {secret: {namespace: ns, name: s#}}}\n") +
				"terraform:\n  sharedConfigs:\n" +
				rig.Repeat(n, "  - {copyOf: {apiVersion: tf.upbound.io/v1beta1, name: default}, "+
					"credentials: [c#], allowedNamespaces: [t#]}\n"),
			Cluster: original + secrets(n, func() map[string]string { return map[string]string{"token": "t"} }),
		}
	}},
	"WorkspacesOnSharedConfigs": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input: "terraform: {}", Earlier: workspaces(n, remoteModule),
			Cluster: original + rig.Repeat(n/10,
				"---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: s#, "+
					"labels: {gitaccess.fn.crossplane.io/copy-of: default}, annotations: {"+
					"gitaccess.fn.crossplane.io/allowed-namespaces: '*', "+
					"gitaccess.fn.crossplane.io/scopes: 'https://gitlab.com/acme/m#/'}}, spec: {"+backend+"}}\n") +
				"---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: all, " +
				"labels: {gitaccess.fn.crossplane.io/copy-of: default}, annotations: {" +
				"gitaccess.fn.crossplane.io/allowed-namespaces: '*', " +
				"gitaccess.fn.crossplane.io/scopes: 'https://gitlab.com/acme/'}}, spec: {" + backend + "}}\n",
		}
	}},
	"MintedTokens": {10, func(b *testing.B, n int) rig.Composer {
		b.Helper()
		config := `{"app": {"id": 1, "installation": 2, "key": ` +
			rig.Quote(rig.NewKey(b, "-t", "rsa", "-b", "2048", "-m", "PEM").Private) + "}}"
		return rig.Composer{
			Input: "terraform: {providerConfig: {}}\ncredentials:\n" +
				rig.Repeat(n, "- {name: c#, scopes: ['https://gitlab.com/acme/m#'], mintToken: true, "+
					"from: {secret: {namespace: ns, name: s#}}, keys: {githubAppID: config.app.id, "+
					"githubAppInstallationID: config.app.installation, githubAppPrivateKey: config.app.key}}\n"),
			Earlier: workspaces(n, remoteModule),
			Cluster: secrets(n, func() map[string]string { return map[string]string{"config": config} }),
		}
	}},
	"Fleet": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			Input: "credentials: [{name: c, scopes: ['https://h.test'], " +
				"from: {externalSecret: {generatorRef: {kind: ClusterGenerator, name: g}}}}]\n" +
				"argocd: {via: {providerKubernetes: {}}}",
			Earlier: rig.Repeat(n, "a#: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: {name: a#}, "+
				"spec: {providerConfigRef: {name: c#}, forProvider: {manifest: {apiVersion: argoproj.io/v1alpha1, "+
				"kind: Application, spec: {source: {repoURL: 'https://h.test/apps'}}}}}}\n"),
		}
	}},
	"Reach": {100, func(_ *testing.B, n int) rig.Composer {
		return rig.Composer{
			XR: xr("list: [" + rig.Repeat(n, "{name: r#, skip: false}, ") + "], by: {" + rig.Repeat(n, "r#: p#, ") + "}"),
			Input: oneToken + "trustedPaths: [xr.spec.by, xr.spec.list]\n" +
				"composed: {labels: {team: a}, annotations: {note: b}}\n" +
				"argocd: {repositories: [{forEach: xr.spec.list, unless: $(item.skip), project: '$(xr.spec.by[$(item.name)])', " +
				"url: 'https://gitlab.com/acme/$(item.path:-$(item.name))'}]}",
		}
	}},
	"Htpasswd": {100, func(_ *testing.B, n int) rig.Composer {
		users := map[string]string{}
		for i := range n {
			users[fmt.Sprint("user", i)] = fmt.Sprint("password", i)
		}
		// A settled call pays no bcrypt, so the cost only shortens the set-up.
		return rig.Composer{
			Input: "htpasswd: [{cost: 4, secret: {namespace: ns, name: auth}, users: [{from: {secret: {namespace: ns, " +
				"name: s0}}, everyKey: true}]}]",
			Cluster: secrets(1, func() map[string]string { return users }),
		}
	}},
}

func BenchmarkFeature(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(features)) {
		f := features[name]
		for _, n := range []int{f.usual, 10 * f.usual} {
			b.Run(fmt.Sprintf("%s,n=%d", name, n), func(b *testing.B) {
				s, c := startOurs(b), f.build(b, n)
				c.XR, c.Call, c.Credentials = cmp.Or(c.XR, xr("")), s.call, map[string]map[string]string{"git": {"token": "t"}}
				before := s.cpu()
				req, _ := settled(b, &c)
				b.ReportMetric(milliseconds(s.cpu()-before), "first-cpu-ms")
				s.measure(req)
			})
		}
	}
}

func timeCommand(b *testing.B, stdin string, args ...string) {
	b.Helper()
	cmd := exec.Command(rig.Bin("function-git-access"), args...)
	cmd.Stdin = strings.NewReader(stdin)
	begin := time.Now()
	rig.Must(b, cmd)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(time.Since(begin)), "wall-ms")
	b.ReportMetric(milliseconds(cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()), "cpu-ms")
}

func BenchmarkCommand(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint("Normalize,n=", n), func(b *testing.B) {
			timeCommand(b, "", strings.Fields("normalize "+rig.Repeat(n, "https://github.com/o/r#/tree/main/dir "))...)
		})
	}
	forge := rig.NewForge(b)
	forge.AddRepository("r.git", rig.Login{}, map[string]string{"main.tf": ""})
	for _, n := range []int{10, 100} {
		b.Run(fmt.Sprint("Verify,n=", n), func(b *testing.B) {
			timeCommand(
				b,
				rig.Repeat(
					n,
					"---\n{apiVersion: tf.upbound.io/v1beta1, kind: Workspace, metadata: {name: w#}, "+
						"spec: {forProvider: {source: Remote, module: 'git::"+forge.URL+"/r.git?ref=main'}}}\n"+
						rig.SecretManifest("name: s#, labels: {argocd.argoproj.io/secret-type: repository}",
							map[string]string{"url": forge.URL + "/r.git"}),
				),
				"verify",
				"--ca-file",
				forge.CAFile,
				"-",
			)
		})
	}
}
