package gitconfig

import (
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// The variables through which git takes configuration. The last two are
// followed by an index.
const (
	CountVariable = "GIT_CONFIG_COUNT"
	KeyVariable   = "GIT_CONFIG_KEY_"
	ValueVariable = "GIT_CONFIG_VALUE_"
)

// VariablePrefix starts the name of every variable that is for git.
const VariablePrefix = "GIT_"

// The variables that Helper and SSHCommand read, each followed by a tag of
// upper-case letters and digits.
const (
	UsernameVariable   = "GIT_ACCESS_USERNAME_"
	PasswordVariable   = "GIT_ACCESS_PASSWORD_"
	SSHKeyVariable     = "GIT_ACCESS_SSH_KEY_"
	KnownHostsVariable = "GIT_ACCESS_KNOWN_HOSTS_"
)

// A Setting is one line of git configuration.
type Setting struct{ Key, Value string }

// Variables yields the names and values that add settings after this many
// others.
func Variables(settings []Setting, after int) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		more := len(settings) > 0 && yield(CountVariable, strconv.Itoa(after+len(settings)))
		for i, s := range settings {
			pair := pairAt(after + i)
			more = more && yield(pair.key, s.Key) && yield(pair.value, s.Value)
		}
	}
}

// A pair has the names of one setting's variables.
type pair struct{ key, value string }

func newPair(index int) pair {
	return pair{key: KeyVariable + strconv.Itoa(index), value: ValueVariable + strconv.Itoa(index)}
}

// firstPairs are the same for nearly every call.
var firstPairs = func() (pairs [64]pair) {
	for i := range pairs {
		pairs[i] = newPair(i)
	}
	return pairs
}()

func pairAt(index int) pair {
	if index < len(firstPairs) {
		return firstPairs[index]
	}
	return newPair(index)
}

// Helper returns a credential helper that answers from two variables.
func Helper(tag string) string {
	return `!f() { if [ "$1" = get ]; then printf 'username=%s\npassword=%s\n' "$` + UsernameVariable + tag + `" "$` +
		PasswordVariable + tag + `"; fi; }; f`
}

// StoreHelper returns a credential helper that answers with the store's line for an origin,
// whatever was asked. With no settings from the environment, git has only the pod's own helper.
func StoreHelper(origin giturl.URL) string {
	return `!f() { [ "$1" = get ] && echo ` + Quote("url="+origin.Origin()) + ` | ` + CountVariable +
		`=0 GIT_TERMINAL_PROMPT=0 git credential fill | grep -E '^(username|password)='; }; f`
}

var (
	helperTag    = regexp.MustCompile(UsernameVariable + `([A-Z0-9]+)"`)
	helperOrigin = regexp.MustCompile(`'url=([^']+)'`)
)

// IsHelper reports whether Helper or StoreHelper made this command.
func IsHelper(command string) bool {
	if m := helperOrigin.FindStringSubmatch(command); m != nil {
		origin, err := giturl.Parse(m[1])
		return err == nil && command == StoreHelper(origin)
	}
	m := helperTag.FindStringSubmatch(command)
	return m != nil && command == Helper(m[1])
}

// A KeyScope binds the SSH key with this tag to a scope.
type KeyScope struct {
	Scope giturl.URL
	Tag   string
}

// SSHCommand returns a GIT_SSH_COMMAND that uses the key of the first scope
// that covers the repository, and plain ssh for any other. A server accepts
// the first key that it knows, even one for another repository, so offering
// them all would not do.
func SSHCommand(scopes []KeyScope) string {
	var b strings.Builder
	b.WriteString(`f() { case " $*" in `)
	for _, s := range scopes {
		b.WriteString(
			strings.Join(sshPatterns(s.Scope), "|") + `) k=$` + SSHKeyVariable + s.Tag + `; h=$` + KnownHostsVariable + s.Tag +
				`;; `,
		)
	}
	b.WriteString(`*) ssh "$@"; return;; esac; d=$(mktemp -d) || return; ` +
		`(umask 077; printf '%s\n' "$k" >"$d/key"; printf '%s\n' "$h" >"$d/hosts"); ` +
		`ssh -i "$d/key" -o IdentitiesOnly=yes -o BatchMode=yes -o StrictHostKeyChecking=yes ` +
		`-o UserKnownHostsFile="$d/hosts" "$@"; ` +
		`s=$?; rm -rf "$d"; return $s; }; f`)
	return b.String()
}

// sshPatterns match git's arguments: [-p PORT] [USER@]HOST git-upload-pack 'PATH'.
func sshPatterns(scope giturl.URL) []string {
	host, port := giturl.SplitPort(scope.Host)
	if port != "" {
		port = Quote(" -p "+port[1:]) + "*"
	}
	start := "*" + port + `[@\ ]` + Quote(strings.Trim(host, "[]")+" git-upload-pack '")
	path := strings.TrimSuffix(scope.Path, ".git")
	if path == "" {
		return []string{start + "*"}
	}
	const end = `[/\']*`
	return []string{
		start + Quote("/"+path) + end,
		start + Quote(path) + end,
		start + Quote("/"+path+".git") + end,
		start + Quote(path+".git") + end,
	}
}

// Quote makes s one word for the shell.
func Quote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
