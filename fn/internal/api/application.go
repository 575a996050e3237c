package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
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

	// rootPath leads from Outer to the spec of the Application or set.
	rootPath []string
	// specPath leads from Outer to the Application's spec, or its template's.
	specPath []string
}

// AsApplication reports whether the resource is, or wraps, an Application or ApplicationSet.
func (r Resource) AsApplication() (Application, bool) {
	a := Application{Outer: r, Manifest: r.Unwrapped()}
	a.rootPath = append(r.manifestPath(), "spec")
	switch group := groupOf(a.Manifest.APIVersion()); {
	case isProviderArgoCD(group):
		a.rootPath = append(a.rootPath, "forProvider")
	case group != argoGroup:
		return Application{}, false
	}
	switch a.Manifest.Kind() {
	case KindApplication:
		a.specPath = a.rootPath
	case KindApplicationSet:
		a.specPath = slices.Concat(a.rootPath, []string{"template", "spec"})
	default:
		return Application{}, false
	}
	return a, true
}

// isProviderArgoCD reports whether a group is provider-argocd's, whose kinds have Argo CD's
// fields under spec.forProvider.
func isProviderArgoCD(group string) bool {
	return strings.HasSuffix(group, ".argocd.crossplane.io") || strings.HasSuffix(group, ".argocd.m.crossplane.io")
}

// Namespace returns the one that Argo CD finds the Application in, if that is stated.
func (a Application) Namespace() string {
	if groupOf(a.Manifest.APIVersion()) != argoGroup {
		return a.root().Text("appNamespace")
	}
	return a.Manifest.ID().Namespace
}

func (a Application) root() wire.Value { return a.Outer.body.Get(a.rootPath...) }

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
	URL, Project, Chart string
	// Type is helm for a chart repository, and otherwise empty.
	Type string
}

// Sources returns the repositories that the Application reads.
func (a Application) Sources() []Source {
	var sources []Source
	spec := a.spec()
	for _, v := range append(sourcesOf(spec), generatorSources(a.root(), 0)...) {
		s := Source{URL: v.Text("repoURL"), Project: spec.Text("project"), Chart: v.Text("chart")}
		if s.Chart != "" && !strings.HasPrefix(s.URL, "oci://") {
			s.Type = v1alpha1.TypeHelm
		}
		if s.URL != "" {
			sources = append(sources, s)
		}
	}
	return sources
}

func sourcesOf(spec wire.Value) []wire.Value {
	hydrator := spec.Get("sourceHydrator")
	return append(spec.Get("sources").Items(), spec.Get("source"), hydrator.Get("drySource"), hydrator.Get("syncSource"))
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

// KindRepository is provider-argocd's kind for what a repository Secret says.
const KindRepository = "Repository"

// A Registration is a repository, or a template for some, that Argo CD is given to read.
type Registration struct {
	URL, Project string
	IsTemplate   bool
}

// Registration is zero for a resource, perhaps a wrapper, that gives Argo CD none.
func (r Resource) Registration() Registration {
	r = r.Unwrapped()
	if r.Kind() == KindRepository && isProviderArgoCD(groupOf(r.APIVersion())) {
		settings := r.body.Get("spec", "forProvider")
		return Registration{URL: settings.Text("repo"), Project: settings.Text("project")}
	}
	var plain wire.Value
	var encoded map[string]secret.Value
	if r.Kind() == KindExternalSecret {
		r = View(r.body.Get("spec", "target", "template"))
		plain = r.body.Get("data")
	}
	secretType, _ := r.Label(SecretTypeLabel)
	if secretType != TypeRepository && secretType != TypeTemplate {
		return Registration{}
	}
	if r.Kind() == KindSecret {
		plain, encoded = r.body.Get("stringData"), r.Data()
	}
	get := func(key string) string { return cmp.Or(plain.Text(key), encoded[key].Reveal()) }
	return Registration{URL: get("url"), Project: get("project"), IsTemplate: secretType == TypeTemplate}
}
