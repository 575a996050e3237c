package terraform_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/consumer/terraform"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func problemsOfPlan(t *testing.T, s fixture.Stages) problem.List {
	t.Helper()
	planned := s.Plan(terraform.Plan)
	for _, edit := range planned.Edits {
		if (edit.Blocked != nil) != (planned.Problems.Blocking() != nil) {
			t.Errorf("want the Workspace held exactly if there is a problem, got %v and:\n%s", edit.Blocked, planned.Problems)
		}
	}
	return planned.Problems
}

func TestModules(t *testing.T) {
	with := func(input, earlier string) rig.Composer { return rig.Composer{Input: input, Earlier: earlier} }
	remote := func(source string) string { return fixture.Remote("w", source) }
	const requireRef = "terraform: {requireRef: true}"
	fixture.Run(t, []fixture.Case{
		{Reason: "a source in scope", Given: with(fixture.GitLab+fixture.Declared, remote(fixture.Network))},
		{Reason: "no ref", Given: with(requireRef, remote(fixture.Network)), Want: problem.RefRequired},
		{
			Reason: "no ref in a block",
			Given:  with(requireRef, fixture.Inline("w", fixture.ModuleBlocks("./a", fixture.Network))),
			Want:   problem.RefRequired,
			Says:   `module "m1" source`,
		},
		{
			Reason: "a token in the source", Given: with(fixture.Declared, remote("https://u:"+fixture.Token+"@h.test/r.git")),
			Want: problem.InvalidModule, Says: "embeds a password",
		},
		{
			Reason: "code that does not parse", Given: with(fixture.Declared, fixture.Inline("w", `a = "`+fixture.Token+`" b`)),
			Want: problem.InvalidModule, Says: "syntax error on line 1",
		},
		{
			Reason: "an address as code", Given: with(fixture.Declared, fixture.Inline("w", fixture.Network)),
			Want: problem.InvalidModule, Says: "set source: Remote",
		},
		{
			Reason: "two equal scopes",
			Given: with(fixture.Declared+"credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, "+
				"{name: other, scopes: ['https://gitlab.com/acme.git']}]", remote(fixture.Network)),
			Want: problem.AmbiguousCredential, Says: `credential "git" and credential "other"`,
		},
		{
			Reason: "a mistyped nested credential",
			Given:  with("terraform: {nestedCredentials: [typo]}", remote(fixture.Network)),
			Want:   problem.UnknownCredential,
		},
		{
			Reason: "another letter case", Given: with(fixture.GitLab+fixture.Declared, remote("https://gitlab.com/Acme/r.git")),
			Want: problem.NearMiss,
		},
		{Reason: "SSH with no key", Given: with(fixture.Declared, remote("git@h.test:a/r.git")), Want: problem.ProviderPod},
		{
			Reason: "a source that is no constant",
			Given:  with(fixture.Declared, fixture.Inline("w", `module "m" { source = var.source }`)),
			Want:   problem.UncheckedSource,
		},
		{Reason: "no Workspace", Given: with(fixture.Declared, ""), Want: problem.Unmatched},
	}, problemsOfPlan)
}

func TestConfigs(t *testing.T) {
	const copied = fixture.GitLab + "terraform: {}"
	remote, outside := fixture.Remote("w", fixture.Network), fixture.Remote("w", "https://gitlab.com/public/r.git")
	mounting := func(entry string) rig.Composer {
		original := fixture.DefaultConfig("credentials: [{filename: .git-credentials, " + entry + "}]")
		return rig.Composer{Input: copied, Earlier: remote, Cluster: original}
	}
	withEnv := func(variable string) rig.Composer {
		spec := "forProvider: {source: Remote, module: '" + fixture.Network + "', env: [" + variable + "]}"
		return rig.Composer{
			Input:   fixture.GitLab + fixture.Declared,
			Earlier: fixture.Workspace("w", "tf.upbound.io/v1beta1", "", spec),
		}
	}
	fixture.Run(t, []fixture.Case{
		{Reason: "no original", Given: rig.Composer{Input: copied, Earlier: remote}, Want: problem.ConfigMissing},
		{
			Reason: "the original's Secret is gone",
			Given:  mounting("source: Secret, secretRef: {namespace: ns, name: old, key: k}"),
			Want:   problem.SourceMissing, Says: "ProviderConfig default, file .git-credentials: Secret ns/old",
		},
		{Reason: "a store from the pod", Given: mounting("source: Filesystem"), Want: problem.UnsupportedConfig},
		{
			Reason: "a cluster's config under a namespaced XR",
			Given:  rig.Composer{XR: fixture.NamespacedXR(""), Input: copied, Earlier: fixture.Namespaced("w", "")},
			Want:   problem.UnsupportedConfig, Says: "declare terraform.providerConfig",
		},
		{
			Reason: "a backend in the module too",
			Given:  rig.Composer{Input: fixture.Declared, Earlier: fixture.Inline("w", "terraform {\n backend \"s3\" {}\n}")},
			Want:   problem.UnsupportedConfig, Says: "type: None",
		},
		{
			Reason: "two tokens in the group that has no env",
			Given: rig.Composer{
				Input: "credentials: [{name: git, scopes: ['https://gitlab.com/acme']}, " +
					"{name: other, scopes: ['https://gitlab.com/b']}]\nterraform: {providerConfig: {}, nestedCredentials: [other]}",
				Earlier: fixture.Workspace("w", "tf.crossplane.io/v1alpha1", "", fixture.RemoteSpec(fixture.Network)),
			},
			Want: problem.UnsupportedConfig, Says: "tf.crossplane.io has none",
		},
		{
			Reason: "a cluster's Workspace under a namespaced XR",
			Given: rig.Composer{
				XR:      fixture.NamespacedXR(""),
				Input:   fixture.Declared,
				Earlier: remote,
			},
			Want: problem.WrongNamespace,
		},
		{
			Reason: "a namespaced Workspace with no namespace",
			Given:  rig.Composer{Input: fixture.Declared, Earlier: fixture.Namespaced("w", "")}, Want: problem.WrongNamespace,
		},
		{
			Reason: "a mounted Secret of another namespace",
			Given: rig.Composer{
				Input: "terraform: {providerConfig: {credentials: " +
					"[{filename: f, source: Secret, secretRef: {namespace: other, name: s, key: k}}]}}",
				Earlier: fixture.Namespaced("w", "ns"),
			},
			Want: problem.WrongNamespace, Says: "would be ignored",
		},
		{Reason: "git settings of its own", Given: withEnv("{name: GIT_CONFIG_COUNT, value: 1}")},
		{Reason: "an unknown number of those", Given: withEnv("{name: GIT_CONFIG_COUNT}"), Want: problem.EnvConflict},
		{
			Reason: "a source outside the scopes, and no config to copy",
			Given:  rig.Composer{Input: copied, Earlier: outside}, Want: problem.LeftoverLogin,
		},
	}, problemsOfPlan)
}
