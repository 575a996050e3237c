package argocd

import (
	"cmp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// addSource adds the Secret for one source of an earlier step's Application. It
// returns the Secrets that the source needs in order to log in.
func (p *planner) addSource(app *application, source api.Source) []*repository {
	p.spendOnSource(source)
	if strings.Contains(source.URL, "{{") {
		templates := p.templatesFor(source.URL)
		if len(templates) == 0 {
			p.out.Problems.Add(app.problem(problem.NoSecret, "has a templated repoURL, which gets no Secret",
				"if it is private, add an entry of argocd.credentialTemplates that it starts with"))
		}
		return templates
	}
	a, err := parseAddress(source.URL, source.Type)
	if err != nil {
		subject := "gets no Secret, as its repoURL " + giturl.Quote(source.URL)
		p.out.Problems.Add(problem.FromError(problem.NoSecret, app.place().Path(""), subject, err))
		return nil
	}
	secrets := p.addSecretsFor(a, app)
	r := serving(secrets, source.Project)
	if r == nil {
		r = secrets[0]
		p.out.Problems.Add(noteOnProject(app, source, r))
	}
	switch {
	case r.public:
		return nil
	case r.credential == nil && r.blocked == nil:
		p.out.Problems.Add(p.noteOnMiss(app, source, a))
		return nil
	}
	p.out.Problems.Add(noteOnRedirect(app, a), p.noteOnCluster(app), p.noteOnNamespace(app))
	return []*repository{r}
}

// addSecretsFor returns the Secrets for a URL that an Application has. What the
// input lists stands, above all its project.
func (p *planner) addSecretsFor(a address, app *application) []*repository {
	if secrets := p.readable[NormalizeURL(a.spelled)]; len(secrets) > 0 {
		return secrets
	}
	// To Argo CD a final slash makes another repository.
	models := p.readable[NormalizeURL(a.asRepository().spelled)]
	if len(models) == 0 {
		model := &repository{address: a, project: p.in.Project}
		if a.kind == v1alpha1.TypeHelm {
			model.name = helmName(a)
		}
		model.inherit(p.templates)
		model.unknownSettings = cmp.Or(model.unknownSettings, p.mayYetBeListed(model))
		models = []*repository{model}
	}
	secrets := make([]*repository, len(models))
	for i, m := range models {
		secrets[i] = p.addSecret(&repository{
			at: app.place(), address: a.withGitSuffix(), foundIn: app,
			name: m.name, project: m.project, options: m.options, public: m.public, only: m.only, tenantURL: m.tenantURL,
			blocked: cmp.Or(m.unknownSettings, p.unknown, p.in.Applications.Unknown),
		})
	}
	return secrets
}
