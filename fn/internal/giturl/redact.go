package giturl

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

var tokenPrefixes = []string{
	"ghp_",
	"gho_",
	"ghu_",
	"ghs_",
	"ghr_",
	"github_pat_",
	"glpat-",
	"gldt-",
	"glcbt-",
	"gloas-",
	"ATBB",
	"ATCTT",
	"ATATT",
	"BBDC-",
}

// Gitea's and Azure's tokens have no prefix, but no user name is this long
// without a separator.
const minBareTokenLength = 32

// HasTokenPrefix reports whether text starts as some forge's tokens do.
func HasTokenPrefix(text string) bool {
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// CheckUser refuses the user part of a URL if it holds a secret.
func CheckUser(user string) error {
	if strings.Contains(user, ":") || strings.Contains(strings.ToLower(user), "%3a") {
		return ErrPassword
	}
	if HasTokenPrefix(user) || len(user) >= minBareTokenLength && consistsOf(user, "") {
		return ErrToken
	}
	if strings.Contains(user, "@") {
		return errors.New("has an @ in its user; write that one as %40")
	}
	if user == "" || user[0] == '-' || !consistsOf(strings.ReplaceAll(user, "%40", ""), "._-+~") {
		return errors.New("has an invalid user before the @; remove it")
	}
	return nil
}

// Quote returns any text that was meant as a URL, quoted for a message and
// without the parts that could hold a secret.
func Quote(s string) string {
	s = strings.TrimSpace(s)
	if strings.ContainsAny(s, "\n{") || len(s) > MaxLength {
		return "(not shown)"
	}
	// A raw password can hold / ? and #, so all before the last @ is suspect.
	if at := strings.LastIndexByte(s, '@'); at >= 0 {
		start := 0
		if i := strings.Index(s[:at], "://"); i >= 0 {
			start = i + len("://")
		}
		if s[start:at] != "git" && s[start:at] != "git::git" {
			s = s[:start] + "***" + s[at:]
		}
	}
	// A query that has lost its question mark can hold a secret too.
	if start := strings.IndexAny(s, "?&"); start >= 0 {
		s = string(appendSafeParameters(append(make([]byte, 0, usualLength), s[:start+1]...), s[start+1:]))
	}
	return string(strconv.AppendQuote(make([]byte, 0, usualLength), s))
}

// appendSafeParameters shows only the values of ref and depth.
func appendSafeParameters(b []byte, query string) []byte {
	separator := ""
	for param := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == '?' || r == ';' }) {
		switch name, _, hasValue := strings.Cut(param, "="); {
		case !hasValue:
			param = "***"
		case name != "ref" && name != "depth":
			param = name + "=***"
		}
		b, separator = append(append(b, separator...), param...), "&"
	}
	return b
}
