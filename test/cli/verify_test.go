package cli

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

const token = rig.Marker + "-token"

type keys = map[string]string

var login = rig.Login{Username: "u", Password: token}

func config(name, store string) string {
	return rig.SecretManifest("namespace: ns, name: "+name, keys{"file": store}) +
		"---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: " + name +
		"}, spec: {credentials: [" +
		"{filename: .git-credentials, source: Secret, secretRef: {namespace: ns, name: " + name + ", key: file}}]}}\n"
}

func workspace(config, forProvider string) string {
	return "---\n{apiVersion: tf.upbound.io/v1beta1, kind: Workspace, metadata: {name: NAME}, " +
		"spec: {providerConfigRef: {name: " + config + "}, forProvider: {" + forProvider + "}}}\n"
}

func remote(config, module string) string {
	return workspace(config, "source: Remote, module: "+rig.Quote(module))
}

func argoSecret(secretType string, data keys) string {
	return rig.SecretManifest("namespace: argocd, name: NAME, labels: {argocd.argoproj.io/secret-type: "+secretType+"}",
		data)
}

// A check is a manifest whose name is NAME, and how its last line starts.
type check struct{ manifest, want string }

func verifyAll(t *testing.T, shared string, checks []check, env []string, flags ...string) {
	t.Helper()
	for i, c := range checks {
		shared += strings.Replace(c.manifest, "NAME", fmt.Sprintf("check-%d-", i), 1)
	}
	got := run(t, shared, env, append([]string{"verify", "--output=json", "-"}, flags...)...)
	results := rig.Objects(t, strings.ReplaceAll(got.stdout, "\n", "\n---\n"))
	wantCode := 0
	for i, c := range checks {
		line := ""
		for _, r := range results {
			if strings.Contains(r.Text("subject"), fmt.Sprintf("check-%d-", i)) {
				line = r.Text("status") + " " + r.Text("cause") + "; " + r.Text("remedy")
			}
		}
		if !strings.HasPrefix(line, c.want) {
			t.Errorf("%swant %q, got %q %s", c.manifest, c.want, line, got.stderr)
		}
		if strings.HasPrefix(c.want, "failed") {
			wantCode = 1
		}
	}
	if got.code != wantCode {
		t.Errorf("exited with %d", got.code)
	}
}

func TestVerifyWorkspaces(t *testing.T) {
	forge, home := rig.NewForge(t), t.TempDir()
	repo, store := forge.URL+"/acme/r.git", "https://u:"+token+"@"+forge.Host()
	forge.AddRepository(
		"acme/r.git",
		login,
		keys{
			"main.tf":         "",
			"docs/.hidden.tf": "",
			"docs/main.tofu":  "",
			"up/main.tf":      `module "m" { source = "../nested" }`,
			"nested/main.tf":  `module "m" { source = "git::` + repo + `?ref=gone" }`,
		},
	)
	// The user's own configuration would log in, and a manifest's would run a command.
	rig.WriteFile(t, home, ".gitconfig", "[credential]\n\thelper = store --file="+rig.WriteFile(t, home, "store", store)+
		"\n")
	ran := filepath.Join(home, "ran")
	hostile := func(key, value string) string {
		return workspace(
			"none",
			`source: Inline, module: 'module "m" { source = "git::`+repo+`" }', env: [{name: GIT_CONFIG_COUNT, value: "1"},
  {name: GIT_CONFIG_KEY_0, value: "`+key+`"}, {name: GIT_CONFIG_VALUE_0, value: "`+value+`"}]`,
		)
	}
	configs := config("right", store) + config("wrong", strings.Replace(store, "-token", "-wrong", 1)) +
		config("none", "") + config("crlf", store+"\r\n") +
		strings.Replace(config("typo", store), "key: file", "key: fiel", 1)
	source := "git::" + repo + "?ref=main"
	verifyAll(t, configs, []check{
		{remote("right", source), "ok"},
		{remote("wrong", source), "failed wrong token"},
		{
			remote("none", source),
			"failed wrong ProviderConfig: ProviderConfig none mounts no .git-credentials line for this host; " +
				"ProviderConfig right has one",
		},
		{remote("crlf", source), "failed git skips this host's line"},
		{remote("typo", source), "failed Secret ns/typo has no key fiel"},
		{remote("right", "git::"+repo+"//up"), "failed no such module among the downloaded files"},
		{
			"---\n{kind: X, metadata: {name: NAME}, status: {conditions: [{type: GitAccessReady, status: 'False', " +
				"message: why}]}}\n",
			"failed GitAccessReady is False; why",
		},
		{remote("absent", source), "unchecked ProviderConfig absent is not in the input"},
		{remote("right", "git::"+repo+"?ref=gone"), "failed no such ref"},
		{remote("right", "git::"+repo+"//gone?ref=main"), "failed no such directory"},
		{remote("right", "git::"+repo+"//docs?ref=main"), "failed no .tf files there"},
		{workspace("right", "source: Remote, entrypoint: docs, module: '"+source+"'"), "failed no .tf files there"},
		{remote("right", "git::"+repo+"//nested"), "failed no such ref"},
		{remote("right", "git::"+forge.URL+"/acme/gone.git?ref=main"), "failed no such repository"},
		{remote("right", repo), "failed the source does not download as it is written; write git::" + repo + "?ref=HEAD"},
		{remote("right", "git::"+repo), "failed the source does not download as it is written"},
		{remote("none", "git::"+store+"/acme/r.git?ref=gone"), "failed the source embeds a password"},
		{remote("right", "git::https://"+rig.FreeAddress()+"/r.git?ref=main"), "failed the host cannot be reached"},
		{remote("right", "git::ssh://git@"+forge.Host()+"/r.git?ref=main"), "unchecked SSH depends on the provider's pod"},
		{remote("right", "git::file://"+forge.Dir+"/acme/r.git?ref=main"), "unchecked only git repositories"},
		{workspace("right", "source: Flux, module: 'GitRepository::a/b'"), "unchecked"},
		{
			hostile("credential.helper", "!touch "+ran),
			"unchecked the Workspace's env has a git setting that could run a command",
		},
		{hostile("url.ext::touch "+ran+" .insteadOf", "https://"), "failed"},
	}, []string{"HOME=" + home}, "--ca-file", forge.CAFile)
	if _, err := os.Stat(ran); err == nil {
		t.Error("ran a manifest's command")
	}
	verifyAll(t, configs, []check{{remote("right", source), "failed untrusted CA"}}, []string{"GIT_SSL_NO_VERIFY=1"})

	forge.Mux.HandleFunc("/slow.git/", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	verifyAll(t, configs, []check{{remote("right", "git::"+forge.URL+"/slow.git?ref=main"), "failed no answer in time"}},
		nil, "--ca-file", forge.CAFile, "--timeout=1s")
}

func TestVerifyArgoCD(t *testing.T) {
	forge, key := rig.NewForge(t), rig.NewKey(t)
	server := forge.ServeSSH(map[string]rig.Key{"acme/": key})
	forge.AddRepository("acme/r.git", login, keys{"a": ""})
	forge.Mux.Handle("/moved/",
		http.RedirectHandler("/acme/r.git/info/refs?service=git-upload-pack", http.StatusMovedPermanently))
	forge.Mux.HandleFunc("/charts/index.yaml", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = w.Write([]byte("entries: {}"))
	})
	forge.Mux.HandleFunc("/sign-in/",
		func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>\n</html>\n")) })
	forge.AddRepository("other/r.git", login, keys{"a": ""})
	application := func(url string) string {
		return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: argocd, name: NAME}, " +
			"spec: {source: {repoURL: '" + url + "'}}}\n"
	}
	forge.AddRepository("acme/unlisted.git", login, keys{"a": ""})
	https, ssh := forge.URL+"/acme/r.git", server.URL+"/acme/r.git"
	repository := func(data keys) string { return argoSecret("repository", data) }
	trust := "---\n{apiVersion: v1, kind: ConfigMap, metadata: {namespace: argocd, name: argocd-tls-certs-cm}, " +
		"data: {127.0.0.1: " + rig.Quote(forge.CA) + "}}\n"
	verifyAll(t, trust, []check{
		{repository(keys{"url": https, "username": "u", "password": token}), "ok"},
		{repository(keys{"url": https, "bearerToken": token}), "ok"},
		{repository(keys{"url": https}), "ok"},
		{argoSecret("repo-creds", keys{"url": forge.URL + "/acme/", "username": "u", "password": token}), "unchecked"},
		{argoSecret("repository-write", keys{"url": https}), "failed the host asks for a login"},
		{repository(keys{"url": https, "password": token}), "failed wrong token"},
		{repository(keys{"url": https, "username": "u", "password": token + "\n"}), "failed password has a line break"},
		{repository(keys{"url": https, "insecure": "yes"}), "failed Argo CD cannot parse insecure"},
		{repository(keys{"url": forge.URL + "/moved", "username": "u", "password": token}), "failed the host redirects"},
		{repository(keys{"url": https, "githubAppPrivateKey": token}), "unchecked"},
		{repository(keys{"url": forge.URL + "/charts", "type": "helm", "password": token}), "ok"},
		{repository(keys{"url": forge.URL + "/charts", "type": "helm", "password": "x"}), "failed wrong token"},
		{
			repository(keys{"url": forge.URL + "/sign-in", "type": "helm"}),
			"failed the host answered with something that is no Helm index",
		},
		{strings.Replace(repository(keys{"url": "x"}), "eA==", https, 1), "failed data.url of"},
		{application(forge.URL + "/acme/unlisted.git"), "ok"},
		{application(forge.URL + "/other/r.git"), "failed it needs a login, and no Secret"},
		{repository(keys{"url": ssh, "sshPrivateKey": key.Private}), "ok"},
		{
			repository(keys{"url": ssh, "sshPrivateKey": key.Private, "password": token}),
			"failed an SSH URL needs an SSH key and no password",
		},
		{repository(keys{"url": ssh, "sshPrivateKey": rig.NewKey(t).Private}), "failed the host refused the SSH key"},
		{
			repository(keys{"url": ssh, "sshPrivateKey": strings.ReplaceAll(key.Private, "\n", "\r\n")}),
			"failed the SSH key is damaged",
		},
	}, nil, "--known-hosts", rig.WriteFile(t, t.TempDir(), "hosts", server.KnownHosts))
	verifyAll(t, "", []check{
		{repository(keys{"url": ssh, "sshPrivateKey": key.Private}), "failed unknown host key"},
		{repository(keys{"url": https, "username": "u", "password": token}), "failed untrusted CA"},
	}, nil)
}

// The real CLI's output is what verify is for, and two tokens are the hard case.
func TestVerifyRenderedExample(t *testing.T) {
	rig.Need(t, "crossplane-core")
	forge, dir := rig.NewForge(t), t.TempDir()
	forge.AddRepository("acme/modules/queue.git", rig.Login{Username: "deploy", Password: "example-modules-token"},
		nil).Commit("v1", keys{"main.tf": ""})
	forge.AddRepository("acme/infra/network.git", rig.Login{Username: "x-access-token", Password: "example-infra-token"},
		nil).
		Commit("v1", keys{"main.tf": `module "queue" { source = "git::` + forge.URL + `/acme/modules/queue.git?ref=v1" }`})
	for _, name := range []string{"xr.yaml", "composition.yaml", "cluster.yaml"} {
		rig.WriteFile(t, dir, name,
			strings.ReplaceAll(rig.ReadFile(t, rig.Root(), "example", "two-tokens", name), "https://gitlab.com", forge.URL))
	}
	rendered, err := rig.Renderer{}.Render(dir)
	if err != nil {
		t.Fatal(err)
	}
	got := run(t, rendered, nil, "verify", "--ca-file", forge.CAFile, "-")
	if got.code != 0 || strings.Count(got.stdout, "ok  ") != 3 || !strings.Contains(got.stdout, `module "queue"`) {
		t.Errorf("got %+v", got)
	}
}
