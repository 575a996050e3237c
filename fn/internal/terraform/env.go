package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const sshCommandVariable = "GIT_SSH_COMMAND"

// An environment is what a Workspace's env needs for nested modules.
type environment struct {
	settings   []gitconfig.Setting
	sshCommand string
	// secrets are variables that come from our Secret, under the same key.
	secrets []namedSecret
	// secretRef has the fields of a secretKeyRef but the key.
	secretRef wire.Value
	// alone is the env of a Workspace that has none of its own.
	alone wire.Value
}

func (e *environment) isEmpty() bool { return len(e.settings) == 0 && e.sshCommand == "" }

func (e *environment) addSecret(name string, value secret.Value) {
	if value.IsSet() && !slices.ContainsFunc(e.secrets, func(s namedSecret) bool { return s.name == name }) {
		e.secrets = append(e.secrets, namedSecret{name: name, value: value})
	}
}

// setForScope adds SECTION.URL.NAME. Git matches a URL by whole segments, and
// takes repo and repo.git to differ.
func (e *environment) setForScope(section string, scope giturl.URL, name string, values ...string) {
	scope.User, scope.Path = "", strings.TrimSuffix(scope.Path, ".git")
	urls := []string{scope.String()}
	if scope.Path != "" {
		urls = append(urls, scope.String()+".git")
	}
	for _, url := range urls {
		for _, value := range values {
			e.settings = append(e.settings, gitconfig.Setting{Key: section + "." + url + "." + name, Value: value})
		}
	}
}

func (e *environment) useHelper(l scopedLogin) {
	tag := names.Tag(l.credential, l.scope.Origin())
	// The empty value drops the helpers before it, the store included.
	e.setForScope("credential", l.scope, "helper", "", gitconfig.Helper(tag))
	e.addSecret(gitconfig.UsernameVariable+tag, l.login.Username)
	e.addSecret(gitconfig.PasswordVariable+tag, l.login.Password)
}

// rewriteSSH sends the SSH spellings of the tokens' scopes over HTTPS.
func (e *environment) rewriteSSH(logins []scopedLogin, keys []gitconfig.KeyScope) {
	for _, l := range logins {
		if l.scope.Scheme == giturl.HTTPS && !strings.Contains(l.scope.Host, ":") {
			e.insteadOf("https://"+l.scope.Host+"/", l.scope)
			e.rewriteAzure(l.scope)
		}
	}
	// Git takes the longest prefix, so this keeps a key's longer scope on SSH.
	for _, k := range keys {
		twin, ok := forge.HTTPSOf(k.Scope)
		if ok && slices.ContainsFunc(logins, func(l scopedLogin) bool { return l.scope.Covers(twin) && !twin.Covers(l.scope) }) {
			e.insteadOf("ssh://git@"+k.Scope.Host+"/", k.Scope)
		}
	}
}

func (e *environment) insteadOf(base string, scope giturl.URL) {
	path := strings.TrimSuffix(scope.Path, ".git")
	if path != "" && scope.Directory && path == scope.Path {
		path += "/"
	}
	e.redirect(base+path, scope.Host, path)
}

// redirect covers both spellings: go-getter hands git ssh://, and submodules
// use scp syntax.
func (e *environment) redirect(to, sshHost, sshPath string) {
	key := "url." + to + ".insteadOf"
	e.settings = append(e.settings,
		gitconfig.Setting{Key: key, Value: "ssh://git@" + sshHost + "/" + sshPath},
		gitconfig.Setting{Key: key, Value: "git@" + sshHost + ":" + sshPath})
}

// rewriteAzure needs a scope that names the project, as _git follows it.
func (e *environment) rewriteAzure(scope giturl.URL) {
	if r, ok := forge.RedirectInto(scope); ok {
		e.redirect(r.To, r.SSHHost, r.SSHPath)
	}
}

func (e *environment) useKeys(keys []gitconfig.KeyScope) {
	if len(keys) > 0 {
		slices.SortStableFunc(keys, func(a, b gitconfig.KeyScope) int {
			return cmp.Compare(b.Scope.Prefix().Depth(), a.Scope.Prefix().Depth())
		})
		e.sshCommand = gitconfig.SSHCommand(keys)
	}
}

// bind says which Secret holds the secret variables.
func (e *environment) bind(id compose.ID, namespaced bool) {
	if namespaced {
		id.Namespace = ""
	}
	e.secretRef = wire.Map(wire.S("name", id.Name), wire.S("namespace", id.Namespace))
	if !e.isEmpty() {
		e.alone = wire.List(e.variables(0)...)
	}
}

// variables numbers the settings after the user's own.
func (e *environment) variables(userSettings int) []wire.Value {
	var all []wire.Value
	add := func(name, value string) {
		all = append(all, wire.Map(wire.S("name", name), wire.F("value", wire.String(value))))
	}
	for name, value := range gitconfig.Variables(e.settings, userSettings) {
		add(name, value)
	}
	if e.sshCommand != "" {
		add(sshCommandVariable, e.sshCommand)
		add("GIT_SSH_VARIANT", "ssh")
	}
	for _, s := range e.secrets {
		all = append(all, wire.Map(wire.S("name", s.name), wire.F("secretKeyRef", e.secretRef.Set(wire.S("key", s.name)))))
	}
	return all
}

// mergeInto returns the Workspace's whole env, or nothing if that stays as it is.
func (e *environment) mergeInto(w *workspace) wire.Value {
	own := w.forProvider.Get("env").Items()
	if e.isEmpty() || len(own) == 0 {
		return e.alone
	}
	ours := e.variables(e.countUserSettings(w, own))
	taken := map[string]bool{}
	for _, v := range ours {
		taken[v.Text("name")] = true
	}
	// Git's variables go last, where a hold also puts them.
	var others, forGit []wire.Value
	for _, v := range own {
		switch name := v.Text("name"); {
		case taken[name] && name == sshCommandVariable:
			w.refuse("sets " + name + ", which its SSH credential needs; remove it from env, or take the Workspace out of terraform.workspaces")
		case taken[name]:
		case isForGit(v):
			forGit = append(forGit, v)
		default:
			others = append(others, v)
		}
	}
	return wire.List(slices.Concat(others, forGit, ours)...)
}

func (e *environment) countUserSettings(w *workspace, env []wire.Value) int {
	count := 0
	for _, v := range env {
		if v.Text("name") != gitconfig.CountVariable || len(e.settings) == 0 {
			continue
		}
		text, _ := v.Get("value").Scalar()
		var err error
		if count, err = strconv.Atoi(text); err != nil || count < 0 || count > v1alpha1.MaxListLength {
			w.refuse("has a " + gitconfig.CountVariable + " that is not a plain number, so no settings can be added after its own; give it a value")
		}
	}
	return count
}
