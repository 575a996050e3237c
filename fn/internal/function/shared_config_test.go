package function_test

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestTenantsUseASharedConfig(t *testing.T) {
	p := newPlatform(t, aForAll)
	offered := p.Reconcile(t)
	wantEqual(t, "the platform's resources", 3, len(offered.Keys("")))
	wantTokens(t, offered.Role("files"), "a-1")

	for _, namespace := range []string{"team-a", "team-b"} {
		rsp := settle(t, p.newTenant(namespace, fixture.RemoteSpec("git@h.test:a/r.git")))
		wantOn(t, rsp, "git-a")
		w, usage := rsp.Resource("w"), only(t, rsp.Role("usage"))
		wantEqual(t, "the resources", 2, len(rsp.Keys("")))
		wantEqual(t, "the kind", "ClusterProviderConfig", w.Text("spec.providerConfigRef.kind"))
		wantEqual(t, "the source", "git::https://h.test/a/r.git?ref=HEAD", w.Text("spec.forProvider.module"))
		wantText(t, strings.Join(rsp.EnvOf("w"), "\n"), "url.https://h.test/a/.insteadOf")
		wantEqual(t, "the Usage", `{"apiVersion":"tf.m.upbound.io/v1beta1","kind":"ClusterProviderConfig",`+
			`"resourceRef":{"name":"git-a","namespace":""}}`, rig.ToJSON(usage.Get("spec.of")))
		wantEqual(t, "replays deletion", false, usage.Get("spec.replayDeletion").GetBoolValue())
		wantEqual(t, "notes", nil, rsp.Codes())
	}

	p.vault["a"] = "2"
	rotated := settle(t, p.look())
	wantTokens(t, rotated.Role("files"), "a-2")
	wantEqual(t, "the config", rig.ToJSON(offered.Role("shared")[0].Struct), rig.ToJSON(rotated.Role("shared")[0].Struct))
}

func TestTheLongestSharedScopeWins(t *testing.T) {
	p := newPlatform(t, aForAll)
	p.Input = sharing(aForAll, "name: wide, credentials: [wide], allowedNamespaces: ['*']") + credentialsOf("a") +
		"- {name: wide, scopes: ['https://h.test'], from: {secret: {namespace: vault, name: b}}}"
	settle(t, p.look())
	wantOn(t, settle(t, p.newTenant("team-a", remoteOf("a"))), "git-a")
	wantOn(t, settle(t, p.newTenant("team-a", remoteOf("c"))), "wide")
	wantOn(t, settle(t, p.newTenant("team-a", fixture.RemoteSpec("https://h.test/c/no-suffix"))), "wide")
	wantOn(t, settle(t, p.newTenant("team-a", inlineOf("git::"+repositoryOf("a"), "git::"+repositoryOf("c")))), "wide")
	wantOn(t, settle(t, p.newTenant("team-a", fixture.RemoteSpec("https://public.test/a/r.git"))), "")
}

func TestSharedConfigsThatCompete(t *testing.T) {
	const forB = "name: git-b, credentials: [b], allowedNamespaces: ['*']"
	p := newPlatform(t, aForAll, forB)
	wantRefused(t, p.newTenant("team-a", inlineOf("git::"+repositoryOf("a"), "git::"+repositoryOf("b"))),
		problem.AmbiguousCredential, "several shared configs")

	live := p.newTenant("team-a", remoteOf("a"))
	settle(t, live)
	p.Input = sharing(aForAll, strings.Replace(aForAll, "git-a", "again", 1)) + credentialsOf("a", "b")
	p.look().Reconcile(t)
	wantOn(t, settle(t, p.seenBy(live)), "git-a")
	wantRefused(t, p.newTenant("team-a", remoteOf("a")), problem.AmbiguousCredential, `"again" and "git-a"`)
	named := p.newTenant("team-a", remoteOf("a")+", providerConfigRef: {kind: ClusterProviderConfig, name: again}")
	wantEqual(t, "Usages of a config that the Workspace names", 1, len(settle(t, named).Role("usage")))
}

func TestAllowedNamespaces(t *testing.T) {
	p := newPlatform(t, "name: git-a, credentials: [a], allowedNamespaces: ['team-a, team-c']")
	admitted := p.newTenant("team-a", remoteOf("a"))
	wantOn(t, settle(t, admitted), "git-a")

	rsp := settle(t, p.newTenant("team-b", remoteOf("a")))
	wantOn(t, rsp, "")
	wantEqual(t, "notes", []string{"LeftoverLogin", "SharedConfig"}, rsp.Codes())

	t.Run("NamingIt", func(t *testing.T) {
		named := p.newTenant("team-b", remoteOf("a")+", providerConfigRef: {kind: ClusterProviderConfig, name: git-a}")
		wantRefused(t, named, problem.NotAdmitted, "does not admit this XR")
	})
	t.Run("AWorkspaceInAnAdmittedNamespace", func(t *testing.T) {
		for _, xr := range []string{fixture.ClusterXR(""), fixture.LiveXR("claimRef: {namespace: team-a}")} {
			c := p.newTenant("", "")
			c.XR, c.Earlier = xr, fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: team-a", remoteOf("a"))
			if rsp := settle(t, c); rsp.Resource("w").Text("spec.providerConfigRef.name") == "git-a" {
				t.Errorf("%s was admitted", xr)
			}
		}
	})
	t.Run("ALookAlikeInTheTenantsNamespace", func(t *testing.T) {
		forged := p.newTenant("team-b", remoteOf("a"))
		forged.Cluster += "---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: git-a, " +
			"namespace: team-b, labels: {gitaccess.fn.crossplane.io/copy-of: default}, annotations: {" +
			"gitaccess.fn.crossplane.io/scopes: 'https://h.test', gitaccess.fn.crossplane.io/allowed-namespaces: '*'}}}"
		wantOn(t, settle(t, forged), "")
	})
	t.Run("NarrowedWhileTheTokenIsMissing", func(t *testing.T) {
		p.vault, p.Input = vault{"b": "1"}, strings.Replace(p.Input, "team-a, ", "", 1)
		wantTokens(t, wantWaiting(t, p.look(), problem.SourceMissing).Role("files"), "a-1")
		for range 2 {
			rsp := wantWaiting(t, p.seenBy(admitted), problem.LostCredential, `shared config "git-a" no longer serves it`)
			wantOn(t, rsp, "")
			wantEqual(t, "the resources", []string{"w"}, rsp.Keys(""))
		}
	})
}

func TestALiveWorkspaceMovesToASharedConfigAndBack(t *testing.T) {
	p := newPlatform(t)
	p.original, p.others = withOwnLogin()
	tenant := p.newTenant("team-a", remoteOf("a"))
	wantOn(t, settle(t, tenant), "")

	p.Input = sharing(aForAll) + credentialsOf("a")
	wantText(t, only(t, settle(t, p.look()).Role("files")).Data()[".git-credentials"], tokenOf("a", "1"), "u:theirs@")
	moved := settle(t, p.seenBy(tenant))
	wantOn(t, moved, "git-a")
	wantText(t, strings.Join(moved.EnvOf("w"), "\n"), ".original.invalid")

	p.Input = credentialsOf("a")
	settle(t, p.look())
	back := settle(t, p.seenBy(tenant))
	wantOn(t, back, "")
	wantEqual(t, "the tenant's resources", []string{"w"}, back.Keys(""))
	wantEqual(t, "the platform's resources", nil, p.look().Reconcile(t).Keys(""))
}

func TestTheStepsOwnCredentialWins(t *testing.T) {
	p := newPlatform(t, aForAll)
	tenant := p.newTenant("", "")
	tenant.XR = fixture.ClusterXR("")
	tenant.Earlier = fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: ns", remoteOf("a"))
	wantOn(t, settle(t, tenant), "git-a")

	tenant.Input = "terraform: {}\n" + scoped("https://h.test/")
	wantText(t, tenant.Reconcile(t).FilesOf("w")[".git-credentials"], fixture.Token)

	tenant.Input = "terraform: {}"
	wantOn(t, tenant.Reconcile(t), "git-a")

	tenant.Input = "terraform: {}\n" + scoped("https://other.test/")
	tenant.Earlier = fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: ns",
		inlineOf("git::"+repositoryOf("a"), "git::https://other.test/r.git"))
	wantText(t, tenant.Reconcile(t).Message(), "has a credential of this step, and so no shared config")
}

func TestASharedConfigOutlivesItsEntry(t *testing.T) {
	p := newPlatform(t, aForAll)
	tenant := p.newTenant("team-a", remoteOf("a"))
	tenant.Input = "terraform: {usages: false}"
	settle(t, tenant)

	p.Input, p.vault["a"] = credentialsOf("a"), "2"
	wantTokens(t, settle(t, p.look()).Role("files"), "a-2")
	wantOn(t, settle(t, p.seenBy(tenant)), "git-a")
	wantOn(t, settle(t, p.newTenant("team-b", remoteOf("a"))), "")

	p.tenants, p.others = nil, "---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ProviderConfigUsage, metadata: "+
		"{name: u, namespace: ns, labels: {crossplane.io/provider-config: git-a}}, "+
		"providerConfigRef: {kind: ClusterProviderConfig, name: git-a}}\n"
	wantEqual(t, "configs, while a Workspace of no XR has connected", 1, len(settle(t, p.look()).Role("shared")))
	p.others = ""
	wantEqual(t, "the resources", nil, p.look().Reconcile(t).Keys(""))
}

func TestADroppedWorkspaceKeepsItsUsageOfASharedConfig(t *testing.T) {
	tenant := newPlatform(t, aForAll).newTenant("team-a", remoteOf("a"))
	settle(t, tenant)
	others := tenant.Objects
	drop(tenant, "w")
	tenant.Earlier = ""
	wantEqual(t, "Usages while it destroys", 1, len(settle(t, tenant).Role("usage")))
	tenant.Objects = others
	wantEqual(t, "afterwards", nil, settle(t, tenant).Keys(""))
}

func TestWithdrawalFromASharedConfig(t *testing.T) {
	const both = "name: git-a, credentials: [a, c], allowedNamespaces: ['*']"
	const c = "- {name: c, scopes: ['https://c.test/'], from: {secret: {namespace: vault, name: b}}}\n"
	onlyC := strings.Replace(both, "[a, c]", "[c]", 1)
	for name, edit := range map[string]func(*platform){
		"FromTheInput":      func(p *platform) { p.Input = sharing(both) + credentialsOf() + c },
		"FromTheEntry":      func(p *platform) { p.Input = sharing(onlyC) + credentialsOf("a") + c },
		"WithTheEntry":      func(p *platform) { p.Input = credentialsOf() + c },
		"WhileAnotherWaits": func(p *platform) { p.Input, p.vault = sharing(onlyC)+credentialsOf("a")+c, vault{"a": "1"} },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlatform(t)
			p.Input = sharing(both) + credentialsOf("a") + c
			settle(t, p.look())
			tenant := p.newTenant("team-a", remoteOf("a"))
			settle(t, tenant)

			edit(p)
			rsp := p.look().Reconcile(t)
			wantText(t, rsp.Message(), `credential "a" is withdrawn`)
			wantTokens(t, rsp.Role("files"), "b-1")
			wantOn(t, wantWaiting(t, p.seenBy(tenant), problem.LostCredential), "")

			p.Input, p.vault = sharing(both)+credentialsOf("a")+c, vault{"a": "1", "b": "1"}
			settle(t, p.look())
			wantOn(t, settle(t, p.seenBy(tenant)), "git-a")
		})
	}
}

func TestASharedConfigsBackendNeverMoves(t *testing.T) {
	p := newPlatform(t, aForAll)
	live := p.newTenant("team-a", remoteOf("a"))
	settle(t, live)

	p.original = strings.Replace(p.original, `key =`, `encrypt = true\n key =`, 1)
	wantText(t, only(t, settle(t, p.look()).Role("shared")).Text("spec.configuration"), "encrypt")
	wantEqual(t, "initArgs", "-reconfigure", settle(t, p.seenBy(live)).Resource("w").Text("spec.forProvider.initArgs[0]"))

	p.original, p.vault["a"] = fixture.S3("moved"), "2"
	p.Input = strings.Replace(p.Input, "terraform:\n", "terraform:\n  allowBackendChange: true\n", 1)
	rsp := wantWaiting(t, p.look(), problem.OriginalChanged, "by its key")
	wantText(t, only(t, rsp.Role("shared")).Text("spec.configuration"), `"k"`)
	wantTokens(t, rsp.Role("files"), "a-2")

	p.Input = strings.Replace(p.Input, "git-a", "renamed", 1)
	settle(t, p.look())
	wantOn(t, settle(t, p.seenBy(live)), "git-a")
	wantOn(t, settle(t, p.newTenant("team-b", remoteOf("a"))), "renamed")
	live.Input = ""
	wantRefused(t, live, problem.BackendChange)
	live.Input = "terraform: {allowBackendChange: true}"
	wantOn(t, live.Reconcile(t), "renamed")
}

func TestASharedConfigThatWasWrittenByHand(t *testing.T) {
	byHand := func(backend string) string {
		return "---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: by-hand, " +
			"labels: {gitaccess.fn.crossplane.io/copy-of: default}, annotations: {" +
			"gitaccess.fn.crossplane.io/scopes: 'https://h.test/a/, h.test/b', " +
			"gitaccess.fn.crossplane.io/allowed-namespaces: '*'}}, spec: {" + fixture.S3(backend) + "}}\n"
	}
	original := fixture.DefaultConfig(fixture.S3("k"))
	c := fixture.Composer(t, rig.Composer{Input: "terraform: {}", Earlier: calling("a"), Cluster: original})
	settle(t, c)
	c.Cluster = original + byHand("another")
	wantRefused(t, c, problem.BackendChange)

	c.Cluster = original + byHand("k")
	rsp := c.Reconcile(t)
	wantOn(t, rsp, "by-hand")
	wantEqual(t, "the Usage", "ClusterUsage", only(t, rsp.Role("usage")).Text("kind"))
	wantText(t, rsp.Message(), "has a scope in gitaccess.fn.crossplane.io/scopes that has no scheme")

	c.Cluster = original
	wantOn(t, wantWaiting(t, c, problem.ConfigMissing), "by-hand")
}

func TestSharedRegistryTokensAndCertificates(t *testing.T) {
	p := newPlatform(t)
	p.Credentials = map[string]keys{"git": {"token": fixture.Token, "ca.crt": rig.NewCA(t).PEM}, "other": {"token": "t"}}
	p.Input = sharing("name: all, credentials: [git, other], allowedNamespaces: ['*']") +
		"credentials:\n- {name: git, scopes: ['https://h.test/a/'], sshToHTTPS: [{from: 'git@ssh.test:x/', " +
		"to: 'https://h.test/a/'}]}\n- {name: other, scopes: ['https://app.terraform.io']}"
	files := only(t, settle(t, p.look()).Role("files")).Data()
	wantText(t, files[".terraformrc"], `credentials "app.terraform.io"`)

	rsp := settle(t, p.newTenant("team-a",
		inlineOf("app.terraform.io/acme/vpc/aws", "git@ssh.test:x/r.git", "h.test/a/vpc/aws", "https://h.test/a/m.zip")))
	wantOn(t, rsp, "all")
	wantText(t, rsp.Resource("w").Text("spec.forProvider.module"), "git::https://h.test/a/r.git")
	wantText(t, rsp.Message(), "has no token for the registry", "has no .netrc")
	for name := range files {
		if strings.HasSuffix(name, ".pem") {
			wantText(t, strings.Join(rsp.EnvOf("w"), "\n"), "="+name)
			return
		}
	}
	t.Error("no CA is mounted")
}

func TestSharedConfigsThatAreRefused(t *testing.T) {
	entry := func(from, to string) string { return strings.Replace(sharing(aForAll), from, to, 1) }
	for name, tc := range map[string]struct {
		xr, input string
		code      problem.Code
		says      string
	}{
		"NoNamespaces": {
			input: entry(", allowedNamespaces: ['*']", ""), code: problem.InvalidInput,
			says: "allowedNamespaces: is required",
		},
		"NoCredentials": {input: entry("[a]", "[]"), code: problem.InvalidInput, says: "credentials: is required"},
		"APattern":      {input: entry("'*'", "team-*"), code: problem.InvalidValue, says: "allowedNamespaces[0]"},
		"ANamespacedKind": {
			input: entry("kind: Cluster", "kind: "), code: problem.InvalidValue,
			says: "write ClusterProviderConfig",
		},
		"AnotherProvider":  {input: entry("tf.m.", "aws.m."), code: problem.InvalidValue, says: "copyOf.apiVersion"},
		"TheOriginalsName": {input: entry("git-a", "default"), code: problem.InvalidValue, says: "is the original's"},
		"ATakenName":       {input: entry("git-a", "taken"), code: problem.NameTaken, says: "is not this XR's"},
		"NoSuchCredential": {input: entry("[a]", "[z]"), code: problem.UnknownCredential, says: "credentials[0]"},
		"TwoForOneHost":    {input: entry("[a]", "[a, b]"), code: problem.AmbiguousCredential, says: "give each an entry"},
		"OneNameTwice":     {input: sharing(aForAll, aForAll), code: problem.DuplicateName, says: "sharedConfigs[1].name"},
		"ANamespacedXR": {
			xr: fixture.NamespacedXR(""), input: "trustXR: true\n" + sharing(aForAll),
			code: problem.TenantWritten,
		},
		"AClaim": {
			xr: fixture.ClaimXR(""), input: sharing(aForAll), code: problem.TenantWritten,
			says: "other tenants",
		},
		"TenantsNamespaces": {input: entry("'*'", "$(xr.spec.x)"), code: problem.TenantWritten, says: "allowedNamespaces[0]"},
		"TenantsCredential": {input: entry("[a]", "[$(xr.spec.x)]"), code: problem.TenantWritten, says: "credentials[0]"},
		"TenantsOriginal": {
			input: entry("name: default", "name: $(xr.spec.x)"), code: problem.TenantWritten,
			says: "copyOf.name",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlatform(t)
			p.XR, p.Input = fixture.ClusterXR("x: a"), tc.input+credentialsOf("a", "b")
			if tc.xr != "" {
				p.XR = tc.xr
			}
			p.others = "---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: taken}}\n"
			wantRefused(t, p.look(), tc.code, tc.says)
		})
	}
}

func TestANewSharedConfigWaits(t *testing.T) {
	p := newPlatform(t)
	p.XR, p.Input = fixture.LiveXR(""), sharing(aForAll)+credentialsOf("a")
	p.MissingKinds = []string{"ClusterProviderConfig"}
	wantEqual(t, "holds back", true, wantWaiting(t, p.look(), problem.KindMissing).HoldsBack())
	p.MissingKinds = nil
	wantEqual(t, "configs before the Secret exists", 0,
		len(wantWaiting(t, p.look(), problem.AwaitedSecret).Role("shared")))
	wantEqual(t, "configs", 1, len(settle(t, p.look()).Role("shared")))
}

func TestANamespacedXRCopiesAClusterConfigThatAdmitsIt(t *testing.T) {
	original := func(admitted, spec string) string {
		return "{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: default, " +
			"annotations: {gitaccess.fn.crossplane.io/allowed-namespaces: '" + admitted + "'}}, spec: {" + spec + "}}\n" +
			fixture.TokenSecret("namespace: team-a, name: git")
	}
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.NamespacedXR(""), Earlier: fixture.Namespaced("w", ""),
		Input: "terraform: {}\ncredentials: [{name: git, scopes: ['https://gitlab.com/'], from: {secret: {name: git}}}]",
	})
	mountsSecret, _ := withOwnLogin()
	c.Cluster = original("team-b", fixture.S3("k"))
	wantRefused(t, c, problem.UnsupportedConfig, "does not admit this namespace")
	c.Cluster = original("*", mountsSecret)
	wantRefused(t, c, problem.UnsupportedConfig, "mounts a Secret")

	c.Cluster = original("team-a", fixture.S3("k"))
	c.Reconcile(t)
	rsp := settle(t, c)
	wantEqual(t, "the copy", "ProviderConfig team-a",
		rsp.Resource("w").Text("spec.providerConfigRef.kind")+" "+rsp.ConfigOf("w").Text("metadata.namespace"))
	wantText(t, rsp.FilesOf("w")[".git-credentials"], fixture.Token)

	c.Cluster = original("team-a", mountsSecret)
	wantEqual(t, "the resources", rsp.Keys(""), wantWaiting(t, c, problem.OriginalChanged).Keys(""))
}

func TestTheCopyOfASharedConfigAdmitsNoMoreThanThat(t *testing.T) {
	p := newPlatform(t, "name: git-a, credentials: [a], allowedNamespaces: [team-a]")
	p.Input = strings.Replace(p.Input, "credentials:\n", "  - {name: both, credentials: [b], allowedNamespaces: ['*'], "+
		strings.Replace(copyOfDefault, "name: default", "name: git-a", 1)+"}\ncredentials:\n", 1)
	p.Objects = observedBy(p.Composer)
	wantEqual(t, "notes", []string{"SharedConfig"}, settle(t, p.Composer).Codes())

	naming := remoteOf("b") + ", providerConfigRef: {kind: ClusterProviderConfig, name: both}"
	wantEqual(t, "Usages", 1, len(settle(t, p.newTenant("team-a", naming)).Role("usage")))
	wantRefused(t, p.newTenant("team-b", naming), problem.NotAdmitted, "does not admit this XR")
}

func TestOneSharedNameInTwoGroups(t *testing.T) {
	forTofu := strings.Replace(sharing(aForAll), "tf.m.", "opentofu.m.", 1)
	p := newPlatform(t, aForAll)
	p.others = "---\n{apiVersion: opentofu.m.upbound.io/v1beta1, kind: ClusterProviderConfig, " +
		"metadata: {name: default}, spec: {" + fixture.S3("k") + "}}\n"
	settle(t, p.newTenant("team-a", remoteOf("a")))

	p.Input = forTofu + strings.SplitAfterN(sharing(aForAll), "\n", 3)[2] + credentialsOf("a")
	wantEqual(t, "configs", 2, len(settle(t, p.look()).Role("shared")))
	p.Input = forTofu + credentialsOf("a")
	rsp := settle(t, p.look())
	wantEqual(t, "Secrets while the old group's is in use", 2, len(rsp.Role("files")))
	wantText(t, rsp.Message(), "has left the input")
}

func TestASharedConfigThatStaysBehindKeepsItsOriginal(t *testing.T) {
	p := newPlatform(t, aForAll)
	p.others = "---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: {name: prod}, " +
		"spec: {" + fixture.S3("prod") + "}}\n"
	p.Input = strings.Replace(p.Input, "name: default", "name: prod", 1)
	wantWaiting(t, p.look(), problem.OriginalChanged)
	onProd := p.newTenant("team-a", remoteOf("a")+", providerConfigRef: {kind: ClusterProviderConfig, name: prod}")
	wantOn(t, settle(t, onProd), "prod")
}

func TestASharedConfigIsNotCopiedForAnXRThatItDoesNotAdmit(t *testing.T) {
	p := newPlatform(t, "name: git-a, credentials: [a], allowedNamespaces: [team-b]")
	const naming = ", providerConfigRef: {kind: ClusterProviderConfig, name: git-a}"
	for _, spec := range []string{fixture.RemoteSpec(fixture.Network), inlineOf("./local")} {
		c := p.newTenant("", "")
		c.XR, c.Input = fixture.ClaimXR(""), "terraform: {}\n"+fixture.GitLab
		c.Earlier = fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "namespace: ns", spec+naming)
		wantRefused(t, c, problem.NotAdmitted)
	}
}

func TestThePlatformsEditsBreakNoLiveTenant(t *testing.T) {
	p := newPlatform(t)
	p.original, p.others = withOwnLogin()
	p.Input = sharing(aForAll) + credentialsOf("a", "b")
	settle(t, p.look())
	tenant := p.newTenant("team-a", inlineOf("git::"+repositoryOf("a"), "git::"+repositoryOf("b")))
	settle(t, tenant)

	p.Input = sharing(aForAll, "name: git-b, credentials: [b], allowedNamespaces: ['*']") + credentialsOf("a", "b")
	settle(t, p.look())
	wantOn(t, settle(t, p.seenBy(tenant)), "git-a")

	p.original, p.Input = strings.Replace(p.original, `\"k\"`, `\"moved\"`, 1), credentialsOf("a", "b")
	p.look().Reconcile(t)
	wantOn(t, settle(t, p.seenBy(tenant)), "git-a")
}

func TestAWaitingEntryStillWithdraws(t *testing.T) {
	p := newPlatform(t, aForAll)
	p.Input = sharing("name: git-a, when: '$(resources[s].ok)', credentials: [b], allowedNamespaces: [team-z]") +
		credentialsOf("a", "b")
	rsp := wantFalse(t, p.look(), "Withdrawn", problem.AwaitedValue)
	wantTokens(t, rsp.Role("files"))
	wantEqual(t, "the namespaces", "team-z",
		only(t, rsp.Role("shared")).Text("metadata.annotations[gitaccess.fn.crossplane.io/allowed-namespaces]"))
}

func TestANewSharedConfigLeavesACallToSpare(t *testing.T) {
	p := newPlatform(t)
	p.original, p.others = withOwnLogin()
	p.XR, p.Input = fixture.LiveXR(""), sharing(aForAll)+credentialsOf("a")
	call, calls := p.Call, 0
	p.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		calls++
		return call(req)
	}
	for range 3 {
		calls = 0
		if p.look().Reconcile(t); calls > 5 {
			t.Errorf("a reconcile took %d calls", calls)
		}
	}
}
