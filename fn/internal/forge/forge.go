// Package forge has all that is known of each kind of git host: how to
// recognize it, its pages and archives, the usernames of its tokens, and how
// its SSH addresses map to HTTPS. Each forge is one file.
package forge

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// all lists the forges in the order in which they read a page. Those whose
// pages have the most distinctive addresses come first.
var all = []*Forge{azureDevOps, codeCommit, gitLab, bitbucket, gitea, gitHub, ecr, googleRegistry, dockerHub}

// A Forge is a kind of git host. It sets only the fields that apply to it, and
// the zero Forge is an unknown one.
type Forge struct {
	// NestsGroups is true if a repository's path can be longer than owner/name.
	NestsGroups bool
	// RedirectsToSuffix is true if an address without .git is answered with a redirect.
	RedirectsToSuffix bool
	// HostsOnlyGit is true if every address on its hosts is a repository.
	HostsOnlyGit bool
	// ShorthandHasDirectory is true if Terraform reads host/owner/name/more as a directory.
	ShorthandHasDirectory bool
	// HostsRegistry is true if Terraform takes its public host for a module registry.
	HostsRegistry bool

	// publicHost is the forge's own service.
	publicHost string
	// recognize reports whether one label of a host's name shows this forge.
	recognize func(label, host string) bool
	// readPage reads an address from a browser. The host may be any forge's.
	readPage func(Address) Page
	// isSourceArchive reports whether this forge would make the archive from a commit.
	isSourceArchive func(Archive) bool
	// refusesSuffix reports whether .git would break the repository's address.
	refusesSuffix func(giturl.URL) bool

	// usernames hold on this forge's hosts, and tokenUsernames on any.
	usernames, tokenUsernames []UsernameRule
	// takesAnyUsername reports whether a repository's tokens work under any username.
	takesAnyUsername func(giturl.URL) bool

	// sshHosts are hosts whose paths httpsOf has to translate.
	sshHosts []string
	httpsOf  func(ssh giturl.URL) (giturl.URL, bool)
	// rewritesInto is the other direction, for a scope that may be any forge's.
	rewritesInto func(scope giturl.URL) []giturl.Rewrite
}

var unknown = &Forge{}

// Of guesses the forge from a host's name.
func Of(host string) *Forge {
	for label := range strings.SplitSeq(host, ".") {
		for _, f := range all {
			if f.recognize != nil && f.recognize(label, host) {
				return f
			}
		}
	}
	return unknown
}

// Public returns the forge whose own service this host is, or nil. There, a
// repository's path starts with owner/name.
func Public(host string) *Forge {
	for _, f := range all {
		if f.publicHost == host && host != "" {
			return f
		}
	}
	return nil
}

// OwnerAndName is the number of segments in owner/name.
const OwnerAndName = 2

// TakesSuffix reports whether .git may be added to a repository's address.
func TakesSuffix(repository giturl.URL) bool {
	for _, f := range all {
		if f.refusesSuffix != nil && f.refusesSuffix(repository) {
			return false
		}
	}
	return true
}
