package function_test

import (
	"archive/zip"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/rig/gogetter"
)

var ourLogin = rig.Login{Username: "x-access-token", Password: fixture.Token}

func scoped(scope string) string { return "credentials: [{name: git, scopes: ['" + scope + "']}]\n" }

func TestNestedModuleWithAUserInItsURL(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme/b.git", ourLogin, emptyModule)
	withUser := "git::https://acme@" + forge.Host() + "/acme/b.git"
	forge.AddRepository("acme/a.git", ourLogin, keys{"main.tf": fixture.ModuleBlocks(withUser)})
	mustGet(t, run(t, rig.Composer{
		Input:   fixture.Declared + scoped(forge.URL+"/acme"),
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("git::"+forge.URL+"/acme/a.git")),
	}), forge)
}

func TestOriginalsLoginServesWhatOurScopesDoNot(t *testing.T) {
	forge := rig.NewForge(t)
	ours, legacy := "git::"+forge.URL+"/acme/a.git", "git::"+forge.URL+"/legacy/b.git"
	theirs := rig.Login{Username: "x-access-token", Password: "theirs"}
	forge.AddRepository("acme/a.git", ourLogin, emptyModule)
	forge.AddRepository("legacy/b.git", theirs, keys{"main.tf": fixture.ModuleBlocks(ours)})
	composer := func(section, earlier string) rig.Composer {
		original := mounting(".git-credentials", "https://x-access-token:theirs@"+forge.Host()+"\n")
		// The rig finds a mounted file only among the composed resources.
		earlier += "old: " + rig.ToJSON(rig.Objects(t, original)[0].Struct)
		return rig.Composer{
			Input: section + scoped(forge.URL+"/acme"), Earlier: earlier, Cluster: original,
		}
	}
	const nested = "terraform: {nestedCredentials: [git]}\n"
	t.Run("BothInline", func(t *testing.T) {
		mustGet(t, run(t, composer("terraform: {}\n", fixture.Inline("w", fixture.ModuleBlocks(ours, legacy)))), forge)
	})
	t.Run("OursOnlyNested", func(t *testing.T) {
		mustGet(t, run(t, composer(nested, fixture.Inline("w", fixture.ModuleBlocks(legacy)))), forge)
	})
	for _, root := range []string{ours, legacy} {
		rsp := run(t, composer(nested, fixture.Remote("w", root)))
		rig.BecomeProvider(t, forge, rsp.FilesOf("w")[".git-credentials"])
		if _, err := gogetter.Download(t, rsp.Resource("w").Text("spec.forProvider.module")); err != nil {
			t.Errorf("the root module %s: %v", root, err)
		}
	}
}

// Each case is an SSH address as a direct source, and as git dials it for a nested one.
func TestSSHAddressesGetTheirHTTPSOnes(t *testing.T) {
	const corp = "scopes: ['https://h.test/gitlab/ops/'], " +
		"sshToHTTPS: [{from: 'org-1234@h.test:ops/', to: 'https://h.test/gitlab/ops/'}]"
	const wholeServer, project = "scopes: ['https://bitbucket.test']", "scopes: ['https://h.test:8443/bitbucket/scm/ops']"
	for _, tc := range []struct{ credential, typed, want string }{
		{"scopes: ['https://h.test/acme']", "ssh://h.test/acme/r.git", "https://h.test/acme/r.git"},
		{"scopes: ['https://h.test/acme']", "ssh://git@h.test:22/acme/r.git", "https://h.test/acme/r.git"},
		{"scopes: ['https://h.test/acme']", "ssh://git@h.test/acme-tools/r.git", ""},
		{"scopes: ['https://h.test/acme/r']", "git@h.test:acme/r.git", "https://h.test/acme/r.git"},
		{"scopes: ['https://h.test/']", "ssh://git@h.test:2222/ops/r.git", ""},
		{"scopes: ['https://h.test/']", "ssh://git@h.test:7999/ops/r.git", "https://h.test/scm/ops/r.git"},
		{"scopes: ['https://h.test/scm/ops/']", "git@h.test:ops/r.git", "https://h.test/scm/ops/r.git"},
		{wholeServer, "ssh://git@bitbucket.test/ops/r.git", "https://bitbucket.test/scm/ops/r.git"},
		{wholeServer, "git@bitbucket.test:scm/ops/r.git", "https://bitbucket.test/scm/ops/r.git"},
		{"scopes: ['https://h.test/acme']", "ssh://h.test:22/acme/r.git", "https://h.test/acme/r.git"},
		{wholeServer, "ssh://git@bitbucket.test:7999/~me/r.git", "https://bitbucket.test/scm/~me/r.git"},
		{project, "ssh://git@h.test:7999/ops/r.git", "https://h.test:8443/bitbucket/scm/ops/r.git"},
		{"scopes: ['https://bitbucket.org/']", "git@bitbucket.org:ops/r.git", "https://bitbucket.org/ops/r.git"},
		{corp, "org-1234@h.test:ops/r.git", "https://h.test/gitlab/ops/r.git"},
		{corp, "ssh://org-1234@h.test/ops/sub/r.git", "https://h.test/gitlab/ops/sub/r.git"},
		{corp, "ssh://org-1234@h.test/ops-evil/r.git", ""},
	} {
		rsp := run(t, rig.Composer{
			Input: "terraform: {providerConfig: {}, nestedCredentials: [git]}\ncredentials: [{name: git, " + tc.credential +
				"}]",
			Earlier: fixture.Remote("w", "git::"+tc.typed+"?ref=v1"),
		})
		if tc.want == "" {
			tc.want = tc.typed
			wantText(t, rsp.Message(), "sshToHTTPS")
		}
		wantEqual(t, "direct", "git::"+tc.want+"?ref=v1", rsp.Resource("w").Text("spec.forProvider.module"))
		cmd := exec.Command("git", "ls-remote", "--get-url", tc.typed)
		cmd.Env = append(rsp.EnvOf("w"), "GIT_CONFIG_NOSYSTEM=1")
		wantEqual(t, "nested "+tc.typed, tc.want, strings.TrimSpace(rig.Must(t, cmd)))
	}
}

func TestMappedNestedModuleDownloads(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("gitlab/ops/b.git", ourLogin, emptyModule)
	forge.AddRepository("gitlab/ops/a.git", ourLogin,
		keys{"main.tf": fixture.ModuleBlocks("git::ssh://git@ssh.invalid/ops/b.git")})
	to := forge.URL + "/gitlab/ops/"
	mustGet(t, run(t, rig.Composer{
		Input: fixture.Declared +
			"credentials: [{name: git, scopes: ['" + to + "'], sshToHTTPS: [{from: 'git@ssh.invalid:ops/', to: '" + to + "'}]}]",
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("git@ssh.invalid:ops/a.git")),
	}), forge)
}

func TestMappingStaysInItsScopes(t *testing.T) {
	for mapping, code := range map[string]problem.Code{
		"{from: 'git@h.test:a/', to: 'https://h.test/b/'}":     problem.InvalidValue,
		"{from: 'https://h.test/a/', to: 'https://h.test/a/'}": problem.InvalidValue,
		"{from: 'h.test', to: 'https://h.test/a/'}":            problem.InvalidURL,
		"{from: $(xr.spec.from), to: 'https://h.test/a/'}":     problem.TenantWritten,
	} {
		wantRefused(t, fixture.Composer(t, rig.Composer{
			XR:    fixture.ClaimXR("from: 'git@h.test:a/'"),
			Input: fixture.Declared + "credentials: [{name: git, scopes: ['https://h.test/a/'], sshToHTTPS: [" + mapping + "]}]",
		}), code, "sshToHTTPS[0]")
	}
}

func TestPrivateArchive(t *testing.T) {
	forge := rig.NewForge(t)
	forge.Mux.HandleFunc("/acme/vpc.zip", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != fixture.Token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		archive := zip.NewWriter(w)
		_, _ = archive.Create("main.tf")
		_ = archive.Close()
	})
	source, input := forge.URL+"/acme/vpc.zip", fixture.Declared+scoped(forge.URL+"/acme")
	rsp := run(t, rig.Composer{Input: input, Earlier: fixture.Inline("w", fixture.ModuleBlocks(source))})
	mustGet(t, rsp, forge, "SSL_CERT_FILE="+forge.CAFile)
	wantText(t, run(t, rig.Composer{Input: input, Earlier: fixture.Remote("w", source)}).Message(), "[NoLogin]")
}

func onOpenTofu(workspace string) string {
	return strings.Replace(workspace, "tf.upbound.io", "opentofu.upbound.io", 1)
}

func TestOCIModuleLogsIn(t *testing.T) {
	forge := rig.NewForge(t)
	forge.Mux.HandleFunc("/v2/", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != fixture.Token {
			w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		// Only a client that has logged in gets to see this.
		w.WriteHeader(http.StatusTeapot)
	})
	module := fixture.Inline("w", fixture.ModuleBlocks("oci://"+forge.Host()+"/acme/vpc?tag=v1"))
	input := fixture.Declared + scoped("oci://"+forge.Host()+"/acme")
	_, err := tofu(t, run(t, rig.Composer{Input: input, Earlier: onOpenTofu(module)}), forge,
		[]string{"SSL_CERT_FILE=" + forge.CAFile}, "get")
	if err == nil || !strings.Contains(err.Error(), "418") {
		t.Errorf("want the answer for a client that has logged in, got %v", err)
	}
	wantText(t, run(t, rig.Composer{Input: input, Earlier: module}).Message(), "[NoLogin]")
}

func TestDownloadLoginsRotateAndLeave(t *testing.T) {
	input := fixture.Declared +
		"credentials: [{name: a, scopes: ['https://h.test/a', 'oci://h.test/a'], " +
		"from: {secret: {namespace: vault, name: a}}}]"
	c := fixture.Composer(t, rig.Composer{
		Input: input, Cluster: vault{"a": "1"}.String(),
		Earlier: onOpenTofu(fixture.Inline("w", fixture.ModuleBlocks("https://h.test/a/m.zip", "oci://h.test/a/m"))),
	})
	settle(t, c)
	drop(c, "w")
	c.Earlier, c.Cluster = "", vault{"a": "2"}.String()
	files := only(t, settle(t, c).Role("files")).Data()
	wantEqual(t, "files", keys{
		".netrc": "machine h.test login x-access-token password " + tokenOf("a", "2") + "\n",
		".tofurc": "oci_credentials \"h.test/a\" {\n  username = \"x-access-token\"\n  password = \"" + tokenOf("a", "2") +
			"\"\n}\n",
	}, files)
	c.Input = fixture.Declared
	wantEqual(t, "files", keys{".netrc": "", ".tofurc": ""}, only(t, c.Reconcile(t).Role("files")).Data())
}

func TestOriginalsCLIConfigInJSONIsMerged(t *testing.T) {
	forge := rig.NewForge(t)
	other := strings.Replace(forge.Host(), "127.0.0.1", "registry.invalid", 1)
	forge.AddRepository("public/vpc.git", rig.Login{}, emptyModule)
	forge.Mux.HandleFunc("/.well-known/terraform.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"modules.v1": "/ours/"}`))
	})
	for path, token := range map[string]string{"/ours/": fixture.Token, "/theirs/": "the${irs}"} {
		forge.Mux.HandleFunc(path, registryFor(token, "git::"+forge.URL+"/public/vpc.git"))
	}
	theirs := `{"disable_checkpoint": true, "provider_installation": {"direct": [{"exclude": ["a.test/*/*"]}]},
		"host": {"` + other + `": {"services": {"modules.v1": "` + forge.URL + `/theirs/"}}},
		"credentials": {"` + other + `": {"token": "the${irs}"}}}`
	mustGet(t, run(t, rig.Composer{
		Input: "terraform: {}\n" + scoped(forge.URL+"/acme"), Cluster: onOpenTofu(mounting(".tofurc", theirs)),
		Earlier: onOpenTofu(fixture.Inline("w", fixture.ModuleBlocks(forge.Host()+"/acme/vpc/aws", other+"/old/vpc/aws"))),
	}), forge, "SSL_CERT_FILE="+forge.CAFile)
}

func TestSourcesAsPeopleMistypeThem(t *testing.T) {
	const local = `.\\modules\\net`
	rsp := run(t, rig.Composer{
		Input: fixture.Declared,
		Earlier: fixture.Inline("local", `module "m" { source = "`+local+`" }`) +
			fixture.Remote("depth", "git::https://h.test/r.git//vpc&depth=1") +
			fixture.Remote("page", "https://github.com/acme/infra/tree/main/envs/prod"),
	})
	wantText(t, rsp.Resource("local").Text("spec.forProvider.module"), local)
	wantEqual(t, "module", "git::https://h.test/r.git//vpc?depth=1", rsp.Resource("depth").Text("spec.forProvider.module"))
	wantText(t, rsp.Resource("page").Text("metadata.annotations[gitaccess.fn.crossplane.io/rewritten]"), "entrypoint")
	for _, folded := range []string{
		"git::https://h.test/ acme/r.git", "git::https://h.test/r.git ?ref=v1",
		"git::https://h.test/r.git//a/ b",
	} {
		c := fixture.Composer(t, rig.Composer{Input: fixture.Declared, Earlier: fixture.Remote("w", folded)})
		wantRefused(t, c, problem.InvalidModule, "folded")
	}
}

func TestSecretInAStrayParameterIsNotShown(t *testing.T) {
	source := "git::https://h.test/r.git//vpc&sshkey=" + rig.Marker
	wantRefused(t, fixture.Composer(t, rig.Composer{Input: fixture.Declared, Earlier: fixture.Remote("w", source)}),
		problem.InvalidModule, "sshkey=***")
}

func TestNestedModuleOutsideTheScopesGetsNoToken(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme-evil/b.git", ourLogin, emptyModule)
	forge.AddRepository("acme/a.git", ourLogin,
		keys{"main.tf": fixture.ModuleBlocks("git::" + forge.URL + "/acme-evil/b.git")})
	rsp := run(t, rig.Composer{
		Input:   fixture.Declared + scoped(forge.URL+"/acme"),
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("git::"+forge.URL+"/acme/a.git")),
	})
	if _, err := tofu(t, rsp, forge, nil, "get"); err == nil || !strings.Contains(err.Error(), "acme-evil") {
		t.Errorf("want only the second download to fail, got %v", err)
	}
}

func TestArchiveGetsNoLoginThatOthersWouldGetToo(t *testing.T) {
	for _, other := range []string{"https://h.test/b/m.zip", "https://h.test/public/m.zip", "http://h.test/a/m.zip"} {
		rsp := run(t, rig.Composer{
			Input: fixture.Declared + credentialsOf("a", "b"), Cluster: vault{"a": "1", "b": "1"}.String(),
			Earlier: fixture.Inline("w", fixture.ModuleBlocks("https://h.test/a/m.zip", other)),
		})
		wantTokens(t, rsp.Role("files"))
		wantText(t, rsp.Message(), "[NoLogin]")
	}
}

// Format version 1 gave an archive no login, and so its Workspace another config.
func TestWorkspaceThatGainsAnArchiveLoginKeepsItsState(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared, Earlier: fixture.Inline("w", fixture.ModuleBlocks("https://h.test/a/m.zip")),
	})
	before := settle(t, c)
	c.Input += scoped("https://h.test/a")
	moving := c.Reconcile(t)
	wantEqual(t, "configs while it moves", 2, len(moving.Role("config")))
	wantEqual(t, "the backend", before.ConfigOf("w").Text("spec.configuration"),
		moving.ConfigOf("w").Text("spec.configuration"))
}

func TestOCIModuleGetsTheLoginOfItsOwnFolder(t *testing.T) {
	docker := `{"auths": {"r.test/acme": {` + auth("u:ours") + `}, "r.test/other-team": {` + auth("u:theirs") + `}, ` +
		`"acr.test": {` + auth("u:") + `, "identitytoken": "t"}}}`
	rsp := run(t, rig.Composer{
		Input: fixture.Declared + scoped("oci://r.test/acme"), Credentials: map[string]keys{"git": {"config.json": docker}},
		Earlier: onOpenTofu(fixture.Inline("w", fixture.ModuleBlocks("oci://r.test/acme/m"))),
	})
	wantText(t, rsp.FilesOf("w")[".tofurc"], `"r.test/acme"`, `"ours"`)
}
