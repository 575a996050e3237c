package forge

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// HTTPSOf returns the HTTPS spelling of an SSH URL. Another port than 22 says
// nothing about where HTTPS is served, so such a URL has none.
func HTTPSOf(u giturl.URL) (giturl.URL, bool) {
	if _, port := giturl.SplitPort(u.Host); u.Scheme != giturl.SSH || port != "" {
		return giturl.URL{}, false
	}
	u.Scheme, u.User = giturl.HTTPS, ""
	for _, f := range all {
		if slices.Contains(f.sshHosts, u.Host) {
			return f.httpsOf(u)
		}
	}
	return u, true
}

// A Redirect says that SSH addresses with a prefix are served under another.
type Redirect struct{ SSHHost, SSHPath, To string }

// RedirectInto returns the SSH prefix of an HTTPS scope, on a forge where the
// two differ in more than the scheme.
func RedirectInto(scope giturl.URL) (Redirect, bool) {
	for _, f := range all {
		if f.sshPrefixOf == nil {
			continue
		}
		if redirect, ok := f.sshPrefixOf(scope); ok {
			return redirect, true
		}
	}
	return Redirect{}, false
}
