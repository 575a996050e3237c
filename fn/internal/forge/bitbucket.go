package forge

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

const bitbucketCloud = "bitbucket.org"

// bitbucket is Bitbucket Cloud and Bitbucket Data Center.
var bitbucket = &Forge{
	publicHost:      bitbucketCloud,
	recognize:       func(label, _ string) bool { return strings.Contains(label, "bitbucket") },
	readPage:        readBitbucketPage,
	isSourceArchive: func(a Archive) bool { return a.Host == bitbucketCloud && a.folder() == "get" },
	usernames:       []UsernameRule{{Prefix: "ATATT", Name: "x-bitbucket-api-token-auth"}, {Name: "x-token-auth"}},
	// An app password goes with its account's name.
	tokenUsernames: []UsernameRule{{Prefix: "ATBB"}},
	rewritesInto:   dataCenterRewritesInto,
}

// dataCenterRewritesInto maps KEY/NAME over SSH to scm/KEY/NAME. A server shows that it is a
// Data Center by that folder, by its name, or by its SSH port.
func dataCenterRewritesInto(scope giturl.URL) []giturl.Rewrite {
	const folder, sshPort = "scm", ":7999"
	host, _ := giturl.SplitPort(scope.Host)
	segments := strings.Split(scope.Path, "/")
	// The server may have one segment of its own before the folder.
	at := slices.Index(segments[:min(len(segments), OwnerAndName)], folder)
	isNamedSo := strings.Contains(host, "bitbucket")
	switch {
	case slices.Contains(publicHosts, host):
		return nil
	case at == 0 || at > 0 && (isNamedSo || segments[0] == "bitbucket"):
		path := strings.Join(segments[at+1:], "/")
		return []giturl.Rewrite{rewrite(host, path, scope), rewrite(host+sshPort, path, scope)}
	case scope.Path != "":
		return nil
	}
	to, _ := scope.WithPath(folder + "/")
	if isNamedSo {
		return []giturl.Rewrite{rewrite(host, "", to), rewrite(host, folder+"/", to), rewrite(host+sshPort, "", to)}
	}
	return []giturl.Rewrite{rewrite(host+sshPort, "", to)}
}

// publicHosts are services that are known to be no Data Center.
var publicHosts = []string{bitbucketCloud, "github.com", "gitlab.com", "codeberg.org", azureHost}

func readBitbucketPage(a Address) Page {
	switch {
	case a.Downloads:
		return Page{}
	case a.Host == bitbucketCloud && len(a.Segments) > OwnerAndName:
		return readCloudPage(a)
	case !a.public:
		return readDataCenterPage(a)
	}
	return Page{}
}

func readCloudPage(a Address) Page {
	const n = OwnerAndName
	switch rest := a.Segments[n+1:]; a.Segments[n] {
	case "src":
		return readCloudSourcePage(a, rest)
	case "raw":
		return a.page(File, n, rest)
	case "branch":
		return a.page(Ref, n, rest)
	case "commits":
		if len(rest) > 1 && (rest[0] == "tag" || rest[0] == "branch") {
			rest = rest[1:]
		}
		return a.page(Ref, n, rest)
	case "pull-requests":
		return a.page(Other, n, nil)
	}
	return Page{}
}

func readCloudSourcePage(a Address, rest []string) Page {
	if len(rest) == 0 && a.Shorthand {
		return a.page(PageOrDirectory, OwnerAndName, []string{"src"})
	}
	page := a.page(Tree, OwnerAndName, rest)
	page.Used = []string{"at"}
	// With at=, the path starts with the commit that the branch was at.
	if at := a.Parameter("at"); at != "" && len(rest) > 0 && (IsCommitID(rest[0]) || rest[0] == at) {
		page.Shows, page.Ref, page.Path = Directory, rest[0], rest[1:]
	}
	return page
}

// readDataCenterPage reads projects/KEY/repos/NAME/PAGE, which clones from
// scm/key/NAME.git.
func readDataCenterPage(a Address) Page {
	start := slices.IndexFunc(a.Segments, func(s string) bool { return s == "projects" || s == "users" })
	if start < 0 || !a.at(start+2, "repos") || len(a.Segments) < start+4 {
		return Page{}
	}
	owner, name, rest := strings.ToLower(a.Segments[start+1]), a.Segments[start+3], a.Segments[start+4:]
	if a.Segments[start] == "users" {
		owner = "~" + owner
	}
	page := Page{Shows: Other, Repository: slices.Concat(a.Segments[:start], []string{"scm", owner, name})}
	switch {
	case len(rest) == 0 || rest[0] == "browse":
		page.Shows, page.Path = Directory, rest[min(1, len(rest)):]
		page.Ref, page.Used = a.Parameter("at"), []string{"at"}
	case rest[0] == "commits":
		page.Shows, page.Path = Ref, rest[1:]
	}
	return page
}
