package forge

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

var codeCommit = &Forge{
	// Its pages are on the console's host.
	HostsOnlyGit: true,
	recognize:    func(_, host string) bool { return isCodeCommit(host) },
	// IAM makes a username for each password.
	usernames:     []UsernameRule{{}},
	readPage:      readCodeCommitPage,
	refusesSuffix: func(u giturl.URL) bool { return isCodeCommit(u.Host) },
}

func isCodeCommit(host string) bool {
	return strings.HasPrefix(host, "git-codecommit") && strings.Contains(host, ".amazonaws.com")
}

var awsRegion = regexp.MustCompile(`^[A-Za-z0-9-]*[A-Za-z0-9][A-Za-z0-9-]*$`)

// readCodeCommitPage reads the console's
// codesuite/codecommit/repositories/NAME/browse/REF/--/DIRECTORY.
func readCodeCommitPage(a Address) Page {
	const nameIndex = 3
	subdomain, isConsole := strings.CutSuffix("."+a.Host, ".console.aws.amazon.com")
	if !isConsole || !a.at(0, "codesuite", "codecommit", "repositories") || len(a.Segments) <= nameIndex {
		return Page{}
	}
	region := cmp.Or(a.Parameter("region"), subdomain[strings.LastIndexByte(subdomain, '.')+1:])
	page := Page{
		Shows: Directory, Host: "git-codecommit." + strings.ToLower(region) + ".amazonaws.com",
		Repository: []string{"v1", "repos", a.Segments[nameIndex]}, Used: []string{"region"},
	}
	switch rest := a.Segments[nameIndex+1:]; {
	case !awsRegion.MatchString(region):
		page.Err = errors.New("names no region; write git::https://git-codecommit.REGION.amazonaws.com/v1/repos/NAME")
	case len(rest) == 0:
	case rest[0] == "commit":
		page.Shows, page.Path = Ref, rest[1:]
	case rest[0] == "browse":
		ref := rest[1:]
		if i := slices.Index(ref, "--"); i >= 0 {
			ref, page.Path = ref[:i], ref[i+1:]
		}
		page.Ref = strings.Join(ref, "/")
	default:
		page.Shows = Other
	}
	return page
}

// SSHUser returns what to write as a host's SSH user.
func SSHUser(host string) string {
	if isCodeCommit(host) {
		return "SSH_KEY_ID"
	}
	return "git"
}
