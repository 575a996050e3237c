package argocd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const argoGroup = "argoproj.io"

// An application is an Application or ApplicationSet of an earlier step.
type application struct {
	key            string
	body, manifest wire.Value
	// specPath leads from the body to the Application's spec, or its template's.
	specPath []string
}

func findApplications(state wire.State) []application {
	var found []application
	for key, resource := range state.Resources {
		manifest, path := Manifest(resource.Body)
		switch manifest.Text("kind") {
		case "Application":
			path = append(path, "spec")
		case "ApplicationSet":
			path = append(path, "spec", "template", "spec")
		default:
			continue
		}
		if compose.Group(manifest) == argoGroup {
			found = append(found, application{key: key, body: resource.Body, manifest: manifest, specPath: path})
		}
	}
	slices.SortFunc(found, func(a, b application) int { return strings.Compare(a.key, b.key) })
	return found
}

// labels returns the Application's labels, and those of an Object around it.
func (a application) labels() wire.Value {
	var inner []wire.Field
	for name, value := range a.manifest.Get("metadata", "labels").Fields() {
		inner = append(inner, wire.F(name, value))
	}
	return a.body.Get("metadata", "labels").Set(inner...)
}

func (p *planner) serveApplications(selector compose.Selector) {
	for _, app := range findApplications(p.run.Request.Desired) {
		labels := app.labels()
		if !selector.Matches(labels, app.key) {
			continue
		}
		spec := app.body.Get(app.specPath...)
		entry := p.run.At("argocd: " + app.manifest.Text("kind") + " " + strconv.Quote(app.key))
		for _, source := range append(sourcesOf(spec), generatorSources(app.manifest.Get("spec"), 0)...) {
			p.serveSource(app, entry, source, spec.Text("project"))
		}
		if ignoring := p.ignore(entry, spec, labels, app.key, app.manifest.Text("metadata", "name")); len(ignoring) > 0 {
			p.run.Edit(app.key, app.body.SetIn(app.specPath, ignoring...))
		}
	}
}

func sourcesOf(spec wire.Value) []wire.Value {
	return append(spec.Get("sources").Items(), spec.Get("source"), spec.Get("sourceHydrator", "drySource"))
}

// generatorSources returns an ApplicationSet's git generators, and the sources
// in generators' own templates.
func generatorSources(parent wire.Value, depth int) []wire.Value {
	// Argo CD nests matrix and merge generators twice at most.
	const maxDepth = 2
	var sources []wire.Value
	for _, generator := range parent.Get("generators").Items() {
		sources = append(sources, generator.Get("git"))
		for _, settings := range generator.Fields() {
			if sources = append(sources, sourcesOf(settings.Get("template", "spec"))...); depth < maxDepth {
				sources = append(sources, generatorSources(settings, depth+1)...)
			}
		}
	}
	return sources
}

func (p *planner) serveSource(app application, entry *compose.Entry, source wire.Value, project string) {
	typed, kind := source.Text("repoURL"), ""
	if typed == "" {
		return
	}
	if source.Text("chart") != "" && !strings.HasPrefix(typed, ociScheme) {
		kind = v1alpha1.TypeHelm
	}
	if strings.Contains(typed, "{{") {
		if len(p.in.CredentialTemplates) == 0 {
			p.run.Note(entry.Path("") + " has a templated repoURL, which gets no Secret; if it is private, add argocd.credentialTemplates")
		}
		return
	}
	a, err := parseAddress(typed, kind)
	if err != nil {
		p.run.Note(entry.Path("") + " gets no Secret, as its repoURL " + giturl.Quote(typed) + " " + err.Error())
		return
	}
	// What the input lists stands, above all its project.
	r, listed := p.readable[NormalizeURL(a.spelled)]
	if !listed {
		own := *entry
		r = &repository{entry: &own, address: a.withGitSuffix(), project: p.project, found: true}
		if a.kind == v1alpha1.TypeHelm {
			r.name = helmName(a)
		}
		p.plan(r)
	}
	switch {
	case r.credential == nil:
	case r.awaited && !r.credential.MadeBy(app.key):
		p.run.Withhold(app.key)
	case r.project != "" && r.project != project && p.planned[secretIdentity{TypeRepository, NormalizeURL(a.spelled), project}] == nil:
		p.run.Note(entry.Path("") + " is in project " + strconv.Quote(project) + ", but the Secret for its repository serves only " + strconv.Quote(r.project))
	case a.url.Directory && a.kind == v1alpha1.TypeGit && a.url.Forge() == giturl.GitLab:
		p.run.Note(entry.Path("") + " has a repoURL that GitLab redirects, which Argo CD does not follow; end it in .git and not in a slash")
	}
}
