package modsource

import "github.com/function-git-access/function-git-access/fn/internal/giturl"

// gitHubPage reads GitHub's pages. Gitea shares the last three.
func (d *draft) gitHubPage() (bool, error) {
	const n = pageIndex
	// A GitLab project can have any of these names but tree and blob.
	anyName := d.Repo.Forge() == giturl.GitLab
	switch s := d.segments; {
	case d.at(n, "tree") && len(s) > n+1:
		d.pageShowsDirectory = true
		return d.acceptTree(n, s[n+1:])
	case d.at(n, "blob") && len(s) > n+1:
		return d.refuseFile(n, s[n+1:])
	case anyName:
		return false, nil
	case d.at(n, "releases", "tag"):
		return d.acceptRef(n, s[n+2:])
	case d.at(n, "commit") && len(s) == n+2 && isCommitID(s[n+1]):
		return d.acceptRef(n, s[n+1:])
	case (d.at(n, "pull") || d.at(n, "pulls")) && len(s) > n+1 && isNumber(s[n+1]):
		return d.refusePage(n)
	}
	return false, nil
}
