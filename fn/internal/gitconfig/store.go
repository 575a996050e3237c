// Package gitconfig writes what git reads in order to log in: the credential
// store's file, credential helpers and an ssh command.
package gitconfig

import (
	"net/url"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// StoreFile is the only name under which the providers pass credentials to git.
const StoreFile = ".git-credentials"

// A Login is a line of the store. It serves its whole origin.
type Login struct {
	Origin             giturl.URL
	Username, Password secret.Value
}

// Line returns the login as git reads it, whatever characters it has.
func (l Login) Line() string {
	return l.Origin.Scheme + "://" + escape(l.Username) + ":" + escape(l.Password) + "@" + l.Origin.Host + "\n"
}

// Git reads a plus sign literally.
func escape(v secret.Value) string {
	return strings.ReplaceAll(url.QueryEscape(v.Reveal()), "+", "%20")
}

// ParseStore reads a store. It also takes the lines that people write and git
// skips: with a BOM, outer spaces or a CR, an unescaped @, or a token alone.
func ParseStore(file secret.Value) []Login {
	var logins []Login
	for line := range strings.Lines(strings.TrimPrefix(file.Reveal(), "\ufeff")) {
		scheme, rest, _ := strings.Cut(strings.TrimSpace(line), "://")
		at := strings.LastIndexByte(rest, '@')
		if at < 0 {
			continue
		}
		host, _, _ := strings.Cut(rest[at+1:], "/")
		origin, err := giturl.ParseAuthority(strings.ToLower(scheme), host)
		username, password, _ := strings.Cut(rest[:at], ":")
		if password == "" {
			username, password = "", username
		}
		if err == nil && origin.IsHTTP() && password != "" {
			logins = append(logins, Login{Origin: origin, Username: unescape(username), Password: unescape(password)})
		}
	}
	return logins
}

// unescape leaves an invalid escape as it stands, as git does.
func unescape(s string) secret.Value {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '%' && i+2 < len(s) {
			if decoded, err := url.PathUnescape(s[i : i+3]); err == nil {
				b.WriteString(decoded)
				i += 2
				continue
			}
		}
		b.WriteByte(s[i])
	}
	return secret.New(b.String())
}

// Displaced returns the origin under which a store keeps someone else's login for an origin
// that we have taken. No such host can exist, so only a StoreHelper finds the line.
func Displaced(origin giturl.URL) giturl.URL {
	return giturl.URL{Scheme: giturl.HTTPS, Host: strings.ToLower(names.Tag(origin.Origin())) + ".original.invalid"}
}

// Aside is Displaced for a login of ours that shares its origin with another.
func Aside(origin, credential string) giturl.URL {
	return giturl.URL{Scheme: giturl.HTTPS, Host: strings.ToLower(names.Tag(origin, credential)) + ".aside.invalid"}
}

// MergeStores returns ours, followed by their lines, of which those for our origins are displaced.
func MergeStores(ours, theirs secret.Value) secret.Value {
	taken := map[string]bool{}
	for _, l := range ParseStore(ours) {
		taken[l.Origin.Origin()] = true
	}
	var merged strings.Builder
	merged.WriteString(ours.Reveal())
	for line := range strings.Lines(theirs.Reveal()) {
		if l := ParseStore(secret.New(line)); len(l) > 0 && taken[l[0].Origin.Origin()] {
			_, login, _ := strings.Cut(line[:strings.LastIndexByte(line, '@')], "://")
			line = "https://" + login + "@" + Displaced(l[0].Origin).Host
		}
		merged.WriteString(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) + "\n")
	}
	return secret.New(merged.String())
}
