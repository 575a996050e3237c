package argocd

import (
	"errors"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const ociScheme = "oci://"

// An address is a repository as Argo CD wants it written.
type address struct {
	// url is what scopes are matched against.
	url giturl.URL
	// spelled is the Secret's url.
	spelled string
	kind    string
}

// helmOCI reports whether Argo CD needs enableOCI.
func (a address) helmOCI() bool { return a.kind == v1alpha1.TypeHelm && a.url.Scheme == giturl.OCI }

// parseAddress reads a URL of a type, which may be empty. An error is a
// predicate of the URL.
func parseAddress(typed, kind string) (address, error) {
	a := address{spelled: strings.TrimSpace(typed), kind: kind}
	var err error
	a.url, err = giturl.Parse(a.spelled)
	if errors.Is(err, giturl.ErrNoScheme) && (kind == v1alpha1.TypeHelm || kind == v1alpha1.TypeOCI) {
		a.spelled = ociScheme + a.spelled
		a.url, err = giturl.Parse(a.spelled)
	}
	if err != nil {
		return address{}, err
	}
	isOCI := a.url.Scheme == giturl.OCI
	switch {
	case a.kind == "" && isOCI:
		a.kind = v1alpha1.TypeOCI
	case a.kind == "":
		a.kind = v1alpha1.TypeGit
	case a.helmOCI():
		a.spelled = a.spelled[len(ociScheme):]
	case isOCI != (a.kind == v1alpha1.TypeOCI), a.kind == v1alpha1.TypeHelm && !a.url.IsHTTP():
		return address{}, errors.New(
			"does not suit type " + a.kind + "; git takes https:// or SSH, helm takes https:// or oci://, and oci takes oci://",
		)
	}
	if a.url.Scheme == giturl.SSH && a.url.User == "" {
		return address{}, errors.New("names no SSH user, which Argo CD takes only from the URL; write ssh://" +
			forge.SSHUser(a.url.Host) + "@HOST/PATH")
	}
	return a, nil
}

// withGitSuffix adds the .git without which GitLab redirects. Argo CD dials
// the Secret's spelling, and does not follow. Other forges may not take it.
func (a address) withGitSuffix() address {
	if a.kind == v1alpha1.TypeGit && a.url.IsHTTP() && forge.Of(a.url.Host).RedirectsToSuffix && a.url.Path != "" &&
		!strings.HasSuffix(a.spelled, "/") && !strings.HasSuffix(a.spelled, ".git") {
		a.spelled += ".git"
	}
	return a
}

// asRepository is the spelling for a URL that the input lists.
func (a address) asRepository() address {
	if a.kind == v1alpha1.TypeGit {
		a.spelled = strings.TrimRight(a.spelled, "/")
	}
	return a.withGitSuffix()
}

// checkIsRepository catches a group's address, and one from a browser.
func (a address) checkIsRepository() error {
	slashes := strings.Count(a.url.Path, "/")
	switch public := forge.Public(a.url.Host) != nil; {
	case a.kind != v1alpha1.TypeGit:
	case public && slashes == 0:
		return errors.New("names no repository; write one, or put a prefix under credentialTemplates")
	case strings.Contains(a.url.Path, "/-/") || public && !forge.Of(a.url.Host).NestsGroups && slashes > 1:
		return errors.New("is a page or a directory; write the repository's clone URL")
	}
	return nil
}

// asPrefix ends a template at a segment boundary. Argo CD compares plain
// strings, so that https://h/org would also serve https://h/org-evil.
func (a address) asPrefix() (address, error) {
	if strings.HasSuffix(a.url.Path, ".git") {
		return address{}, errors.New("names one repository, which a template cannot match safely; list it under repositories")
	}
	if !strings.HasSuffix(a.spelled, ":") || a.url.Path != "" {
		a.spelled = strings.TrimRight(a.spelled, "/") + "/"
	}
	return a, nil
}

// NormalizeURL returns what Argo CD compares in place of a valid URL.
func NormalizeURL(url string) string {
	url = strings.ToLower(strings.TrimSpace(url))
	if scp, ok := giturl.CutSCP(url); ok {
		url = scp.Authority + "/" + scp.Path
	}
	return strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(url, ".git"), "ssh://"), " ", "%20")
}
