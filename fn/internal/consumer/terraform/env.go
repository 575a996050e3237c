package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const sshCommandVariable = "GIT_SSH_COMMAND"

// An environment is what a Workspace's env needs for nested modules.
type environment struct {
	settings   []gitconfig.Setting
	sshCommand string
	hasNetrc   bool
	// secretKeys has the variables that come from our Secret, under the same key.
	secretKeys []string
	// secret lacks only the key.
	secret api.SecretKey
	// alone is the env of a Workspace that has none of its own.
	alone api.Env
}

func (e *environment) isEmpty() bool {
	return len(e.settings) == 0 && e.sshCommand == "" && !e.hasNetrc
}

// setForScope adds SECTION.URL.NAME. Git matches a URL by whole segments, and
// takes repo and repo.git to differ.
func (e *environment) setForScope(section string, scope giturl.URL, name string, values ...string) {
	scope.User, scope.Path = "", strings.TrimSuffix(scope.Path, ".git")
	url, endings := scope.String(), []string{"", ".git"}
	if scope.Path == "" {
		endings = endings[:1]
	}
	for _, ending := range endings {
		key := section + "." + url + ending + "." + name
		for _, value := range values {
			e.settings = append(e.settings, gitconfig.Setting{Key: key, Value: value})
		}
	}
}

// rewriteSSH sends the SSH spellings of the tokens' scopes over HTTPS.
func (e *environment) rewriteSSH(logins []scopedToken, keys []gitconfig.KeyScope, creds *credential.Set) {
	taken := map[giturl.Prefix]bool{}
	for _, l := range logins {
		for _, r := range l.RewritesInto(l.scope) {
			if !taken[r.From.Prefix()] {
				r.To.User, taken[r.From.Prefix()] = "", true
				e.insteadOf(r.From, r.To)
			}
		}
	}
	// Git takes the longest prefix, so this keeps a key's longer scope on SSH.
	for _, k := range keys {
		twin, ok := creds.HTTPSOf(k.Scope)
		isInside := func(l scopedToken) bool { return l.scope.Covers(twin) && !twin.Covers(l.scope) }
		if ok && slices.ContainsFunc(logins, isInside) {
			k.Scope.User = cmp.Or(k.Scope.User, "git")
			e.insteadOf(k.Scope, k.Scope)
		}
	}
}

// insteadOf ends each prefix at a segment, or acme would also rewrite acme-tools.
func (e *environment) insteadOf(from, to giturl.URL) {
	endings := []string{"/", ".git"}
	switch {
	case strings.HasSuffix(from.Path, ".git"):
		endings = []string{".git"}
	case from.Directory:
		endings = []string{"/"}
	case !forge.TakesSuffix(to):
		endings = []string{""}
	}
	for _, ending := range endings {
		e.settings = gitconfig.AppendInsteadOf(e.settings, from, to, ending)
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

// boundTo returns the environment with the Secret that holds its secret variables.
func (e environment) boundTo(id api.ID, provider api.Provider) environment {
	e.secret = api.SecretKey{Name: id.Name}
	if !provider.Namespaced {
		e.secret.Namespace = id.Namespace
	}
	if !e.isEmpty() {
		e.alone = api.NewEnv(e.variables(0))
	}
	return e
}

// variables numbers the settings after the user's own.
func (e *environment) variables(userSettings int) []api.Variable {
	all := make([]api.Variable, 0, 2*len(e.settings)+1)
	for name, value := range gitconfig.Variables(e.settings, userSettings) {
		all = append(all, api.Variable{Name: name, Value: value})
	}
	if e.sshCommand != "" {
		all = append(all,
			api.Variable{Name: sshCommandVariable, Value: e.sshCommand},
			api.Variable{Name: "GIT_SSH_VARIANT", Value: "ssh"})
	}
	if e.hasNetrc {
		all = append(all, api.Variable{Name: netrcVariable, Value: netrcFile})
	}
	for _, key := range e.secretKeys {
		from := e.secret
		from.Key = key
		all = append(all, api.Variable{Name: key, From: from})
	}
	return all
}

// mergedWith returns the Workspace's whole env, which is zero if that stays as it is.
func (e *environment) mergedWith(meter *budget.Meter, w *workspace) (api.Env, *problem.Problem) {
	own := w.Variables()
	if e.isEmpty() || len(own) == 0 {
		return e.alone, nil
	}
	// This Workspace gets a list of its own.
	meter.Spend(budget.Scopes, e.alone.Size(), 30*time.Nanosecond)
	userSettings, isCounted := e.countUserSettings(own)
	if !isCounted {
		return api.Env{}, w.problem(problem.EnvConflict,
			"has a "+gitconfig.CountVariable+" that is not a plain number, so no settings can be added after its own",
			"give it a value")
	}
	ours := e.variables(userSettings)
	taken := map[string]bool{}
	for _, v := range ours {
		taken[v.Name] = true
	}
	// Git's variables go last, where a hold also puts them.
	var others, forGit []api.Variable
	for _, v := range own {
		switch {
		case taken[v.Name] && v.Name == sshCommandVariable:
			return api.Env{}, w.problem(problem.EnvConflict, "sets "+v.Name+", which its SSH credential needs",
				"remove it from env, or take the Workspace out of terraform.workspaces")
		case taken[v.Name]:
		case v.IsForGit():
			forGit = append(forGit, v)
		default:
			others = append(others, v)
		}
	}
	return api.NewEnv(slices.Concat(others, forGit, ours)), nil
}

func (e *environment) countUserSettings(env []api.Variable) (count int, ok bool) {
	for _, v := range env {
		if v.Name != gitconfig.CountVariable || len(e.settings) == 0 {
			continue
		}
		var err error
		count, err = strconv.Atoi(v.Value)
		if err != nil || count < 0 || count > v1alpha1.MaxListLength {
			return 0, false
		}
	}
	return count, true
}
