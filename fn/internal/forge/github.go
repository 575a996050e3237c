package forge

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

var gitHub = &Forge{
	ShorthandHasDirectory: true,
	publicHost:            "github.com",
	recognize:             func(label, _ string) bool { return strings.Contains(label, "github") },
	readPage:              readGitHubPage,
	isSourceArchive:       isGitHubArchive,
	takesAnyUsername:      func(u giturl.URL) bool { return u.Host == "github.com" },
}

// GitHubAPI returns the address of a GitHub Enterprise host's API, or "" for a public service.
func GitHubAPI(u giturl.URL) string {
	switch {
	case strings.TrimPrefix(u.Host, "www.") == "github.com", Public(u.Host) != nil:
		return ""
	case strings.HasSuffix(u.Host, ".ghe.com"):
		return "https://api." + u.Host
	}
	return u.Origin() + "/api/v3"
}

// GitHubRepositories returns the names of the repositories that scopes cover, which is none if
// some scope covers all of an owner's. It also reports whether one installation can serve them.
func GitHubRepositories(scopes []giturl.URL) (repositories []string, isOneInstallation bool) {
	origins, owners, coversAll := map[string]bool{}, map[string]bool{}, false
	for _, scope := range scopes {
		owner, rest, _ := strings.Cut(scope.Path, "/")
		name, _, _ := strings.Cut(rest, "/")
		origins[scope.Origin()], coversAll = true, coversAll || name == ""
		if owner != "" {
			owners[strings.ToLower(owner)] = true
		}
		repositories = append(repositories, strings.TrimSuffix(name, ".git"))
	}
	if coversAll {
		repositories = nil
	}
	slices.Sort(repositories)
	return slices.Compact(repositories), len(origins) == 1 && len(owners) <= 1
}

func readGitHubPage(a Address) Page {
	const n = OwnerAndName
	switch s := a.Segments; {
	case a.Downloads || len(s) <= n+1:
		return Page{}
	case s[n] == "tree":
		return Page{Shows: Tree, Repository: s[:n], Path: s[n+1:], NeverAFile: true}
	case s[n] == "blob":
		return a.page(File, n, s[n+1:])
	case a.forge.NestsGroups:
		// There, a project can have any of the names below.
		return Page{}
	case a.at(n, "releases", "tag"):
		return a.page(Ref, n, s[n+2:])
	case s[n] == "commit" && len(s) == n+2 && IsCommitID(s[n+1]):
		return a.page(Ref, n, s[n+1:])
	case (s[n] == "pull" || s[n] == "pulls") && isNumber(s[n+1]):
		return a.page(Other, n, nil)
	}
	return Page{}
}

func isGitHubArchive(a Archive) bool {
	switch {
	case strings.Contains(a.Path, "/archive/refs/"), a.Host == "codeload.github.com":
		return true
	case a.Host == "api.github.com":
		return strings.Contains(a.Path, "/tarball") || strings.Contains(a.Path, "/zipball")
	case a.folder() != "archive", a.Host == bitbucketCloud:
		return false
	case strings.HasSuffix(a.Host, ".githubusercontent.com"), strings.HasSuffix(a.Host, ".github.io"):
		return false
	}
	// A file server can have a folder named archive too.
	return a.forge != unknown || strings.HasPrefix(a.Host, "git.") || strings.HasPrefix(a.Host, "ghe.") ||
		a.ServesGit(strings.Join(a.segments[:OwnerAndName], "/"))
}
