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
// The result is shared, and must not be changed.
func UsernameRules(host string) []UsernameRule { return usernameRules[Of(host)] }

var usernameRules = func() map[*Forge][]UsernameRule {
	var onAnyHost []UsernameRule
	for _, f := range all {
		onAnyHost = append(onAnyHost, f.tokenUsernames...)
	}
	byForge := map[*Forge][]UsernameRule{}
	for _, f := range slices.Concat(all, []*Forge{unknown}) {
		rules := slices.Concat(onAnyHost, f.usernames, []UsernameRule{{Name: "x-access-token"}})
		byForge[f] = rules[:slices.IndexFunc(rules, func(r UsernameRule) bool { return r.Prefix == "" })+1]
	}
	return byForge
}()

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
