package function_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

// askArgoCD puts a question, as JSON fields, to Argo CD's own code.
func askArgoCD(t *testing.T, question string, env ...string) rig.Object {
	t.Helper()
	cmd := exec.Command(rig.Need(t, "argocd-oracle"))
	cmd.Stdin, cmd.Env = strings.NewReader("{"+question+"}"), append(
		[]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()},
		env...)
	return rig.Objects(t, rig.Must(t, cmd))[0]
}

func about(rsp rig.Response, url string) string {
	var secrets []string
	for _, s := range rsp.Role("repo") {
		secrets = append(secrets, rig.ToJSON(s.Struct))
	}
	return `"Secrets": [` + strings.Join(secrets, ",") + `], "URL": ` + rig.Quote(url)
}

func TestArgoCDListsAndFetches(t *testing.T) {
	forge, key := rig.NewForge(t), rig.NewKey(t)
	server := forge.ServeSSH(map[string]rig.Key{"acme/": key})
	head := forge.AddRepository("acme/r.git", rig.Login{Username: "u", Password: awkward}, nil).Commit("main", emptyModule)
	bearerHead := forge.AddRepository("acme/bearer.git", rig.Login{Password: fixture.Token}, nil).Commit("main",
		emptyModule)
	trust := t.TempDir()
	rig.WriteFile(t, trust, "127.0.0.1", forge.CA)
	rig.WriteFile(t, trust, "ssh_known_hosts", server.KnownHosts)
	https, ssh, basic := forge.URL+"/acme/r.git", server.URL+"/acme/r.git", keys{
		"username": "u",
		"password": awkward + "\r\n",
	}
	for name, tc := range map[string]struct {
		data               keys
		section, url, want string
	}{
		"Password": {basic, "repositories: [{url: '" + https + "'}]", strings.TrimSuffix(https, ".git"), head},
		"Found":    {basic, "", https, head},
		"Template": {basic, "credentialTemplates: [{url: '" + forge.URL + "/acme'}]", https, head},
		"Bearer":   {keys{"bearerToken": fixture.Token + "\n"}, "", forge.URL + "/acme/bearer.git", bearerHead},
		"MangledKey": {
			keys{"sshPrivateKey": strings.ReplaceAll(key.Private, "\n", "\r\n"), "password": fixture.Token}, "", ssh, head,
		},
		"WrongToken":   {keys{"token": fixture.Token}, "", https, ""},
		"OtherProject": {basic, "project: other", https, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := rig.Composer{
				Input: "credentials: [{name: git, scopes: ['" + forge.URL + "/acme', '" + server.URL +
					"/acme']}]\nargocd: {" + tc.section + "}",
				Credentials: map[string]keys{"git": tc.data},
			}
			if !strings.Contains(tc.section, "url") {
				c.Earlier = fixture.Application("app", "source: {repoURL: '"+tc.url+"'}")
			}
			answer := askArgoCD(t, about(run(t, c), tc.url)+`, "Project": "p", "Connect": true`, "ARGOCD_TLS_DATA_PATH="+trust,
				"ARGOCD_SSH_DATA_PATH="+trust)
			if answer.Text("Head") != tc.want ||
				tc.want == "" && !strings.Contains(answer.Text("Error"), "authentication required") {
				t.Errorf("want %q, got %q, %s", tc.want, answer.Text("Head"), answer.Text("Error"))
			}
		})
	}
}

func TestArgoCDLooksUp(t *testing.T) {
	rsp := run(t, rig.Composer{Input: fixture.Everywhere + `argocd:
  repositories:
  - {url: 'https://gitlab.com/acme/r', insecure: true, enableLfs: true, forceHttpBasicAuth: true, proxy: 'http://p:1'}
  - {url: 'https://h.test/pushed', write: true}
  - {url: 'oci://r.test/acme/charts', type: helm}
  - {url: 'oci://r.test/acme/manifests', insecureOCIForceHttp: true}
  credentialTemplates: [{url: 'https://h.test/org'}, {url: 'https://h.test/charts', type: helm}]`})
	for question, want := range map[string][]string{
		about(rsp, "https://gitlab.com/acme/r"): {
			fixture.Token, `"repo":"https://gitlab.com/acme/r.git"`,
			`"insecure":true`, `"enableLfs":true`, `"forceHttpBasicAuth":true`, "http://p:1",
		},
		about(rsp, "https://h.test/pushed") + `, "Write": true`: {fixture.Token},
		about(rsp, "r.test/acme/charts"):                        {fixture.Token, `"enableOCI":true`, `"type":"helm"`},
		about(rsp, "oci://r.test/acme/manifests"): {
			fixture.Token, `"insecureOCIForceHttp":true`,
			`"type":"oci"`,
		},
		about(rsp, "https://h.test/org/r"):      {fixture.Token},
		about(rsp, "https://h.test/org-evil/r"): nil,
		about(rsp, "https://h.test/pushed"):     nil,
	} {
		answer := askArgoCD(t, question)
		wantEqual(t, "the error", "", answer.Text("Error"))
		wantText(t, rig.ToJSON(answer.Struct), want...)
		wantEqual(t, "has a password", want != nil, answer.Text("Repository.password") != "")
	}
}

func TestURLsAreTheSameAsForArgoCD(t *testing.T) {
	urls := []string{
		"https://h.test/o/r",
		"https://H.test/O/r.git",
		"https://h.test/o/r/",
		"https://h.test:443/o/r",
		"https://u@h.test/o/r",
		"http://h.test/o/r",
		"git@h.test:o/r.git",
		"ssh://git@h.test/o/r",
		"ssh://git@h.test:22/o/r",
		"git@h.test:/o/r",
		"https://h.test/a b",
		"https://h.test/a%20b",
		"oci://h.test/o",
		"h.test/o",
	}
	theirs := askArgoCD(t, `"Normalize": ["`+strings.Join(urls, `", "`)+`"]`).Get("Normalized").GetListValue().GetValues()
	for i, url := range urls {
		wantEqual(t, url, theirs[i].GetStringValue(), argocd.NormalizeURL(url))
	}
}

func TestArgoCDIgnoresOnlyThoseKeys(t *testing.T) {
	const (
		kept = `"accounts":"1","accountsX":"1","admin.enabled":"1","my.accounts.a":"1"`
		all  = `"accounts":"1","accounts.a":"1","accounts.b.enabled":"1",` +
			`"accountsX":"1","admin.enabled":"1","my.accounts.a":"1"`
	)
	rsp := run(t, rig.Composer{Earlier: fixture.Application("app", ""), Input: "argocd: {ignoreKeys: [" +
		"{kind: ConfigMap, name: argocd-cm, prefix: accounts.}, {kind: Secret, name: argocd-secret, prefix: accounts.}]}"})
	rules := rig.ToJSON(rsp.Resource("app").Get("spec.ignoreDifferences"))
	for _, tc := range []struct{ kind, name, field, want string }{
		{"ConfigMap", "argocd-cm", "data", kept},
		{"Secret", "argocd-secret", "data", kept},
		{"Secret", "argocd-secret", "stringData", kept},
		{"Secret", "other", "data", all},
	} {
		answer := askArgoCD(
			t,
			fmt.Sprintf(`"Ignore": %s, "Object": {"apiVersion": "v1", "kind": %q, "metadata": {"name": %q}, %q: {%s}}`,
				rules, tc.kind, tc.name, tc.field, all),
		)
		wantEqual(t, tc.name, "{"+tc.want+"}", rig.ToJSON(answer.Get("Object."+tc.field))+answer.Text("Error"))
	}
}
