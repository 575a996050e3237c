package function_test

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/rig/gogetter"
)

const awkward = fixture.Token + ` @:/?#%41+&="'\ é$(x)`

var emptyModule = map[string]string{"main.tf": "# empty\n"}

func TestRootDownload(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme/network.git", rig.Login{Username: "de ploy@x", Password: awkward}, emptyModule)
	source := forge.URL + "/acme/network.git"
	rsp := run(t, rig.Composer{
		Input:       fixture.Declared + "credentials: [{name: git, scopes: ['" + forge.URL + "/acme']}]",
		Earlier:     fixture.Remote("w", source),
		Credentials: map[string]keys{"git": {"username": "de ploy@x", "password": awkward + "\n"}},
	})
	module, store := rsp.Resource("w").Text("spec.forProvider.module"), rsp.FilesOf("w")[".git-credentials"]
	for _, without := range []struct{ source, store, want string }{
		{source, store, "bad response code"},
		{"git::" + source, store, "invalid ref"},
		{module, "", "could not read Username"},
	} {
		rig.BecomeProvider(t, forge, without.store)
		if _, err := gogetter.Download(t, without.source); err == nil || !strings.Contains(err.Error(), without.want) {
			t.Errorf("%s: want %q, got %v", without.source, without.want, err)
		}
	}
	rig.BecomeProvider(t, forge, store)
	dir, err := gogetter.Download(t, module)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "main.tf", emptyModule["main.tf"], rig.ReadFile(t, dir, "main.tf"))
}

func TestGitReadsAnyToken(t *testing.T) {
	printable := rapid.StringMatching(`x[ -~é€😀]{0,30}`)
	rig.Check(t, func(rt *rapid.T) {
		username, password := strings.TrimSpace(printable.Draw(rt, "username")), printable.Draw(rt, "password")
		_, rsp := fixture.Composer(t, rig.Composer{
			Input:       fixture.GitLab + fixture.Declared,
			Earlier:     fixture.Remote("w", fixture.Network),
			Credentials: map[string]keys{"git": {"username": username, "password": password}},
		}).Run(t)
		cmd := exec.Command("git", "credential-store", "--file",
			rig.WriteFile(t, t.TempDir(), "store", rsp.FilesOf("w")[".git-credentials"]), "get")
		cmd.Stdin = strings.NewReader("protocol=https\nhost=gitlab.com\n")
		if got := rig.Must(t, cmd); got != "username="+username+"\npassword="+password+"\n" {
			rt.Fatalf("git read %q", got)
		}
	})
}

// tofu runs the CLI on an Inline Workspace, as the provider does.
func tofu(t *testing.T, rsp rig.Response, trusted *rig.Forge, podEnv []string, args ...string) (string, error) {
	t.Helper()
	dir, files := t.TempDir(), rsp.FilesOf("w")
	rig.BecomeProvider(t, trusted, files[".git-credentials"])
	for name, content := range files {
		rig.WriteFile(t, dir, name, content)
	}
	spec, main := rsp.Resource("w").At("spec.forProvider"), "main.tf"
	if spec.Text("inlineFormat") == "JSON" {
		main += ".json"
	}
	rig.WriteFile(t, dir, main, spec.Text("module"))
	rig.WriteFile(t, dir, "crossplane-provider-config.tf", rsp.ConfigOf("w").Text("spec.configuration"))
	cmd := exec.Command(rig.Need(t, "tofu"), append(args, "-no-color")...)
	cmd.Dir, cmd.Env = dir, append(append(os.Environ(), podEnv...), rsp.EnvOf("w")...)
	if _, ok := files[".tofurc"]; ok {
		cmd.Env = append(cmd.Env, "TF_CLI_CONFIG_FILE=./.tofurc")
	}
	return rig.Output(cmd)
}

func mustGet(t *testing.T, rsp rig.Response, trusted *rig.Forge, podEnv ...string) {
	t.Helper()
	if out, err := tofu(t, rsp, trusted, podEnv, "get"); err != nil || !strings.Contains(out, "Downloading") {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestTwoTokensOnOneHost(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme/special.git", rig.Login{Username: "b", Password: awkward}, emptyModule)
	forge.AddRepository("acme/a.git", rig.Login{Username: "a", Password: fixture.Token},
		map[string]string{"main.tf": fixture.ModuleBlocks("git::" + forge.URL + "/acme/special.git")})
	forge.AddRepository("acme/special-not.git", rig.Login{Username: "a", Password: fixture.Token}, emptyModule)
	rsp := run(t, rig.Composer{
		Input: "credentials: [{name: a, scopes: ['" + forge.URL + "/acme']}, {name: b, scopes: ['" + forge.URL +
			"/acme/special']}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [b]}",
		Earlier: fixture.Inline("w", fixture.ModuleBlocks(forge.URL+"/acme/a.git", forge.URL+"/acme/special-not.git")) +
			fixture.Remote("first", forge.URL+"/acme/a.git") + fixture.Remote("second", forge.URL+"/acme/special.git"),
		Credentials: map[string]keys{
			"a": {"username": "a", "password": fixture.Token},
			"b": {"username": "b", "password": awkward},
		},
	})
	wantEqual(t, "one backend", rsp.ConfigOf("first").Text("spec.configuration"),
		rsp.ConfigOf("second").Text("spec.configuration"))
	for _, key := range []string{"first", "second"} {
		rig.BecomeProvider(t, forge, rsp.FilesOf(key)[".git-credentials"])
		if _, err := gogetter.Download(t, rsp.Resource(key).Text("spec.forProvider.module")); err != nil {
			t.Errorf("%s: %v", key, err)
		}
	}
	mustGet(t, rsp, forge)
}

// The rewrite is for the default port, so git is asked what it would dial.
func TestNestedSSHFollowsTheToken(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input: "credentials: [{name: git, scopes: ['https://h.test/acme/', 'https://dev.azure.com/org/proj']}, " +
			"{name: key, scopes: ['git@h.test:acme/vault/']}]\n" +
			"terraform: {providerConfig: {}, nestedCredentials: [key]}",
		Earlier: fixture.Workspace(
			"w",
			"tf.upbound.io/v1beta1",
			"",
			`forProvider: {source: Remote, module: "git@h.test:acme/root.git", env: [
			{name: GIT_CONFIG_COUNT, value: "1"}, {name: GIT_CONFIG_KEY_0, value: "url.https://mirror.test/.insteadOf"},
			{name: GIT_CONFIG_VALUE_0, value: "https://slow.test/"}, {name: TF_LOG, value: info}]}`,
		),
		Credentials: map[string]keys{"git": {"token": fixture.Token}, "key": {"identity": rig.NewKey(t).Private}},
	})
	wantEqual(t, "module", "git::https://h.test/acme/root.git?ref=HEAD", rsp.Resource("w").Text("spec.forProvider.module"))
	wantEqual(t, "the user's variable", "TF_LOG=info", rsp.EnvOf("w")[0])
	for url, want := range map[string]string{
		"ssh://git@h.test/acme/a.git":            "https://h.test/acme/a.git",
		"git@h.test:acme/a.git":                  "https://h.test/acme/a.git",
		"git@h.test:acme-evil/a.git":             "git@h.test:acme-evil/a.git",
		"git@h.test:acme/vault/a.git":            "ssh://git@h.test/acme/vault/a.git",
		"git@ssh.dev.azure.com:v3/org/proj/repo": "https://dev.azure.com/org/proj/_git/repo",
		"https://slow.test/a":                    "https://mirror.test/a",
	} {
		cmd := exec.Command("git", "ls-remote", "--get-url", url)
		cmd.Env = append(rsp.EnvOf("w"), "GIT_CONFIG_NOSYSTEM=1")
		wantEqual(t, url, want, strings.TrimSpace(rig.Must(t, cmd)))
	}
}

func TestNestedModulesOverSSH(t *testing.T) {
	forge, first, second := rig.NewForge(t), rig.NewKey(t), rig.NewKey(t)
	server := forge.ServeSSH(map[string]rig.Key{"acme/a": first, "acme/b": second})
	forge.AddRepository("acme/b.git", rig.Login{}, emptyModule)
	forge.AddRepository("acme/a.git", rig.Login{},
		map[string]string{"main.tf": fixture.ModuleBlocks("git::" + server.URL + "/acme/b.git")})
	composer := func(knownHosts string) rig.Composer {
		return rig.Composer{
			Input: "credentials: [{name: a, scopes: ['" + server.URL + "/acme']}, {name: b, scopes: ['" + server.URL +
				"/acme/b']}]\n" +
				"terraform: {providerConfig: {}, nestedCredentials: [b]}",
			Earlier: fixture.Inline("w", fixture.ModuleBlocks(server.URL+"/acme/a.git")),
			Credentials: map[string]keys{
				"a": {"identity": strings.ReplaceAll(first.Private, "\n", `\n`), "known_hosts": knownHosts},
				"b": {"identity": second.Private, "known_hosts": knownHosts},
			},
		}
	}
	mustGet(t, run(t, composer(server.KnownHosts)), nil)
	if _, err := tofu(t, run(t, composer("other.test "+first.Public)), nil, nil, "get"); err == nil ||
		!strings.Contains(err.Error(), "verification failed") {
		t.Errorf("want an unknown host to be refused, got %v", err)
	}
}

func TestPrivateCAInJSONModule(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme/a.git", rig.Login{Username: "x-access-token", Password: fixture.Token}, emptyModule)
	code := `{"module": {"a": {"source": "` + forge.URL + `/acme/a.git?ref=main&depth=1"}}}`
	composer := func(data keys) rig.Composer {
		return rig.Composer{
			Input:       fixture.Declared + "credentials: [{name: git, scopes: ['" + forge.URL + "/acme']}]",
			Credentials: map[string]keys{"git": data},
			Earlier: fixture.Workspace("w", "tf.upbound.io/v1beta1", "",
				"forProvider: {source: Inline, inlineFormat: JSON, module: "+rig.Quote(code)+"}"),
		}
	}
	mustGet(t, run(t, composer(keys{"token": fixture.Token, "ca.crt": forge.CA})), nil)
	if _, err := tofu(t, run(t, composer(keys{"token": fixture.Token})), nil, nil, "get"); err == nil ||
		!strings.Contains(err.Error(), "certificate") {
		t.Errorf("want an untrusted host without the CA, got %v", err)
	}
}

// registryFor serves every module from one location, to the holder of a token.
func registryFor(token, location string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token:
			w.WriteHeader(http.StatusUnauthorized)
		case filepath.Base(r.URL.Path) == "versions":
			_, _ = w.Write([]byte(`{"modules": [{"versions": [{"version": "1.0.0"}]}]}`))
		default:
			_ = json.NewEncoder(w).Encode(keys{"location": location})
		}
	}
}

func TestPrivateRegistry(t *testing.T) {
	const registryToken = fixture.Token + `"${x}\`
	forge := rig.NewForge(t)
	forge.AddRepository("public/vpc.git", rig.Login{}, emptyModule)
	forge.Mux.HandleFunc("/.well-known/terraform.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"modules.v1": "/v1/"}`))
	})
	forge.Mux.HandleFunc("/v1/", registryFor(registryToken, "git::"+forge.URL+"/public/vpc.git"))
	rsp := run(t, rig.Composer{
		Input:       fixture.Declared + "credentials: [{name: git, scopes: ['" + forge.URL + "/acme']}]",
		Credentials: map[string]keys{"git": {"token": registryToken}},
		Earlier: strings.Replace(fixture.Inline("w", fixture.ModuleBlocks(forge.Host()+"/acme/vpc/aws")), "tf.upbound.io",
			"opentofu.upbound.io", 1),
	})
	mustGet(t, rsp, forge, "SSL_CERT_FILE="+forge.CAFile)
}

func TestTofuReadsTheDeclaredConfig(t *testing.T) {
	const text = "\"\n}\nresource \"terraform_data\" \"evil\" {} ${1} %{ if } \\ $"
	composer := rig.Composer{
		XR:      fixture.ClusterXR("text: " + rig.Quote(text)),
		Earlier: fixture.Inline("w", "# empty"),
		Input: "terraform: {providerConfig: {backend: {type: None}, " +
			"configuration: 'output \"o\" { value = base64encode(\"$(xr.spec.text){1}\") }'}}",
	}
	out, err := tofu(t, run(t, composer), nil, nil, "apply", "-auto-approve")
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, out, "0 added", rig.Objects(t, rig.SecretManifest("", keys{"k": text + "{1}"}))[0].Text("data.k"))

	// The backend's settings are accepted, and it then finds that it is in no pod.
	composer.Input = fixture.Declared
	if _, err := tofu(t, run(t, composer), nil, []string{"KUBERNETES_SERVICE_HOST="}, "init"); err == nil ||
		!strings.Contains(err.Error(), "in-cluster configuration") {
		t.Errorf("want the backend to look for its pod, got %v", err)
	}
}
