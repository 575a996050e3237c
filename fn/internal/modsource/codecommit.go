package modsource

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

const awsConsole = "console.aws.amazon.com"

func isCodeCommit(u giturl.URL) bool {
	return strings.HasPrefix(u.Host, "git-codecommit") && strings.Contains(u.Host, ".amazonaws.com")
}

// codeCommitPage reads the console's
// codesuite/codecommit/repositories/NAME/browse/REF/--/DIRECTORY.
func (d *draft) codeCommitPage() (bool, error) {
	subdomain, isConsole := strings.CutSuffix("."+d.Repo.Host, "."+awsConsole)
	const nameIndex = 3
	if !isConsole || !d.at(0, "codesuite", "codecommit", "repositories") || len(d.segments) <= nameIndex {
		return false, nil
	}
	region := cmp.Or(d.takeQuery("region"), subdomain[strings.LastIndexByte(subdomain, '.')+1:])
	if !isWord(strings.ReplaceAll(region, "-", "")) {
		return true, errors.New("names no region; write git::https://git-codecommit.REGION.amazonaws.com/v1/repos/NAME")
	}
	page := d.segments[nameIndex+1:]
	d.Repo.Host = "git-codecommit." + strings.ToLower(region) + ".amazonaws.com"
	d.segments = []string{"v1", "repos", d.segments[nameIndex]}
	n := len(d.segments)
	switch {
	case len(page) == 0:
		return d.accept(n, "", nil)
	case page[0] == "commit":
		return d.acceptRef(n, page[1:])
	case page[0] != "browse":
		return d.refusePage(n)
	}
	ref, dir := page[1:], []string(nil)
	if i := slices.Index(ref, "--"); i >= 0 {
		ref, dir = ref[:i], ref[i+1:]
	}
	return d.accept(n, strings.Join(ref, "/"), dir)
}
