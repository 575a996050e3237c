package modsource

import (
	"errors"
	"regexp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// An address is a source cut into its parts, with none of them checked.
type address struct {
	text string
	// forced is true if the source says that it is git.
	forced bool
	// getter is any other forced getter, such as s3.
	getter string
	// shorthand is true for host/path with no scheme.
	shorthand bool

	scheme, authority, path, subdir, query, fragment string
}

// strayParameter starts a query that has lost its question mark.
var strayParameter = regexp.MustCompile(`&[a-z_]+=`)

func withQuestionMark(text string) string {
	if beforeQuery, _, _ := strings.Cut(text, "?"); strings.Contains(beforeQuery, "&") {
		if at := strayParameter.FindStringIndex(beforeQuery); at != nil {
			return text[:at[0]] + "?" + text[at[0]+1:]
		}
	}
	return text
}

func splitAddress(text string) (address, error) {
	a := address{text: text}
	var rest string
	rest, a.forced = cutGitPrefixes(text)
	if name, after, ok := strings.Cut(rest, "::"); ok && isWord(name) {
		a.getter, rest = name, after
	}
	rest, a.fragment, _ = strings.Cut(rest, "#")
	rest, a.subdir = cutSubdir(withQuestionMark(rest))
	rest, a.query, _ = strings.Cut(rest, "?")
	if scheme, after, ok := strings.Cut(rest, "://"); ok {
		a.scheme, rest = strings.ToLower(scheme), after
	}
	a.authority, a.path, _ = strings.Cut(rest, "/")
	if a.scheme != "" && hidesPassword(a) {
		return address{}, giturl.ErrPassword
	}
	return a, nil
}

// hidesPassword finds user:password@host where the password has a raw /, ?
// or #, and so ends the authority early.
func hidesPassword(a address) bool {
	_, afterColon, hasColon := strings.Cut(a.authority, ":")
	if !hasColon || strings.ContainsAny(a.authority, "@[") || giturl.IsPort(afterColon) {
		return false
	}
	return strings.Count(a.text, "@") > strings.Count(a.text, ".git@")
}

// cutGitPrefixes removes git:: and its misspellings.
func cutGitPrefixes(text string) (rest string, found bool) {
	for {
		var length int
		switch lower := strings.ToLower(text[:min(len(text), len("git clone "))]); {
		case strings.HasPrefix(lower, "git::"):
			length = len("git::")
		case lower == "git clone ":
			length = len(lower)
		case strings.HasPrefix(lower, "git+"),
			strings.HasPrefix(lower, "git:http"),
			strings.HasPrefix(lower, "git:ssh"),
			strings.HasPrefix(lower, "git:git@"):
			length = len("git+")
		default:
			return text, found
		}
		text, found = strings.TrimSpace(text[length:]), true
	}
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
}

// host parses the authority. A word after the host's colon is the start of
// the path, left over from scp syntax.
func (a *address) host() (giturl.URL, error) {
	if host, port := giturl.SplitPort(a.authority); port != "" && !isNumber(port[1:]) {
		a.authority, a.path = host, strings.Trim(port[1:]+"/"+a.path, "/")
	}
	u, err := giturl.ParseAuthority(a.scheme, a.authority)
	if err != nil {
		return giturl.URL{}, err
	}
	if bare, ok := strings.CutPrefix(u.Host, "www."); ok && forge.Public(bare) != nil {
		u.Host = bare
	}
	return u, nil
}

var errNoRepository = errors.New(
	"names no repository; write the whole address, such as git::https://github.com/org/repo.git?ref=main",
)
