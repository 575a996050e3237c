package terraform

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// Archives and OCI artifacts are downloaded without git, and so without its store.

const (
	netrcFile     = ".netrc"
	netrcVariable = "NETRC"
)

// withDownloadLogin finds the credential for an archive or an OCI artifact. One that is in a scope
// and cannot be served gets a note, as it may be public.
func (p *planner) withDownloadLogin(w *workspace, normalized modsource.Source, isNested bool) source {
	s, u := source{Source: normalized}, normalized.Download
	if u.Host == "" {
		return s
	}
	match := p.creds.Lookup(u, credential.Query{Consumer: w.key, Before: w.live.Resource})
	c := match.Credential
	if c == nil {
		if u.Scheme == giturl.OCI {
			s.problems.Add(p.creds.Miss(w.path(), giturl.Quote(u.String()), u))
		}
		return s
	}
	cause, remedy := w.whyNoDownloadLogin(u, c, isNested)
	if cause == "" && c.SharedConfig == "" && p.in.Declared == nil && p.fetchWhyNotCopyable(w) != nil {
		cause, remedy = w.config().String()+" cannot be copied", "if it is private, declare terraform.providerConfig"
	}
	switch {
	case cause != "":
		s.problems.Add(w.problem(problem.NoLogin,
			giturl.Quote(u.String())+" is in a scope of "+c.String()+", and gets no login, as "+cause, remedy))
	case match.Outcome == credential.Pending:
		s.problems.Add(match.Why)
	case match.Outcome == credential.Ambiguous:
		s.problems.Add(match.Tie(w.path(), giturl.Quote(u.String())))
	case u.Scheme == giturl.OCI:
		s.grant = grant{credential: c, use: forOCI}
	default:
		s.grant = grant{credential: c, use: forArchive}
	}
	return s
}

func (w *workspace) whyNoDownloadLogin(u giturl.URL, c *credential.Credential, isNested bool) (cause, remedy string) {
	const useGit = "if it is private, use the repository's git:: URL"
	isNetrc := func(name string) bool { return name == netrcVariable }
	switch isOCI := u.Scheme == giturl.OCI; {
	case !isNested:
		return "the provider downloads a root archive with none", useGit + ", or call it from an Inline module"
	case isOCI && !w.Provider.IsOpenTofu():
		return "only OpenTofu reads oci://", "use provider-opentofu"
	case !isOCI && (w.Provider.Old || len(w.VariablesThat(isNetrc)) > 0):
		return "the Workspace cannot be given " + netrcVariable, useGit
	case !isOCI && c.SharedConfig != "":
		return "that has no .netrc", useGit
	case c.Material == nil:
		return "", ""
	}
	login, hasToken := c.Material.Token(u)
	switch {
	case !hasToken:
		return "that is " + c.Material.Kind(), "if it is private, give the credential a token"
	case u.IsHTTP() && !fitsNetrc(login.Username.Reveal()+login.Password.Reveal()):
		return "a .netrc file cannot hold its spaces or #", useGit
	}
	return "", ""
}

// withoutSharedHosts takes the login from the archives of a host that has others too, under another
// credential or none. A .netrc would send it to those as well, even over http://.
func (w *workspace) withoutSharedHosts(sources []source) {
	first, isShared := map[string]*credential.Credential{}, map[string]bool{}
	for _, s := range sources {
		if host := s.Download.Host; s.Download.IsHTTP() {
			c, seen := first[host]
			first[host], isShared[host] = s.grant.credential, isShared[host] || seen && c != s.grant.credential
		}
	}
	for i, s := range sources {
		if s.grant.use == forArchive && isShared[s.Download.Host] {
			sources[i].grant = grant{}
			sources[i].problems.Add(w.problem(problem.NoLogin, giturl.Quote(s.Download.String())+
				" gets no login, as that would also go to the module's other archives on its host",
				"if it is private, use the repository's git:: URL, or put them all in the scopes of one credential"))
		}
	}
}

func fitsNetrc(text string) bool {
	return len(strings.Fields(text)) == 1 && strings.TrimSpace(text) == text && !strings.Contains(text, "#")
}
