package function_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// Each case has a note, and then does what the note says, after which there is none.
func TestNotesAndTheirRemedies(t *testing.T) {
	const apps = "https://gitlab.com/acme/apps.git"
	reading := func(url string) string { return fixture.Application("app", fixture.Reading(url)) }
	chart := func(url, name string) string {
		return fixture.Application("app", "source: {repoURL: '"+url+"', chart: "+name+"}")
	}
	const argo, charts = "argocd: {}\n", "credentialTemplates: [{url: 'oci://reg.test/acme', type: helm}]"
	template := func(url string) string { return "argocd: {credentialTemplates: [{url: '" + url + "'}]}\n" }
	twoHosts := "credentials: [{name: git, scopes: ['https://gitlab.com/acme/', 'https://h.test/']}]\n"
	type state struct{ input, earlier string }
	for name, tc := range map[string]struct {
		code          problem.Code
		before, after state
	}{
		"MistypedScope": {
			problem.OutOfScope, state{argo + scoped("https://gitlab.com/acmee"), reading(apps)},
			state{argo + fixture.GitLab, ""},
		},
		"MistypedScopeOfAModule": {
			problem.OutOfScope, state{fixture.Declared + scoped("https://gitlab.com/acmee"), fixture.Remote("w", apps)},
			state{fixture.Declared + fixture.GitLab, ""},
		},
		"MistypedHost": {
			problem.Unused, state{argo + scoped("https://gitlab.test/acme"), reading(apps)}, state{argo + fixture.GitLab, ""},
		},
		"OnlyForNestedModules": {
			problem.Unused, state{fixture.Declared + fixture.GitLab, fixture.Inline("w", "# none")},
			state{"terraform: {providerConfig: {}, nestedCredentials: [git]}\n" + fixture.GitLab, ""},
		},
		"StepComesFirst": {problem.Unmatched, state{argo + fixture.GitLab, ""}, state{"", reading(apps)}},
		"OtherNamespace": {
			problem.OtherNamespace,
			state{argo + fixture.GitLab, fixture.ApplicationWith("app", "namespace: openshift-gitops", fixture.Reading(apps))},
			state{"argocd: {namespace: openshift-gitops}\n" + fixture.GitLab, ""},
		},
		"UserInURL": {
			problem.UserInURL,
			state{argo + scoped("https://bitbucket.test"), reading("https://alice@bitbucket.test/scm/a/r.git")},
			state{"", reading("https://bitbucket.test/scm/a/r.git")},
		},
		"FolderInChart": {
			problem.OutOfScope, state{argo + scoped("oci://reg.test/acme"), chart("reg.test", "acme/web")},
			state{"", chart("oci://reg.test/acme", "web")},
		},
		"HTTPSScopeForARegistry": {
			problem.OutOfScope, state{argo + scoped("https://reg.test/acme"), chart("reg.test/acme", "web")},
			state{argo + scoped("oci://reg.test/acme"), ""},
		},
		"TemplateOfAnotherHost": {
			problem.NoSecret, state{template("https://gitlab.com/acme") + twoHosts, reading("https://h.test/{{name}}.git")},
			state{template("https://h.test") + twoHosts, ""},
		},
		"DependencyOnABarePrefix": {
			problem.BarePrefix, state{"argocd: {" + charts + "}\n" + scoped("oci://reg.test/acme"), ""},
			state{"argocd: {" + charts + ", repositories: [{url: 'oci://reg.test/acme/', type: helm}]}\n" +
				scoped("oci://reg.test/acme"), ""},
		},
		"SSHOnAnotherPort": {
			problem.ProviderPod,
			state{fixture.Declared + scoped("https://h.test"), fixture.Remote("w", "ssh://git@h.test:2222/r.git")},
			state{fixture.Declared + "credentials: [{name: git, scopes: ['https://h.test'], " +
				"sshToHTTPS: [{from: 'ssh://git@h.test:2222', to: 'https://h.test'}]}]", ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Composer(t, rig.Composer{Input: tc.before.input, Earlier: tc.before.earlier})
			if rsp := settle(t, c); !slices.Contains(rsp.Codes(), string(tc.code)) {
				t.Errorf("want %s, got %q", tc.code, rsp.Message())
			}
			c.Input, c.Earlier = cmp.Or(tc.after.input, c.Input), cmp.Or(tc.after.earlier, c.Earlier)
			c.Reconcile(t)
			if rsp := settle(t, c); len(rsp.Codes()) > 0 {
				t.Errorf("after the remedy: %s", rsp.Message())
			}
		})
	}
}

func TestConditionSaysWhatIsServed(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input: fixture.GitLab + fixture.Declared + fixture.ListApps + htpasswdOf("auth", "alice"),
		Earlier: fixture.Remote("a", fixture.Network) + fixture.Remote("b", fixture.Network) +
			fixture.Application("app", fixture.Reading("https://gitlab.com/acme/other.git")),
		Cluster: userSecret("alice", "a"),
	})
	for range 2 {
		wantEqual(t, "the message", "serves 2 Workspaces, 2 repository Secrets, 1 Application, 1 htpasswd file",
			c.Reconcile(t).Message())
	}
}

func TestEveryKindOfApplicationIsServed(t *testing.T) {
	const source = "{repoURL: 'https://gitlab.com/acme/apps.git'}"
	managed := func(group, kind, spec string) string {
		return "app: {apiVersion: " + group + ".crossplane.io/v1alpha1, kind: " + kind +
			", metadata: {name: a}, spec: {forProvider: {" + spec +
			"}}}"
	}
	for name, earlier := range map[string]string{
		"SyncSource":   fixture.Application("app", "sourceHydrator: {syncSource: "+source+"}"),
		"Managed":      managed("applications.argocd", "Application", "source: "+source),
		"ManagedSet":   managed("applicationsets.argocd.m", "ApplicationSet", "template: {spec: {source: "+source+"}}"),
		"ItsGenerator": managed("applicationsets.argocd", "ApplicationSet", "generators: [{git: "+source+"}]"),
	} {
		rsp := run(t, rig.Composer{Input: fixture.GitLab + "argocd: {}", Earlier: earlier})
		wantEqual(t, name, 1, len(rsp.Role("repo")))
	}
}

func TestEarlierStepsRepositorySecretStands(t *testing.T) {
	const (
		metadata = "metadata: {labels: {argocd.argoproj.io/secret-type: repository}}"
		data     = "{url: 'https://gitlab.com/acme/apps', project: shop}"
		secret   = "theirs: {apiVersion: v1, kind: Secret, " + metadata + ", stringData: " + data + "}\n"
	)
	application := fixture.Application("app", "project: shop, "+fixture.Reading("https://gitlab.com/acme/apps.git"))
	for name, theirs := range map[string]string{
		"Secret":  secret,
		"Wrapped": fixture.Wrapped(secret),
		"External": "theirs: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, " +
			"spec: {target: {template: {" + metadata + ", data: " + data + "}}}}\n",
	} {
		for _, section := range []string{"argocd: {}", fixture.ListApps} {
			t.Run(name, func(t *testing.T) {
				c := fixture.Composer(t, rig.Composer{Input: fixture.GitLab + section, Earlier: application + theirs})
				rsp := settle(t, c)
				wantEqual(t, "keys", []string{"app", "theirs"}, rsp.Keys(""))
				wantEqual(t, "notes", []string{string(problem.TheirSecret)}, rsp.Codes())

				c.Input, c.Earlier = strings.Replace(c.Input, "argocd: {", "argocd: {project: shop, ", 1), application
				wantEqual(t, "the project", "shop", only(t, settle(t, c).Role("repo")).Data()["project"])
			})
		}
	}
}

func TestEarlierStepsTemplateStands(t *testing.T) {
	rsp := run(t, rig.Composer{
		Input: fixture.GitLab + "argocd: {}",
		Earlier: fixture.Application("app", fixture.Reading("https://gitlab.com/acme/apps.git")) +
			"theirs: {apiVersion: v1, kind: Secret, metadata: {labels: {argocd.argoproj.io/secret-type: repo-creds}}, " +
			"stringData: {url: 'https://gitlab.com/acme', proxy: 'http://proxy.test'}}",
	})
	wantEqual(t, "keys", []string{"app", "theirs"}, rsp.Keys(""))
	wantEqual(t, "notes", []string{string(problem.TheirSecret)}, rsp.Codes())
}

func TestHandWrittenSecretIsNotOpenedToEveryProject(t *testing.T) {
	const url = "https://gitlab.com/acme/apps.git"
	c := fixture.Composer(t, rig.Composer{
		Earlier: fixture.Application("app", "project: shop, "+fixture.Reading(url)),
		Cluster: rig.SecretManifest("namespace: argocd, name: theirs, labels: {argocd.argoproj.io/secret-type: repository}",
			keys{"url": url, "project": "shop"}),
	})
	settle(t, c)
	c.Input = fixture.GitLab + "argocd: {}"
	rsp := settle(t, c)
	wantEqual(t, "keys", []string{"app"}, rsp.Keys(""))
	wantEqual(t, "notes", []string{string(problem.TheirSecret)}, rsp.Codes())

	c.Input = fixture.GitLab + "argocd: {project: shop}"
	wantEqual(t, "the project", "shop", only(t, settle(t, c).Role("repo")).Data()["project"])
}
