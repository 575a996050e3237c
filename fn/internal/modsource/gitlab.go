package modsource

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// gitLabPage reads PROJECT/-/PAGE on any host, and on a GitLab the older form
// without the dash.
func (d *draft) gitLabPage(works bool) (bool, error) {
	n := slices.Index(d.segments, "-")
	page := n + 1
	if n < 0 && !works && d.Repo.Forge() == giturl.GitLab {
		n = slices.IndexFunc(d.segments, func(s string) bool { return s == "tree" || s == "blob" })
		page = n
	}
	if n < pageIndex || page >= len(d.segments) {
		return false, nil
	}
	switch rest := d.segments[page+1:]; d.segments[page] {
	case "tree":
		d.pageShowsDirectory = true
		return d.acceptTree(n, rest)
	case "blob", "raw":
		return d.refuseFile(n, rest)
	case "tags", "releases", "commit":
		return d.acceptRef(n, rest)
	case "commits":
		return d.acceptTree(n, rest)
	}
	return d.refusePage(n)
}
