package modsource

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// giteaPage reads Gitea's and Forgejo's REPOSITORY/src/KIND/REF/DIRECTORY. The
// server may be under a path of its own.
func (d *draft) giteaPage() (bool, error) {
	if giturl.IsPublicForge(d.Repo.Host) {
		return false, nil
	}
	for n := pageIndex; n+2 < len(d.segments); n++ {
		if !slices.Contains([]string{"branch", "tag", "commit"}, d.segments[n+1]) {
			continue
		}
		switch d.segments[n] {
		case "src", "commits":
			return d.acceptTree(n, d.segments[n+2:])
		case "raw":
			return d.refuseFile(n, d.segments[n+2:])
		}
	}
	return false, nil
}
