package function_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const bothConsumers = fixture.Declared + "argocd: {project: p, repositories: [{url: 'https://h.test/a/listed'}]}\n"

func secretsOf(rsp rig.Response) []rig.Object {
	return slices.Concat(rsp.Role("files"), rsp.Role("repo"))
}

// wantWithdrawn wants the token gone at once, and the Workspace on its config for good.
func wantWithdrawn(t *testing.T, c *rig.Composer, before rig.Response, code problem.Code) {
	t.Helper()
	for range 3 {
		rsp := wantFalse(t, c, "Withdrawn", code, `credential "a" is withdrawn`)
		wantTokens(t, secretsOf(rsp))
		wantEqual(t, "the config", rig.ToJSON(before.ConfigOf("w").Struct), rig.ToJSON(rsp.ConfigOf("w").Struct))
		wantEqual(t, "its files", keys{".git-credentials": ""}, rsp.FilesOf("w"))
	}
}

func TestCredentialLeavesTheInput(t *testing.T) {
	const tenants = "- {name: theirs, from: {secret: {name: $(xr.spec.secret)}}}\n"
	for name, tc := range map[string]struct {
		spec, remaining string
		code            problem.Code
	}{
		"Alone":                  {code: problem.LostCredential},
		"WhileATenantsIsMissing": {spec: "secret: absent", remaining: tenants, code: problem.SourceMissing},
		"WhileTheXRHasABadValue": {spec: "secret: Not_A_Name", remaining: tenants, code: problem.InvalidValue},
		"OrItsScopeMoves": {
			remaining: "- {name: a, scopes: ['https://h.test/elsewhere'], from: {secret: {namespace: vault, name: a}}}",
			code:      problem.LostCredential,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				XR: fixture.ClaimXR(tc.spec), Input: bothConsumers + credentialsOf("a"), Cluster: vault{"a": "1"}.String(),
				Earlier: fixture.Remote("w", repositoryOf("a")) +
					fixture.Application("app", "project: p, "+fixture.Reading(repositoryOf("a"))),
			})
			before := settle(t, c)
			c.Input = bothConsumers + credentialsOf() + tc.remaining
			wantWithdrawn(t, c, before, tc.code)

			c.Input = bothConsumers + credentialsOf("a")
			sameDesired(t, before, settle(t, c))
		})
	}
}

func TestSecretNoLongerAdmits(t *testing.T) {
	secret := func(namespaces, scopes string) string {
		return rig.SecretManifest(
			"namespace: vault, name: a, annotations: {"+credential.NamespacesAnnotation+": "+namespaces+", "+
				credential.ScopesAnnotation+": '"+scopes+"'}",
			keys{"token": tokenOf("a", "1")},
		)
	}
	for code, edited := range map[problem.Code]string{
		problem.NotAdmitted:    secret("team-b", "https://h.test/a/"),
		problem.ScopeNotStated: secret("team-a", "https://h.test/b/"),
		problem.LostCredential: secret("team-a", "https://h.test/a/another"),
	} {
		t.Run(string(code), func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				XR: fixture.ClaimXR("secret: a"), Cluster: secret("team-a", "https://h.test/a/"),
				Earlier: fixture.Remote("w", repositoryOf("a")),
				Input: bothConsumers + "credentials: [{name: a, scopes: ['https://h.test/a/'], " +
					"from: {secret: {namespace: vault, name: $(xr.spec.secret)}}}]",
			})
			before := settle(t, c)
			c.Cluster = edited
			wantWithdrawn(t, c, before, code)
		})
	}
}

func TestOnlyTheWithdrawnValueLeaves(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + credentialsOf("a", "b", "c"), Earlier: calling("a", "b", "c"),
		Cluster: vault{"a": "1", "b": "1", "c": "1"}.String(),
	})
	before := only(t, settle(t, c).Role("files")).Data()
	c.Input, c.Cluster = fixture.Declared+credentialsOf("b", "c"), vault{"c": "2"}.String()
	files := wantFalse(t, c, "Withdrawn", problem.SourceMissing).Role("files")
	wantTokens(t, files, "b-1", "c-2")
	wantEqual(t, "the keys that its env names", len(before), len(only(t, files).Data()))
}

func TestWorkspaceThatLostItsScopeLeavesASharedConfig(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   fixture.Declared + scoped("https://h.test/"),
		Earlier: fixture.Remote("a", repositoryOf("a")) + fixture.Remote("b", repositoryOf("b")),
	})
	settle(t, c)
	c.Input = fixture.Declared + scoped("https://h.test/a/")
	rsp := c.Reconcile(t)
	wantText(t, rsp.FilesOf("a")[".git-credentials"], fixture.Token)
	wantEqual(t, "the other's files", keys{}, rsp.FilesOf("b"))
}

func TestWorkspaceMovesOnAfterALoss(t *testing.T) {
	const theirLogins = ", credentials: [{filename: .git-credentials, source: Environment, env: {name: LOGINS}}]"
	for name, remedy := range map[string]func(*rig.Composer){
		"AnnotationRemoved": func(c *rig.Composer) {
			delete(rig.Object{Struct: c.Observed["w"].GetResource()}.At("metadata.annotations").Fields, credential.Annotation)
		},
		"AnotherSource":      func(c *rig.Composer) { c.Earlier = fixture.Remote("w", "https://h.test/public/r.git") },
		"OwnConfigHasLogins": func(c *rig.Composer) { c.Cluster = fixture.DefaultConfig(fixture.S3("k") + theirLogins) },
		"SectionRemoved":     func(c *rig.Composer) { c.Input = "" },
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: "terraform: {}\n" + credentialsOf("a"), Earlier: fixture.Remote("w", repositoryOf("a")),
				Cluster: vault{"a": "1"}.String() + fixture.DefaultConfig(fixture.S3("k")),
			})
			settle(t, c)
			c.Input = "terraform: {}"
			wantFalse(t, c, "Withdrawn", problem.LostCredential)
			remedy(c)
			c.Reconcile(t)
			wantEqual(t, "keys", []string{"w"}, settle(t, c).Keys(""))
		})
	}
}

func TestWithdrawalNeverMovesABackend(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.Declared + credentialsOf("a"), Earlier: fixture.Remote("w", repositoryOf("a")),
		Cluster: vault{"a": "1"}.String() + fixture.DefaultConfig(fixture.S3("k")),
	})
	before := settle(t, c)
	c.Input = ""
	wantWithdrawn(t, c, before, problem.BackendChange)
}

func TestMistakeThatWithdrawsNothingIsFatal(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{Input: fixture.GitLab + fixture.ListApps})
	settle(t, c)
	c.Input = fixture.GitLab + "argocd: {repositories: [{url: 'https://gitlab.com/acmee/apps.git'}]}"
	wantRefused(t, c, problem.NoCredential)
}

func TestExternalSecretLeavesWhileAnotherWaits(t *testing.T) {
	const (
		sections = fixture.Declared + "argocd: {repositories: [{url: 'https://h.test/a/r'}], " +
			"via: {providerKubernetes: {providerConfigRef: {name: c}}}}\n"
		stored  = "- {name: a, scopes: ['https://h.test/a/'], from: {externalSecret: {storeRef: {name: s}, key: k}}}\n"
		missing = "- {name: missing, from: {secret: {namespace: vault, name: missing}}}\n"
	)
	c := fixture.Composer(t,
		rig.Composer{Input: sections + "credentials:\n" + stored, Earlier: fixture.Remote("w", repositoryOf("a"))})
	c.Cluster = fixture.TokenSecret(
		"namespace: crossplane-system, name: " + only(t, c.Reconcile(t).Role("external")).Name(),
	)
	settle(t, c)
	c.Input = sections + "credentials:\n" + missing
	rsp := wantFalse(t, c, "Withdrawn", problem.SourceMissing)
	wantEqual(t, "ExternalSecrets, here and far away", 0, len(rsp.Role("external"))+len(rsp.Role("repo")))
	wantTokens(t, rsp.Role("files"))
}

// Format version 1 lists no slots, and the upgrade may find a Workspace held.
func TestSecretOfFormat1IsRenewedAndWithdrawn(t *testing.T) {
	const original = "credentials: [{filename: .git-credentials, source: Secret, secretRef: {namespace: ns, " +
		"name: old, key: k}}]"
	theirs := "https://u:p@theirs.test\n"
	cluster := fixture.DefaultConfig(original) + rig.SecretManifest("namespace: ns, name: old", keys{"k": theirs})
	for name, tc := range map[string]struct {
		owners, want []string
		keepsTheirs  bool
	}{
		"Rotated": {owners: []string{"a", "b", "c"}, want: []string{"a-2", "b-2", "c-1"}, keepsTheirs: true},
		// Nothing shows that the other line was not the withdrawn credential's too.
		"Withdrawn": {owners: []string{"a", "c"}, want: []string{"a-2", "c-1"}},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{
				Input: "terraform: {}\n" + credentialsOf("a", "b", "c"), Earlier: calling("a", "b", "c"),
				Cluster: cluster + vault{"a": "1", "b": "1", "c": "1"}.String(),
			})
			key := settle(t, c).Keys("gitaccess-files")[0]
			delete(rig.Object{Struct: c.Observed[key].GetResource()}.At("metadata").Fields, "annotations")

			c.Input, c.Cluster = "terraform: {}\n"+credentialsOf(tc.owners...), cluster+vault{"a": "2", "b": "2"}.String()
			rsp := c.Reconcile(t)
			wantTokens(t, rsp.Role("files"), tc.want...)
			wantEqual(t, "the original's line", tc.keepsTheirs, strings.Contains(rsp.FilesOf("w")[".git-credentials"], theirs))
		})
	}
}
