package forge

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// A UsernameRule gives the username for the tokens with a prefix, which may be empty. The
// name is empty if each token has one of its own, which cannot be known.
type UsernameRule struct{ Prefix, Name string }

// UsernameRules returns a host's rules. The first that matches holds, and the last matches any token.
func UsernameRules(host string) []UsernameRule {
	var rules []UsernameRule
	for _, f := range all {
		rules = append(rules, f.tokenUsernames...)
	}
	for _, rule := range Of(host).usernames {
		if rules = append(rules, rule); rule.Prefix == "" {
			return rules
		}
	}
	return append(rules, UsernameRule{Name: "x-access-token"})
}

// Username returns the one that a host expects beside a token, or "" if that cannot be known.
func Username(host, token string) string {
	for _, rule := range UsernameRules(host) {
		if strings.HasPrefix(token, rule.Prefix) {
			return rule.Name
		}
	}
	return ""
}

// TakesAnyUsername reports whether a repository is known to take its tokens under any username.
func TakesAnyUsername(u giturl.URL) bool {
	return slices.ContainsFunc(all, func(f *Forge) bool { return f.takesAnyUsername != nil && f.takesAnyUsername(u) })
}
