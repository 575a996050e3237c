package function_test

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	appEntry = "- {name: app, scopes: ['https://h.test/a/'], mintToken: true, " +
		"from: {secret: {namespace: vault, name: app}}}\n"
	generated = "- {name: generated, scopes: ['https://h.test/a/'], " +
		"from: {externalSecret: {generatorRef: {kind: ClusterGenerator, name: g}}}}\n"
)

func appSecret(t *testing.T, metadata string, more keys) (manifest, key string) {
	t.Helper()
	key = rig.NewKey(t, "-t", "rsa", "-b", "2048", "-m", "PEM").Private
	data := keys{"githubAppID": "12", "githubAppInstallationID": "34", "githubAppPrivateKey": key}
	maps.Copy(data, more)
	return rig.SecretManifest(metadata, data), key
}

// mintedFiles returns what the provider reads for a config, if each generator gives these values.
func mintedFiles(t *testing.T, rsp rig.Response, config rig.Object, values keys) keys {
	t.Helper()
	files := keys{}
	for _, entry := range config.Items("spec.credentials") {
		name := entry.Text("secretRef.name")
		holder := rsp.Named("Secret", name)
		data := holder.Data()
		if holder.Text("kind") == "ExternalSecret" {
			var err error
			if data, err = fixture.MadeBy(t, holder, values, rsp.Role("files")...); err != nil {
				t.Fatal(err)
			}
		}
		content, ok := data[entry.Text("secretRef.key")]
		if name != "" && !ok {
			t.Fatalf("nothing has %s", rig.ToJSON(entry.Struct))
		}
		files[entry.Text("filename")] = content
	}
	return files
}

func storeOf(t *testing.T, rsp rig.Response) string {
	t.Helper()
	return mintedFiles(t, rsp, only(t, rsp.Role("config")), keys{"token": "minted"})[gitconfig.StoreFile]
}

func TestMintToken(t *testing.T) {
	manifest, key := appSecret(t, "namespace: vault, name: app", nil)
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + "argocd: {}\n" + credentialsOf() + appEntry, Cluster: manifest,
		Earlier: calling("a") + fixture.Application("app", fixture.Reading(repositoryOf("a"))),
	})
	rsp := settle(t, c)
	keySecret := only(t, rsp.Role("appkey"))
	wantEqual(t, "the generator", `{"appID":"12","auth":{"privateKey":{"secretRef":{"key":"privateKey","name":"`+
		keySecret.Name()+`"}}},"installID":"34","permissions":{"contents":"read"},"url":"https://h.test/api/v3"}`,
		rig.ToJSON(only(t, rsp.Role("generator")).Get("spec")))
	wantEqual(t, "the key", key, keySecret.Data()["privateKey"])
	wantEqual(t, "Argo CD's key", key, only(t, rsp.Role("repo")).Data()["githubAppPrivateKey"])
	wantEqual(t, "what holds the files", "ExternalSecret", only(t, rsp.Role("files")).Text("kind"))
	wantEqual(t, "the store", "https://x-access-token:minted@h.test\n", storeOf(t, rsp))
	wantEqual(t, "Usages", 4, len(rsp.Role("usage")))

	t.Run("StaysWhileItsSecretIsMissing", func(t *testing.T) {
		c.Cluster = ""
		sameDesired(t, rsp, wantWaiting(t, c, problem.SourceMissing))
	})
	t.Run("GoesOnForADroppedWorkspace", func(t *testing.T) {
		c.Cluster, key = appSecret(t, "namespace: vault, name: app", nil)
		drop(c, "w")
		c.Earlier = ""
		rsp := settle(t, c)
		wantEqual(t, "the key", key, only(t, rsp.Role("appkey")).Data()["privateKey"])
		wantEqual(t, "the store", "https://x-access-token:minted@h.test\n", storeOf(t, rsp))
	})
	t.Run("IsWithdrawn", func(t *testing.T) {
		before := c.Input
		c.Input = fixture.Declared
		rsp := wantFalse(t, c, "Withdrawn", problem.LostCredential)
		wantEqual(t, "the store", "", storeOf(t, rsp))
		wantEqual(t, "keys and generators", 0, len(rsp.Role("appkey"))+len(rsp.Role("generator")))
		c.Input = before
		wantEqual(t, "the store", "https://x-access-token:minted@h.test\n", storeOf(t, settle(t, c)))
	})
}

func TestAMintedTokenReadsOnlyWhatTheScopesName(t *testing.T) {
	manifest, _ := appSecret(t, "namespace: vault, name: app", nil)
	for scopes, want := range map[string]string{
		"'https://h.test/a/r.git', 'https://h.test/a/b/dir/', 'git@h.test:a/'": `["b","r"]`,
		"'https://h.test/a/r.git', 'https://h.test/a/'":                        "null",
		"'https://h.test'": "null",
	} {
		rsp := run(t, rig.Composer{
			Input:   fixture.Declared + credentialsOf() + strings.Replace(appEntry, "'https://h.test/a/'", scopes, 1),
			Cluster: manifest, Earlier: calling("a"),
		})
		got := "null"
		if list := only(t, rsp.Role("generator")).Get("spec.repositories"); list != nil {
			got = rig.ToJSON(list)
		}
		wantEqual(t, scopes, want, got)
	}
}

func TestAnAppsKeyNeverReachesATenant(t *testing.T) {
	platforms, _ := appSecret(t, "namespace: vault, name: app", nil)
	own, _ := appSecret(t, "namespace: team-a, name: app", nil)
	redirecting, _ := appSecret(t, "namespace: team-a, name: app", keys{"githubAppBaseURL": "http://internal.test/"})
	stating, _ := appSecret(t, "namespace: team-a, name: app", keys{"url": "https://h.test/a/"})
	shared := strings.Replace(appEntry, "mintToken", "shareWithXRNamespace: true, mintToken", 1)
	ownEntry := strings.Replace(appEntry, "namespace: vault, ", "", 1)
	beside := fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: team-a", remoteOf("a"))
	for name, tc := range map[string]struct {
		xr, input, cluster, earlier string
		code                        problem.Code
	}{
		"NamespacedXR": {fixture.NamespacedXR(""), shared + "trustXR: true", platforms, beside, problem.NotShared},
		"ItsWorkspace": {fixture.ClusterXR(""), shared, platforms, beside, problem.NotShared},
		"ClaimsNamespace": {
			fixture.ClaimXR(""), shared + "secretNamespace: $(namespace)", platforms, calling("a"),
			problem.NotShared,
		},
		"AnAddressOfTheirs": {fixture.NamespacedXR(""), ownEntry, redirecting, beside, problem.AmbientIdentity},
		"AHostOfTheirs": {
			fixture.NamespacedXR(""), strings.Replace(ownEntry, "scopes: ['https://h.test/a/'], ", "", 1), stating, beside,
			problem.AmbientIdentity,
		},
		"FromAStore": {
			fixture.NamespacedXR(""), strings.Replace(shared, "secret: {namespace: vault, name: app}",
				"externalSecret: {storeRef: {kind: ClusterSecretStore, name: s}, key: k}", 1), "", beside, problem.NotShared,
		},
		"TheirOwnApp": {fixture.NamespacedXR(""), ownEntry, own, beside, ""},
		"Claim":       {fixture.ClaimXR(""), appEntry, platforms, calling("a"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				XR: tc.xr, Input: fixture.Declared + credentialsOf() + tc.input, Cluster: tc.cluster, Earlier: tc.earlier,
			})
			if tc.code != "" {
				wantRefused(t, c, tc.code)
			} else {
				only(t, settle(t, c).Role("generator"))
			}
		})
	}
}

func TestASharedConfigMints(t *testing.T) {
	p := newPlatform(t)
	p.others, _ = appSecret(t, "namespace: vault, name: app", nil)
	p.Input = sharing("name: git-a, credentials: [app], allowedNamespaces: ['*']") + credentialsOf() + appEntry
	rsp := settle(t, p.look())
	files := mintedFiles(t, rsp, only(t, rsp.Role("shared")), keys{"token": "minted"})
	wantEqual(t, "the files", keys{gitconfig.StoreFile: "https://x-access-token:minted@h.test\n"}, files)
	wantOn(t, settle(t, p.newTenant("team-a", remoteOf("a"))), "git-a")
}

func TestMintedAndStoredLoginsShareAFile(t *testing.T) {
	const theirs = "https://u:{{.x}}@theirs.test\n"
	cluster := func(token string) string {
		return mounting(gitconfig.StoreFile, theirs) + rig.SecretManifest("namespace: vault, name: b", keys{"token": token})
	}
	c := fixture.Composer(t, rig.Composer{
		Input:   "terraform: {}\n" + strings.Replace(credentialsOf("b"), "h.test", "b.test", 1) + generated,
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("git::"+repositoryOf("a"), "git::https://b.test/b/r.git")),
		Cluster: cluster(credential.StandInPassword),
	})
	want := func(token string) string {
		return "https://x-access-token:" + token + "@b.test\nhttps://x-access-token:minted@h.test\n" + theirs
	}
	wantEqual(t, "a password that reads like a stand-in", want(credential.StandInPassword), storeOf(t, settle(t, c)))

	drop(c, "w")
	c.Earlier, c.Cluster = "", cluster(fixture.Token)
	key := c.Reconcile(t).Keys("gitaccess-files")[0]
	rig.Object{Struct: c.Observed[key].GetResource()}.SetText("metadata.resourceVersion", "7")
	rsp := c.Reconcile(t)
	wantEqual(t, "rotated for a dropped Workspace", want(fixture.Token), storeOf(t, rsp))
	wantEqual(t, "what makes External Secrets read it again", "7",
		rsp.Resource(key+"-minted").Text("metadata.annotations[gitaccess.fn.crossplane.io/inputs]"))

	c.Input = strings.Replace(c.Input, generated, "", 1)
	wantEqual(t, "with no generator", "https://x-access-token:"+fixture.Token+"@b.test\n"+theirs,
		storeOf(t, c.Reconcile(t)))
}

func TestGeneratedTokensStayText(t *testing.T) {
	const username, password = "deploy+token@1", `a b/"\${c}+%`
	rsp := run(t, rig.Composer{
		Input: fixture.Declared + credentialsOf() +
			strings.Replace(generated, "from:", "keys: {password: data.secret}, from:", 1),
		Earlier: fixture.Inline("w", fixture.ModuleBlocks("git::"+repositoryOf("a"), "h.test/a/vpc/aws")),
	})
	files := mintedFiles(t, rsp, rsp.ConfigOf("w"),
		keys{"username": username, "data": `{"secret": ` + rig.Quote(password) + "}"})
	login := gitconfig.ParseStore(secret.New(files[gitconfig.StoreFile]))[0]
	wantEqual(t, "the login", username+" "+password, login.Username.Reveal()+" "+login.Password.Reveal())
	wantText(t, files[".terraformrc"], `token = "a b/\"\\$\u007bc}+%"`)

	if _, err := fixture.MadeBy(t, only(t, rsp.Role("files")), keys{"data": "{}"}); err == nil {
		t.Error("a generator with no token makes a file")
	}
}

// Real git gets each scope's token, and no variable holds one.
func TestTwoMintedTokensForOneHost(t *testing.T) {
	second := strings.NewReplacer("generated", "second", "/a/", "/b/", "from:",
		"username: other, from:").Replace(generated)
	rsp := run(t, rig.Composer{Input: fixture.Declared + credentialsOf() + generated + second, Earlier: calling("a", "b")})
	wantEqual(t, "what holds the files", "ExternalSecret", only(t, rsp.Role("files")).Text("kind"))
	rig.BecomeProvider(t, nil, storeOf(t, rsp))
	for owner, want := range map[string]string{"a": "x-access-token", "b": "other"} {
		fill := exec.Command("git", "credential", "fill")
		fill.Env, fill.Stdin = append(os.Environ(), rsp.EnvOf("w")...), strings.NewReader("url="+repositoryOf(owner)+"\n")
		wantText(t, rig.Must(t, fill), "username="+want+"\npassword=minted\n")
	}
}

func TestAGeneratorServesArgoCD(t *testing.T) {
	const ecr = "111122223333.dkr.ecr.eu-west-1.amazonaws.com"
	for name, via := range map[string]string{
		"Directly": "", "ThroughVia": "via: {providerKubernetes: {providerConfigRef: {name: far}}}",
	} {
		t.Run(name, func(t *testing.T) {
			rsp := run(t, rig.Composer{Input: credentialsOf() +
				strings.Replace(generated, "https://h.test/a/", "oci://"+ecr, 1) +
				"argocd: {repositories: [{url: 'oci://" + ecr + "/charts', type: helm, name: charts}], " + via + "}"})
			external := rsp.Resource(rsp.Keys("")[0])
			if via != "" {
				external = external.At("spec.forProvider.manifest")
			}
			wantEqual(t, "the resources", 1, len(rsp.Keys("")))
			wantEqual(t, "the source", `[{"sourceRef":{"generatorRef":{"kind":"ClusterGenerator","name":"g"}}}]`,
				rig.ToJSON(external.Get("spec.dataFrom")))
			made, _ := fixture.MadeBy(t, external, keys{"username": "AWS", "password": "p", "proxy_endpoint": "https://" + ecr})
			wantEqual(t, "the Secret", keys{
				"type": "helm", "url": ecr + "/charts", "name": "charts", "enableOCI": "true", "username": "AWS", "password": "p",
			}, made)
		})
	}
}

func TestConsumers(t *testing.T) {
	entry := func(name, consumers string) string {
		return "- {name: " + name + ", consumers: " + consumers + ", scopes: ['https://h.test/a/'], " +
			"from: {secret: {namespace: vault, name: " + name + "}}}\n"
	}
	c := fixture.Composer(t, rig.Composer{
		Input:   fixture.Declared + "argocd: {}\n" + credentialsOf() + entry("a", "[argocd, terraform]"),
		Cluster: vault{"a": "1", "b": "1"}.String(),
		Earlier: calling("a") + fixture.Application("app", fixture.Reading(repositoryOf("a"))),
	})
	settle(t, c)
	c.Input = fixture.Declared + "argocd: {}\n" + credentialsOf() + entry("a", "[argocd]") + entry("b", "[terraform]")
	c.Reconcile(t)
	rsp := settle(t, c)
	wantTokens(t, rsp.Role("repo"), "a-1")
	wantTokens(t, rsp.Role("files"), "b-1")

	c.Input = strings.Replace(c.Input, "providerConfig: {}", "providerConfig: {}, nestedCredentials: [a]", 1)
	wantRefused(t, c, problem.UnknownCredential, "is for another consumer")

	listed := fixture.Composer(t, rig.Composer{
		Input: "argocd: {repositories: [{url: '" + repositoryOf("a") + "'}]}\n" + credentialsOf() +
			entry("a", "[terraform]"),
		Cluster: c.Cluster,
	})
	wantRefused(t, listed, problem.NoCredential, `credential "a" is for another consumer`)
}

func TestMintingThatCannotWork(t *testing.T) {
	app, _ := appSecret(t, "namespace: vault, name: app", nil)
	noInstallation, _ := appSecret(t, "namespace: vault, name: app", keys{"githubAppInstallationID": ""})
	with := func(entry, more string) string { return strings.Replace(entry, "scopes:", more+", scopes:", 1) }
	inSource := func(more string) string { return strings.Replace(generated, "generatorRef", more+", generatorRef", 1) }
	for name, tc := range map[string]struct {
		entry, cluster string
		code           problem.Code
		says           string
	}{
		"NoMintToken": {
			strings.Replace(appEntry, "true", "false", 1), app, problem.UnusableCredential,
			"mintToken: true",
		},
		"AToken": {
			appEntry, fixture.TokenSecret("namespace: vault, name: app"), problem.UnusableCredential,
			"is a token",
		},
		"NoInstallation": {appEntry, noInstallation, problem.UnusableCredential, "githubAppInstallationID"},
		"TwoOwners": {
			strings.Replace(appEntry, "/']", "/', 'https://h.test/b/']", 1), app, problem.InvalidValue,
			"one owner",
		},
		"TooSeldom":       {with(appEntry, "mintInterval: 1h"), app, problem.InvalidInput, "mintInterval"},
		"OnlyForArgoCD":   {with(appEntry, "consumers: [argocd]"), app, problem.InvalidInput, "mintToken"},
		"UnknownConsumer": {with(appEntry, "consumers: [flux]"), app, problem.InvalidInput, "consumers[0]"},
		"AGenerator":      {with(generated, "mintToken: true"), "", problem.InvalidInput, "gives a token already"},
		"AKeyToo":         {inSource("key: k"), "", problem.InvalidInput, "takes the place of"},
		"NeverRenewed":    {inSource("refreshInterval: '0'"), "", problem.InvalidValue, "never renew"},
		"NoScopes": {
			strings.Replace(generated, "'https://h.test/a/'", "", 1), "", problem.InvalidValue,
			"must name the hosts",
		},
		"TenantsHost": {
			strings.Replace(generated, "https://h.test/a/", "$(xr.spec.url)", 1), "", problem.InvalidValue,
			"must name the hosts",
		},
		"StoreAsGenerator": {
			strings.Replace(generated, "ClusterGenerator", "ClusterSecretStore", 1), "", problem.InvalidValue, "is a store",
		},
		"KindInLowerCase": {
			strings.Replace(generated, "ClusterGenerator", "clusterGenerator", 1), "", problem.InvalidValue, "letter case",
		},
		"TenantsGenerator": {
			strings.Replace(generated, "name: g}", "name: $(xr.spec.x)}", 1), "", problem.TenantWritten,
			"generatorRef.name",
		},
	} {
		t.Run(name, func(t *testing.T) {
			rsp := fixture.Composer(t, rig.Composer{
				XR:    fixture.ClaimXR("x: g, url: 'https://h.test/'"),
				Input: fixture.Declared + credentialsOf() + tc.entry, Cluster: tc.cluster, Earlier: calling("a"),
			}).Reconcile(t)
			if rsp.Available() || !slices.Contains(rsp.Codes(), string(tc.code)) || len(rsp.Role("files")) > 0 {
				t.Errorf("want %s, got %q", tc.code, rsp.Message())
			}
			wantText(t, rsp.Message(), tc.says)
		})
	}
}

func TestAClusterGeneratorIsNotTheTenants(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.NamespacedXR(""), Input: fixture.Declared + credentialsOf() + generated,
		Earlier: fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "", remoteOf("a")),
	})
	wantRefused(t, c, problem.NotShared, "ClusterGenerator g would be written")
	c.Input = strings.Replace(c.Input, "ClusterGenerator", "GithubAccessToken", 1)
	wantEqual(t, "the namespace", "team-a", only(t, settle(t, c).Role("files")).Text("metadata.namespace"))
}

func TestAWorkspaceWaitsForItsFirstToken(t *testing.T) {
	manifest, _ := appSecret(t, "namespace: vault, name: app", nil)
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.LiveXR(""), Input: fixture.Declared + credentialsOf() + appEntry, Cluster: manifest,
		Earlier: calling("a"), MissingKinds: []string{"GithubAccessToken"},
	})
	wantWaiting(t, c, problem.KindMissing, "githubaccesstokens.generators.external-secrets.io")
	c.MissingKinds = nil
	waiting := wantWaiting(t, c, problem.AwaitedSecret)
	wantEqual(t, "Workspaces", 0, len(othersKeys(waiting)))
	rig.Object{Struct: c.Observed[waiting.Keys("gitaccess-files")[0]].GetResource()}.SetCondition("Ready", "True")
	wantEqual(t, "the Workspace", []string{"w"}, othersKeys(c.Reconcile(t)))
}

func TestAnAppsKeyDoesNotFollowADroppedWorkspace(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   fixture.Declared + credentialsOf() + strings.Replace(appEntry, "mintToken: true, ", "", 1),
		Cluster: fixture.TokenSecret("namespace: vault, name: app"),
		Earlier: fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: team-a", remoteOf("a")),
	})
	settle(t, c)
	drop(c, "w")
	c.Cluster, _ = appSecret(t, "namespace: vault, name: app", nil)
	c.Earlier, c.Input = "", fixture.Declared+credentialsOf()+appEntry
	wantRefused(t, c, problem.NotShared, "App's key")
}

func TestStoredLoginsDoNotDependOnAGeneratorThatFails(t *testing.T) {
	input := func(nested string) string {
		return "terraform: {providerConfig: {}, nestedCredentials: [" + nested + "]}\n" + credentialsOf("a") +
			"- {name: b, scopes: ['https://b.test/'], from: {secret: {namespace: vault, name: b}}}\n" +
			strings.Replace(generated, "h.test", "g.test", 1)
	}
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.LiveXR(""), Input: input("b"), Cluster: vault{"a": "1", "b": "1"}.String(), Earlier: calling("a"),
	})
	key := settle(t, c).Keys("gitaccess-files")[0]
	// reconcile returns the kind of what the provider reads, once the ExternalSecret has a status.
	reconcile := func(ready string) (rig.Response, string) {
		if external := c.Observed[key+"-minted"]; external != nil {
			rig.Object{Struct: external.GetResource()}.SetCondition("Ready", ready)
		}
		rsp := c.Reconcile(t)
		return rsp, rsp.Named("Secret", rsp.ConfigOf("w").Text("spec.credentials[0].secretRef.name")).Text("kind")
	}

	c.Input = input("b, generated")
	for _, ready := range []string{"", "False"} {
		rsp, kind := reconcile(ready)
		wantEqual(t, "before the first token", "Secret", kind)
		wantText(t, storeOf(t, rsp), tokenOf("a", "1"))
	}
	for _, ready := range []string{"True", "False"} {
		_, kind := reconcile(ready)
		wantEqual(t, "after the first token", "ExternalSecret", kind)
	}

	c.Input = input("generated")
	for range 2 {
		rsp, kind := reconcile("False")
		wantEqual(t, "after a withdrawal", "Secret", kind)
		wantTokens(t, []rig.Object{rsp.Resource(key)}, "a-1")
	}
}
