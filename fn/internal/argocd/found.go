package argocd

import (
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// serveSource composes the Secret for one source of an earlier step's Application.
func (p *planner) serveSource(app application, entry *compose.Entry, source Source) {
	typed, project := source.URL, source.Project
	if strings.Contains(typed, "{{") {
		if len(p.in.CredentialTemplates) == 0 {
			p.run.Note(entry.Path("") + " has a templated repoURL, which gets no Secret; if it is private, add argocd.credentialTemplates")
		}
		return
	}
	a, err := parseAddress(typed, source.Type)
	if err != nil {
		p.run.Note(entry.Path("") + " gets no Secret, as its repoURL " + giturl.Quote(typed) + " " + err.Error())
		return
	}
	// A Secret made now could undo what the missing entry says of this URL.
	if p.incomplete {
		return
	}
	secrets := p.secretsFor(a, entry)
	switch r := serving(secrets, project); {
	case r == nil && secrets[0].credential != nil:
		p.run.Note(entry.Path("") + " is in project " + strconv.Quote(project) + ", but the Secret for its repository serves only " + strconv.Quote(secrets[0].project))
		p.holdIfAwaited(app, secrets[0])
	case r == nil || r.public:
	case r.credential == nil:
		if near := p.creds.NearMiss(a.url); near != "" {
			p.run.Note(entry.Path("") + ": " + giturl.Quote(typed) + " " + near)
		}
	default:
		p.holdIfAwaited(app, r)
		p.noteTraps(app, entry, a)
	}
}

func (p *planner) holdIfAwaited(app application, r *repository) {
	if r.awaited && !r.credential.MadeBy(app.key) {
		p.run.Withhold(app.key)
	}
}

func (p *planner) noteTraps(app application, entry *compose.Entry, a address) {
	if a.url.Directory && a.kind == v1alpha1.TypeGit && forge.Of(a.url.Host).RedirectsToSuffix {
		p.run.Note(entry.Path("") + " has a repoURL that GitLab redirects, which Argo CD does not follow; end it in .git and not in a slash")
	}
	if config := objectConfig(app.body); config != "" && config != p.route.configName() {
		p.run.Note("argocd: Applications go through the provider-kubernetes config " + strconv.Quote(config) +
			", and their Secrets do not; if that is another cluster, set argocd.via")
	}
}

// secretsFor returns the Secrets for a URL that an Application has. What the
// input lists stands, above all its project.
func (p *planner) secretsFor(a address, entry *compose.Entry) []*repository {
	if secrets := p.readable[NormalizeURL(a.spelled)]; len(secrets) > 0 {
		return secrets
	}
	// To Argo CD a final slash makes another repository.
	models := p.readable[NormalizeURL(a.asRepository().spelled)]
	if len(models) == 0 {
		models = []*repository{p.modelFor(a)}
	}
	secrets := make([]*repository, len(models))
	for i, m := range models {
		own := *entry
		secrets[i] = p.plan(&repository{
			entry: &own, address: a.withGitSuffix(), found: true,
			name: m.name, project: m.project, options: m.options, public: m.public, tenantURL: m.tenantURL, only: m.only,
		})
	}
	return secrets
}

// modelFor returns the settings for a URL that is not listed. A Secret with a
// login inherits nothing, so they include those of the template above it.
func (p *planner) modelFor(a address) *repository {
	model, longest := &repository{project: p.project}, 0
	if a.kind == v1alpha1.TypeHelm {
		model.name = helmName(a)
	}
	for _, t := range p.templates {
		if t.address.kind == a.kind && t.address.url.Covers(a.url) && len(t.address.spelled) > longest {
			model.options, model.only, longest = t.options, t.only, len(t.address.spelled)
		}
	}
	return model
}
