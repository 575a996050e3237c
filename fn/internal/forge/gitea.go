package forge

import (
	"slices"
	"strings"
)

// gitea is Gitea and Forgejo. Their archives, releases, commits and pull
// requests have the addresses of GitHub's.
var gitea = &Forge{
	recognize: func(label, _ string) bool {
		return strings.Contains(label, "gitea") || label == "forgejo" || label == "codeberg"
	},
	readPage: readGiteaPage,
}

// readGiteaPage reads REPOSITORY/src/KIND/REF/DIRECTORY. The server may be
// under a path of its own.
func readGiteaPage(a Address) Page {
	if a.Downloads || a.public {
		return Page{}
	}
	for n := OwnerAndName; n+2 < len(a.Segments); n++ {
		if !slices.Contains([]string{"branch", "tag", "commit"}, a.Segments[n+1]) {
			continue
		}
		switch a.Segments[n] {
		case "src", "commits":
			return a.page(Tree, n, a.Segments[n+2:])
		case "raw":
			return a.page(File, n, a.Segments[n+2:])
		}
	}
	return Page{}
}
