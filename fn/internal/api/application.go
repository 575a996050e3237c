package api

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The kinds of Argo CD that read repositories.
const (
	KindApplication    = "Application"
	KindApplicationSet = "ApplicationSet"
)

const argoGroup = "argoproj.io"

// SecretTypeLabel is how Argo CD finds its Secrets.
const SecretTypeLabel = "argocd.argoproj.io/secret-type"

// The values of SecretTypeLabel.
const (
	TypeRepository      = "repository"
	TypeWriteRepository = "repository-write"
	TypeTemplate        = "repo-creds"
	TypeWriteTemplate   = "repo-write-creds"
)

// An Application is an Application or ApplicationSet, perhaps inside a wrapper.
type Application struct {
	// Outer is the composed resource, and Manifest what Argo CD sees.
	Outer, Manifest Resource

	// specPath leads from Outer to the Application's spec, or its template's.
	specPath []string
}

// AsApplication reports whether the resource is, or wraps, an Application or ApplicationSet.
func (r Resource) AsApplication() (Application, bool) {
	a := Application{Outer: r, Manifest: r.Unwrapped()}
	if groupOf(a.Manifest.APIVersion()) != argoGroup {
		return Application{}, false
	}
	switch a.Manifest.Kind() {
	case KindApplication:
		a.specPath = append(r.manifestPath(), "spec")
	case KindApplicationSet:
		a.specPath = append(r.manifestPath(), "spec", "template", "spec")
	default:
		return Application{}, false
	}
	return a, true
}

func (a Application) spec() wire.Value { return a.Outer.body.Get(a.specPath...) }

// Label returns a label of the Application, or else of its wrapper.
func (a Application) Label(name string) (string, bool) {
	if value, ok := a.Manifest.Label(name); ok {
		return value, true
	}
	return a.Outer.Label(name)
}

// HasFinalizers reports whether deletion waits for Argo CD. A wrapper's status has
// those that Argo CD had added when the provider last looked.
func (a Application) HasFinalizers() bool {
	own := a.Manifest.body.Get("metadata", "finalizers")
	atProvider := a.Outer.body.Get("status", "atProvider", "manifest", "metadata", "finalizers")
	return len(own.Items()) > 0 || len(atProvider.Items()) > 0
}

// A Source is a repository that an Application or ApplicationSet reads.
type Source struct {
	URL, Project string
	// Type is helm for a chart repository, and otherwise empty.
	Type string
}

// Sources returns the repositories that the Application reads.
func (a Application) Sources() []Source {
	var sources []Source
	spec := a.spec()
	for _, v := range append(sourcesOf(spec), generatorSources(a.Manifest.body.Get("spec"), 0)...) {
		s := Source{URL: v.Text("repoURL"), Project: spec.Text("project")}
		if v.Text("chart") != "" && !strings.HasPrefix(s.URL, "oci://") {
			s.Type = v1alpha1.TypeHelm
		}
		if s.URL != "" {
			sources = append(sources, s)
		}
	}
	return sources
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
			sources = append(sources, sourcesOf(settings.Get("template", "spec"))...)
			if depth < maxDepth {
				sources = append(sources, generatorSources(settings, depth+1)...)
			}
		}
	}
	return sources
}
