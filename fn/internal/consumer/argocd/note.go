package argocd

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// These notes are on what would otherwise look fine here, and fail in Argo CD.

func noteOnProject(app *application, source api.Source, r *repository) *problem.Problem {
	if r.credential == nil {
		return nil
	}
	return app.problem(problem.NoSecret, "is in project "+strconv.Quote(source.Project)+
		", but the Secret for its repository serves only "+strconv.Quote(r.project), "")
}

func noteOnRedirect(app *application, a address) *problem.Problem {
	if !a.url.Directory || a.kind != v1alpha1.TypeGit || !forge.Of(a.url.Host).RedirectsToSuffix {
		return nil
	}
	return app.problem(problem.RedirectedURL, "has a repoURL that GitLab redirects, which Argo CD does not follow",
		"end it in .git and not in a slash")
}

func (p *planner) noteOnCluster(app *application) *problem.Problem {
	config := app.Outer.WrapperConfig()
	if config == "" || config == p.route.Config() {
		return nil
	}
	return problem.New(problem.OtherCluster, section,
		"Applications go through the provider-kubernetes config "+strconv.Quote(config)+", and their Secrets do not",
		"if that is another cluster, set argocd.via: {providerKubernetes: {}}")
}

func (p *planner) noteOnNamespace(app *application) *problem.Problem {
	namespace := app.Namespace()
	if namespace == "" || namespace == p.in.Namespace {
		return nil
	}
	return problem.New(problem.OtherNamespace, section,
		"Applications are in "+strconv.Quote(namespace)+", and their Secrets go to "+strconv.Quote(p.in.Namespace),
		"if Argo CD runs in the first, set argocd.namespace")
}

// noteOnMiss is for a source that gets no credential.
func (p *planner) noteOnMiss(app *application, source api.Source, a address) *problem.Problem {
	folder, chart := path.Split(source.Chart)
	whole, err := parseAddress(source.URL+"/"+strings.TrimSuffix(folder, "/"), source.Type)
	if folder != "" && err == nil && p.creds.Covers(whole.url) {
		return app.problem(problem.OutOfScope,
			"gets no Secret, as one for "+giturl.Quote(source.URL)+" would serve more than the scope of its chart",
			"write repoURL: "+whole.spelled+" and chart: "+chart)
	}
	return p.creds.Miss(app.place().Path(""), giturl.Quote(source.URL), a.url)
}

// noteOnUser is for a URL with a user, as whom Argo CD fetches whatever the Secret says.
func noteOnUser(r *repository) *problem.Problem {
	u := r.address.url
	if u.User == "" || !r.isGitOverHTTP() || r.credential == nil || forge.TakesAnyUsername(u) {
		return nil
	}
	if m := r.credential.Material; m != nil {
		if login, ok := m.Login(u); !ok || login.Username.Reveal() == strings.ReplaceAll(u.User, "%40", "@") {
			return nil
		}
	}
	return problem.New(problem.UserInURL, r.at.Path(""),
		r.subject()+" has a user, as whom Argo CD fetches, and the token of "+r.credential.String()+" may not be that user's",
		"remove the user and its @ from the URL")
}

// templatesFor returns the templates that a URL with {{ }} in it could come to match.
func (p *planner) templatesFor(url string) []*repository {
	return slices.DeleteFunc(slices.Clone(p.templates), func(t *repository) bool { return !t.mayMatchTemplated(url) })
}

func (r *repository) mayMatchTemplated(url string) bool {
	start, _, _ := strings.Cut(url, "{{")
	start, prefix := strings.ToLower(strings.TrimSpace(start)), strings.ToLower(r.address.spelled)
	return strings.HasPrefix(start, prefix) || strings.HasPrefix(prefix, start)
}

// notesOnChartTemplates is for chart dependencies, which usually name a template's bare prefix. A
// Secret for that is not added unasked: Argo CD also gives an OCI one to any URL that its own starts with.
func (p *planner) notesOnChartTemplates() problem.List {
	var notes problem.List
	for _, t := range p.templates {
		bare := strings.TrimSuffix(t.address.spelled, "/")
		if t.address.kind == v1alpha1.TypeGit ||
			len(p.readable[NormalizeURL(bare)])+len(p.readable[NormalizeURL(bare+"/")]) > 0 {
			continue
		}
		toList := t.address.url.String()
		if t.address.url.Scheme == giturl.OCI {
			// Without the slash, that would serve acme-evil too.
			toList += "/"
		}
		notes.Add(problem.New(problem.BarePrefix, t.at.Path(""),
			"serves no chart dependency on exactly "+giturl.Quote(t.address.url.String()),
			"if there is one, add {url: "+giturl.Quote(toList)+", type: "+t.address.kind+"} to repositories"))
	}
	return notes
}
