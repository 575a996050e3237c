package forge

import (
	"slices"
	"strings"
)

var gitLab = &Forge{
	NestsGroups:       true,
	RedirectsToSuffix: true,
	HostsRegistry:     true,
	publicHost:        "gitlab.com",
	recognize:         func(label, _ string) bool { return strings.Contains(label, "gitlab") },
	readPage:          readGitLabPage,
	isSourceArchive:   isGitLabArchive,
	usernames:         []UsernameRule{{Name: "oauth2"}},
	tokenUsernames:    []UsernameRule{{Prefix: "glcbt-", Name: "gitlab-ci-token"}, {Prefix: "gldt-"}},
}

// readGitLabPage reads PROJECT/-/PAGE on any host, and on a GitLab the older
// form without the dash.
func readGitLabPage(a Address) Page {
	n := slices.Index(a.Segments, "-")
	name := n + 1
	if n < 0 && !a.Downloads && a.forge.NestsGroups {
		n = slices.IndexFunc(a.Segments, func(s string) bool { return s == "tree" || s == "blob" })
		name = n
	}
	if n < OwnerAndName || name >= len(a.Segments) {
		return Page{}
	}
	page := a.page(Other, n, a.Segments[name+1:])
	switch a.Segments[name] {
	case "tree":
		page.Shows, page.NeverAFile = Tree, true
	case "commits":
		page.Shows = Tree
	case "blob", "raw":
		page.Shows = File
	case "tags", "releases", "commit":
		page.Shows = Ref
	}
	return page
}

func isGitLabArchive(a Archive) bool {
	fromAPI := a.forge.NestsGroups || strings.Contains(a.Path, "api/v4/projects/")
	return strings.Contains(a.Path, "/-/archive/") || strings.Contains(a.Path, "/repository/archive") && fromAPI
}
