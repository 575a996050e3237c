package modsource

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// bitbucketPage reads Bitbucket Cloud's pages.
func (d *draft) bitbucketPage() (bool, error) {
	const n = pageIndex
	if d.Repo.Host != giturl.BitbucketHost || len(d.segments) <= n {
		return false, nil
	}
	switch rest := d.segments[n+1:]; d.segments[n] {
	case "src":
		if len(rest) == 0 && d.typed.shorthand {
			return true, d.refuse("could be the repository's page or its directory src", n, "//src, or leave that out")
		}
		// With at=, the path has the commit that the branch was at.
		if at := d.takeQuery("at"); at != "" && len(rest) > 0 && (isCommitID(rest[0]) || rest[0] == at) {
			return d.accept(n, rest[0], rest[1:])
		}
		return d.acceptTree(n, rest)
	case "raw":
		return d.refuseFile(n, rest)
	case "branch":
		return d.acceptRef(n, rest)
	case "commits":
		if len(rest) > 1 && (rest[0] == "tag" || rest[0] == "branch") {
			rest = rest[1:]
		}
		return d.acceptRef(n, rest)
	case "pull-requests":
		return d.refusePage(n)
	}
	return false, nil
}

// dataCenterPage reads Bitbucket Data Center's projects/KEY/repos/NAME/PAGE,
// which clones from scm/key/NAME.git.
func (d *draft) dataCenterPage() (bool, error) {
	start := slices.IndexFunc(d.segments, func(s string) bool { return s == "projects" || s == "users" })
	if giturl.IsPublicForge(d.Repo.Host) || start < 0 || !d.at(start+2, "repos") || len(d.segments) < start+4 {
		return false, nil
	}
	owner, name, page := strings.ToLower(d.segments[start+1]), d.segments[start+3], d.segments[start+4:]
	if d.segments[start] == "users" {
		owner = "~" + owner
	}
	d.segments = slices.Concat(d.segments[:start], []string{"scm", owner, name})
	switch n := len(d.segments); {
	case len(page) == 0:
		return d.accept(n, d.takeQuery("at"), nil)
	case page[0] == "browse":
		return d.accept(n, d.takeQuery("at"), page[1:])
	case page[0] == "commits":
		return d.acceptRef(n, page[1:])
	default:
		return d.refusePage(n)
	}
}
