package giturl

import "strings"

// A Forge is a kind of git host.
type Forge int

// The forges that can be told from a host name.
const (
	UnknownForge Forge = iota
	GitHub
	GitLab
	Bitbucket
	Gitea
)

// Forge guesses the kind of host from its name.
func (u URL) Forge() Forge {
	for label := range strings.SplitSeq(u.Host, ".") {
		switch {
		case strings.Contains(label, "gitlab"):
			return GitLab
		case strings.Contains(label, "github"):
			return GitHub
		case strings.Contains(label, "bitbucket"):
			return Bitbucket
		case strings.Contains(label, "gitea"), label == "forgejo", label == "codeberg":
			return Gitea
		}
	}
	return UnknownForge
}

// The hosts on which a repository's path is known to start with owner/name.
const (
	GitHubHost    = "github.com"
	GitLabHost    = "gitlab.com"
	BitbucketHost = "bitbucket.org"
)

// IsPublicForge reports whether host is one of those.
func IsPublicForge(host string) bool {
	return host == GitHubHost || host == GitLabHost || host == BitbucketHost
}

// HTTPSTwin returns the HTTPS spelling of an SSH URL. Another port than 22
// says nothing about where HTTPS is served, so such a URL has none.
func (u URL) HTTPSTwin() (URL, bool) {
	if _, port := SplitPort(u.Host); u.Scheme != SSH || port != "" {
		return URL{}, false
	}
	u.Scheme, u.User = HTTPS, ""
	if u.Host != "ssh.dev.azure.com" && u.Host != "vs-ssh.visualstudio.com" {
		return u, true
	}
	const azureSegments = 4 // v3/organization/project/repository
	parts := strings.Split(u.Path, "/")
	if len(parts) != azureSegments || parts[0] != "v3" {
		return URL{}, false
	}
	u.Host = "dev.azure.com"
	twin, err := u.WithPath(parts[1] + "/" + parts[2] + "/_git/" + parts[3])
	return twin, err == nil
}
