package modsource

import (
	"errors"
	"regexp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// registryAddress is [host/]namespace/name/provider, as Terraform reads it.
var registryAddress = regexp.MustCompile(
	`^(?:([^/@]*\.[^/@]*)/)?((?:[0-9A-Za-z](?:[0-9A-Za-z_-]{0,62}[0-9A-Za-z])?/){2}[0-9a-z]{1,64})$`,
)

var errRegistry = errors.New(
	`is a registry address, which a Remote Workspace cannot download; ` +
		`use source: Inline with a module block, or write the repository's git:: URL`,
)

// schemeless finishes a source that is not git, and otherwise gives the
// address a scheme.
func schemeless(a *address, o Options) (s Source, done bool, err error) {
	switch {
	case a.authority == "" && a.path != "", o.Block && (a.authority == "." || a.authority == ".."):
		return Source{verbatim: a.text}, true, nil
	case a.authority == "." || a.authority == "..":
		return Source{}, true, errors.New(
			"is a relative path, and the work directory starts empty; use a git:: URL, or source: Inline",
		)
	case strings.Contains(a.authority, "@"):
		return Source{}, false, userForm(a)
	}
	host, port, hasColon := strings.Cut(a.authority, ":")
	if lower := strings.ToLower(host); lower == giturl.HTTPS || lower == giturl.HTTP || lower == giturl.SSH {
		return Source{}, true, errors.New("has a mistyped scheme; start it with " + lower + "://HOST")
	}
	if hasColon && !giturl.IsPort(port) {
		return Source{}, true, errors.New("is scp syntax without a user; write " + forge.SSHUser(host) + "@host:path")
	}
	if s, isRegistry := registry(*a, o); isRegistry {
		if !o.Block {
			return Source{}, true, errRegistry
		}
		return s, true, nil
	}
	if !hasColon && !strings.Contains(host, ".") {
		return Source{}, true, errors.New(
			"names no host; write git::https://HOST/org/repo.git, or ./path for a local module in a module block",
		)
	}
	if isBucket(*a) {
		s, err = unchanged(*a)
		return s, true, err
	}
	a.scheme, a.shorthand = giturl.HTTPS, true
	return Source{}, false, nil
}

// userForm reads user@host:path and user@host/path.
func userForm(a *address) error {
	scp, isSCP := giturl.CutSCP(a.authority + "/" + a.path)
	if isSCP && scp.StartsWithPort() {
		return errors.New("has a port, which scp syntax reads as a directory; " +
			"write git::ssh://git@HOST:PORT/path, or git::ssh://git@HOST/path if the number is a directory")
	}
	if a.scheme = giturl.HTTPS; isSCP || a.authority[:strings.LastIndexByte(a.authority, '@')] == "git" {
		a.scheme = giturl.SSH
	}
	return nil
}

func registry(a address, o Options) (Source, bool) {
	if a.forced || a.query != "" || a.fragment != "" {
		return Source{}, false
	}
	m := registryAddress.FindStringSubmatch(a.authority + "/" + a.path)
	if m == nil {
		return Source{}, false
	}
	if m[1] == "" {
		// The public registry needs no credential.
		return Source{verbatim: a.text}, true
	}
	u, err := giturl.Parse("https://" + m[1] + "/" + m[2])
	// The addresses that take no .git are those that show git by themselves.
	if err != nil || !forge.TakesSuffix(u) {
		return Source{}, false
	}
	// Terraform reserves two forges' hosts. It takes gitlab.com for a
	// registry, where the provider takes it for git.
	if public := forge.Public(strings.TrimPrefix(u.Host, "www.")); public != nil && (!public.HostsRegistry || !o.Block) {
		return Source{}, false
	}
	if !o.Block && isBucket(a) {
		return Source{}, false
	}
	return Source{Kind: Registry, Repo: u, verbatim: a.text}, true
}

func isBucket(a address) bool {
	if a.forced || forge.Of(strings.ToLower(a.authority)).HostsOnlyGit {
		return false
	}
	return isDetectedAsBucket(a.text)
}
