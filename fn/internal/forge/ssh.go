package forge

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// HTTPSOf returns the usual HTTPS spelling of an SSH URL. Another port than 22 says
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

// RewritesInto returns the SSH addresses of the repositories in an HTTPS scope. Of two
// with one From, the first holds.
func RewritesInto(scope giturl.URL) []giturl.Rewrite {
	if scope.Scheme != giturl.HTTPS {
		return nil
	}
	var rewrites []giturl.Rewrite
	for _, f := range all {
		if f.rewritesInto != nil {
			rewrites = append(rewrites, f.rewritesInto(scope)...)
		}
	}
	if _, port := giturl.SplitPort(scope.Host); port == "" {
		from := scope
		from.Scheme, from.User = giturl.SSH, ""
		rewrites = append(rewrites, giturl.Rewrite{From: from, To: scope})
	}
	return rewrites
}

// rewrite takes paths that come from a valid URL.
func rewrite(sshHost, sshPath string, to giturl.URL) giturl.Rewrite {
	from, _ := giturl.URL{Scheme: giturl.SSH, Host: sshHost}.WithPath(sshPath)
	return giturl.Rewrite{From: from, To: to}
}

// HTTPSOnAnyScope returns the address that a token for the whole host would be sent to. It is
// the URL itself if there is no other.
func HTTPSOnAnyScope(u giturl.URL) giturl.URL {
	host, _ := giturl.SplitPort(u.Host)
	// A longer prefix comes later.
	for _, r := range slices.Backward(dataCenterRewritesInto(giturl.URL{Scheme: giturl.HTTPS, Host: host})) {
		if twin, ok := r.Apply(u); ok {
			return twin
		}
	}
	if twin, ok := HTTPSOf(u); ok {
		return twin
	}
	return u
}
