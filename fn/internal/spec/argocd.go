package spec

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// ArgoCD is the argocd section. Its own entry has the fields that every Secret depends on.
type ArgoCD struct {
	Entry
	Namespace, Project string
	AllProjects        bool
	// Via is nil for the direct route.
	Via *v1alpha1.ProviderKubernetes

	Applications Selector
	// Repositories has the credential templates too, after the repositories.
	Repositories []Repository
	Bootstrap    *Bootstrap
	IgnoreKeys   []IgnoreKeys
}

// FollowsApplications reports whether each Secret goes to the cluster of its Application.
func (a *ArgoCD) FollowsApplications() bool { return a.Via != nil && a.Via.ProviderConfigRef == nil }

// A Repository is an entry of repositories or credentialTemplates, with its
// strings expanded and its project defaulted.
type Repository struct {
	Entry
	v1alpha1.Repository
	Template bool
	// NamesProject is true if the entry has a project other than the section's, known or not.
	NamesProject bool
	// Origin stands for a URL that has a reference, and is empty for any other.
	Origin string
}

// IgnoreKeys is an entry of ignoreKeys.
type IgnoreKeys struct {
	Entry
	Kind, Name, Namespace, Prefix string
	Applications                  Selector
}

func (r *reader) argoCD(in *v1alpha1.ArgoCD) *ArgoCD {
	e := r.entry("argocd", "argocd")
	a := &ArgoCD{
		Namespace:   e.namespace("namespace", in.Namespace),
		Project:     e.project(in.Project, ""),
		AllProjects: in.AllProjects,
	}
	if in.Via != nil && in.Via.ProviderKubernetes != nil {
		a.Via = new(*in.Via.ProviderKubernetes)
		if config := a.Via.ProviderConfigRef; config != nil {
			name := e.name("via.providerKubernetes.providerConfigRef.name", config.Name)
			a.Via.ProviderConfigRef = &v1alpha1.ProviderConfigRef{Name: name, Kind: config.Kind}
		}
	}
	a.Entry = e.done()

	a.Applications = r.selector("argocd.applications", in.Applications)
	a.Repositories = make([]Repository, 0, len(in.Repositories)+len(in.CredentialTemplates))
	for i, repository := range in.Repositories {
		r.listRepositories(a, i, repository, false)
	}
	for i, template := range in.CredentialTemplates {
		r.listRepositories(a, i, v1alpha1.Repository{Connection: template}, true)
	}
	if in.Bootstrap != nil {
		r.ifSwitchedOn("argocd.bootstrap", in.Bootstrap.Switch, func() { a.Bootstrap = r.bootstrap(a, in.Bootstrap) })
	}
	for i, rule := range in.IgnoreKeys {
		a.IgnoreKeys = append(a.IgnoreKeys, r.ignoreKeys(problem.Index("argocd.ignoreKeys", i), rule))
	}
	return a
}

func (e *entryReader) project(template, fallback string) string {
	if template == "" {
		return fallback
	}
	return e.name("project", template)
}

func (r *reader) listRepositories(a *ArgoCD, index int, in v1alpha1.Repository, isTemplate bool) {
	section, project := "argocd.repositories", a.Project
	if isTemplate {
		// A template serves every project.
		section, project = "argocd.credentialTemplates", ""
	}
	origin := originOf(section, in.Connection)
	first := r.entry(section, problem.Index(section, index))
	unknown := each(first, in.Repeat, &a.Repositories, func(e *entryReader) Repository {
		repository := e.repository(in, project)
		repository.Template, repository.Origin = isTemplate, origin
		repository.NamesProject = in.Project != "" && (repository.Project == "" || repository.Project != project)
		return repository
	})
	if unknown != nil {
		a.Repositories = append(a.Repositories, Repository{
			Entry: *unknown, Template: isTemplate, Origin: origin, NamesProject: in.Project != "" && in.Project != project,
		})
	}
}

func originOf(section string, in v1alpha1.Connection) string {
	if in.ForEach == "" && !strings.Contains(in.URL, "$(") {
		return ""
	}
	return names.Tag(section, in.ForEach, in.URL)
}

func (e *entryReader) repository(in v1alpha1.Repository, defaultProject string) Repository {
	r := Repository{Repository: in}
	r.URL = e.expand("url", in.URL)
	r.Name = strings.TrimSpace(e.expand("name", in.Name))
	r.Project = e.project(in.Project, defaultProject)
	r.Proxy, r.NoProxy = e.expand("proxy", in.Proxy), e.expand("noProxy", in.NoProxy)
	if in.Credential != "" {
		r.Credential = e.required("credential", in.Credential)
	}
	if r.Proxy != "" && !isURL(r.Proxy) {
		e.refuse("proxy", "is not a URL", "write it like http://proxy.example.org:3128")
	}
	r.Type = strings.ToLower(strings.TrimSpace(e.expand("type", in.Type)))
	if in.EnableOCI {
		r.Type = cmp.Or(r.Type, v1alpha1.TypeHelm)
	}
	switch r.Type {
	case "", v1alpha1.TypeGit, v1alpha1.TypeHelm, v1alpha1.TypeOCI:
	default:
		e.refuse("type", "must be one of git, helm, oci", "")
	}
	r.Entry = e.done()
	return r
}

func isURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Host != ""
}

func (r *reader) ignoreKeys(path string, in v1alpha1.IgnoreKeys) IgnoreKeys {
	e := r.entry("argocd.ignoreKeys", path)
	k := IgnoreKeys{Kind: in.Kind, Name: e.name("name", in.Name), Prefix: e.expand("prefix", in.Prefix)}
	if in.Namespace != "" {
		k.Namespace = e.namespace("namespace", in.Namespace)
	}
	// Beside matching nothing, {{ }} would be rendered in an ApplicationSet.
	if !isKeyText(k.Prefix) {
		e.refuse("prefix", "is empty or has a character that no key has",
			`write the plain start of the keys in letters, digits and -_. only, such as "accounts."`)
	}
	k.Entry = e.done()
	k.Applications = r.selector(path+".applications", in.Applications)
	return k
}

// isKeyText reports whether text could be part of a ConfigMap's or Secret's key.
func isKeyText(text string) bool {
	const characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return text != "" && strings.Trim(text, characters) == ""
}
