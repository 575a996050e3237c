package forge

import (
	"errors"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

const (
	azureHost    = "dev.azure.com"
	azureSSHHost = "ssh.dev.azure.com"
	// azureMarker comes before a repository's name, also on a server of one's own.
	azureMarker = "_git"
)

var azureDevOps = &Forge{
	readPage:         readAzurePage,
	refusesSuffix:    isAzureRepository,
	takesAnyUsername: isAzureRepository,
	sshHosts:         []string{azureSSHHost, "vs-ssh.visualstudio.com"},
	httpsOf:          azureHTTPSOf,
	rewritesInto:     azureRewritesInto,
}

func isAzureRepository(u giturl.URL) bool { return strings.Contains("/"+u.Path, "/"+azureMarker+"/") }

// readAzurePage reads PROJECT/_git/NAME?path=&version=.
func readAzurePage(a Address) Page {
	marker := slices.Index(a.Segments, azureMarker)
	n := marker + 2
	switch {
	case marker < 0 || n > len(a.Segments):
		return Page{}
	case a.at(n, "commit"):
		return Page{Shows: Ref, Repository: a.Segments[:n], Path: a.Segments[n+1:], Used: []string{"refName"}}
	case n < len(a.Segments):
		return a.page(Other, n, nil)
	}
	dir, version := a.Parameter("path"), a.Parameter("version")
	page := a.page(Directory, n, []string{strings.ReplaceAll(dir, "+", " ")})
	if page.Used = []string{"path", "version"}; dir == "" && version == "" {
		page.Shows = CloneAddress
	}
	// GB is a branch, GT a tag and GC a commit.
	const kindLength = 2
	page.Ref = version[min(kindLength, len(version)):]
	if version != "" && (page.Ref == "" || !slices.Contains([]string{"GB", "GT", "GC"}, version[:kindLength])) {
		page.Err = errors.New("has a version that names no branch, tag or commit; write ?ref=REF")
	}
	return page
}

// azureHTTPSOf reads v3/ORGANIZATION/PROJECT/REPOSITORY.
func azureHTTPSOf(u giturl.URL) (giturl.URL, bool) {
	const segments = 4
	parts := strings.Split(u.Path, "/")
	if len(parts) != segments || parts[0] != "v3" {
		return giturl.URL{}, false
	}
	u.Host = azureHost
	https, err := u.WithPath(parts[1] + "/" + parts[2] + "/" + azureMarker + "/" + parts[3])
	return https, err == nil
}

// azureRewritesInto needs a scope that names the project, as _git follows it.
func azureRewritesInto(scope giturl.URL) []giturl.Rewrite {
	project, repository, _ := strings.Cut(scope.Path, "/"+azureMarker)
	if scope.Host != azureHost || strings.Count(project, "/") != 1 {
		return nil
	}
	repository = "/" + strings.TrimPrefix(repository, "/")
	to, _ := scope.WithPath(project + "/" + azureMarker + repository)
	return []giturl.Rewrite{rewrite(azureSSHHost, "v3/"+project+repository, to)}
}
