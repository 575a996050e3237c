package argocd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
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

// specPathOf returns the path to an Application's spec, or to that of an
// ApplicationSet's template. It is nil for any other manifest.
func specPathOf(manifest wire.Value) []string {
	switch kind := manifest.Text("kind"); {
	case kind == "Application" && compose.Group(manifest) == argoGroup:
		return []string{"spec"}
	case kind == "ApplicationSet" && compose.Group(manifest) == argoGroup:
		return []string{"spec", "template", "spec"}
	}
	return nil
}

// A Source is a repository that an Application or ApplicationSet reads.
type Source struct {
	URL, Project string
	// Type is helm for a chart repository, and otherwise empty.
	Type string
}

// Sources returns the repositories that a manifest reads, if it is an
// Application or ApplicationSet.
func Sources(manifest wire.Value) []Source {
	path := specPathOf(manifest)
	if path == nil {
		return nil
	}
	var sources []Source
	spec := manifest.Get(path...)
	for _, v := range append(sourcesOf(spec), generatorSources(manifest.Get("spec"), 0)...) {
		s := Source{URL: v.Text("repoURL"), Project: spec.Text("project")}
		if v.Text("chart") != "" && !strings.HasPrefix(s.URL, ociScheme) {
			s.Type = v1alpha1.TypeHelm
		}
		if s.URL != "" {
			sources = append(sources, s)
		}
	}
	return sources
}

func findApplications(state wire.State) []application {
	var found []application
	for key, resource := range state.Resources {
		manifest, path := Manifest(resource.Body)
		if specPath := specPathOf(manifest); specPath != nil {
			found = append(found, application{key: key, body: resource.Body, manifest: manifest, specPath: append(path, specPath...)})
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

func (p *planner) serveApplications(selector *compose.Selector) {
	for _, app := range findApplications(p.run.Request.Desired) {
		labels := app.labels()
		if !selector.Matches(labels, app.key) {
			continue
		}
		spec := app.body.Get(app.specPath...)
		entry := p.run.At("argocd: " + app.manifest.Text("kind") + " " + strconv.Quote(app.key))
		for _, source := range Sources(app.manifest) {
			p.serveSource(app, entry, source)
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
