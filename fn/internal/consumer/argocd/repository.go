package argocd

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A repository is one of Argo CD's Secrets.
type repository struct {
	// at is the entry or the Application that asks for it.
	at problem.Place
	// origin stands for a URL that has a reference.
	origin        string
	address       address
	name, project string
	options       []setting

	template, write, public bool
	// foundIn is the earlier step's Application that has the URL, if that is what asks for it. It then
	// needs no credential.
	foundIn               *application
	tenantURL, tenantName bool
	// namesProject is true if the entry has a project of its own, known or not.
	namesProject bool
	// only is the credential that the input chose, if it did.
	only *credential.Credential

	// unknownSettings is why the fields above may not be all that the entry says. blocked
	// is that, or any other reason why the Secret cannot be worked out now.
	unknownSettings, blocked *problem.Problem
	// key is empty if the plan has no item for it.
	key string
	// item is its place among the plan's items.
	item       int
	credential *credential.Credential
}

// A setting is a key of the Secret that is no secret.
type setting struct{ key, value string }

func (r *repository) secretType() string {
	switch {
	case r.template && r.write:
		return api.TypeWriteTemplate
	case r.template:
		return api.TypeTemplate
	case r.write:
		return api.TypeWriteRepository
	}
	return api.TypeRepository
}

// settings returns the Secret's data but for the login.
func (r *repository) settings() []api.Datum {
	const usualKeys = 6
	data := make([]api.Datum, 0, usualKeys+len(r.options))
	add := func(key, value string) {
		if value != "" {
			data = append(data, api.Datum{Key: key, Value: secret.New(value)})
		}
	}
	add("type", r.address.kind)
	add("url", r.address.spelled)
	add("name", r.name)
	add("project", r.project)
	if r.address.helmOCI() {
		add("enableOCI", "true")
	}
	for _, option := range r.options {
		add(option.key, option.value)
	}
	return data
}

// served tells package policy whom the Secret serves.
func (r *repository) served() *plan.Repository {
	return &plan.Repository{
		At: r.at, URL: r.address.spelled, Type: r.address.kind, Project: r.project, Template: r.template,
		TenantURL: r.tenantURL, TenantName: r.tenantName,
	}
}

func (r *repository) path() string    { return r.at.Path("url") }
func (r *repository) subject() string { return giturl.Quote(r.address.spelled) }

// isGitOverHTTP reports whether Argo CD has more than a password to choose from.
func (r *repository) isGitOverHTTP() bool {
	return r.address.kind == v1alpha1.TypeGit && r.address.url.IsHTTP()
}

// A secretIdentity is what Argo CD looks a Secret up by. Between two Secrets
// with one identity it picks at random.
type secretIdentity struct{ secretType, url, project string }

func (r *repository) identity() secretIdentity {
	return secretIdentity{secretType: r.secretType(), url: NormalizeURL(r.address.spelled), project: r.project}
}

// checkRepeat compares a repository with an earlier one of the same identity.
func (r *repository) checkRepeat(first *repository) *problem.Problem {
	switch {
	case r.foundIn != nil || first.blocked != nil || first.key == "":
	case first.address.kind != r.address.kind || first.public != r.public || first.only != r.only ||
		!slices.Equal(first.options, r.options):
		return problem.New(problem.ConflictingRepository, r.path(),
			r.subject()+" is also listed as "+first.at.Path("")+" with other settings, and Argo CD would pick one at random",
			"keep one")
	case first.name != r.name:
		return problem.New(problem.UnusedName, r.at.Path("name"),
			"is not used, as "+first.at.Path("")+" lists the same repository", "")
	}
	return nil
}

// serving returns the one of these Secrets that Argo CD uses in a project, or nil.
func serving(secrets []*repository, project string) *repository {
	for _, wanted := range []string{project, ""} {
		if i := slices.IndexFunc(secrets, func(r *repository) bool { return r.project == wanted }); i >= 0 {
			return secrets[i]
		}
	}
	return nil
}

// inherit gives a repository the settings of the longest template above it. A
// Secret that has a login of its own inherits nothing in Argo CD.
func (r *repository) inherit(templates []*repository) {
	var longest *repository
	for _, t := range templates {
		applies := t.address.kind == r.address.kind && t.address.url.Covers(r.address.url)
		if applies && (longest == nil || len(t.address.spelled) > len(longest.address.spelled)) {
			longest = t
		}
	}
	if longest != nil {
		r.options, r.only = longest.options, longest.only
		r.unknownSettings, r.blocked = longest.unknownSettings, longest.unknownSettings
	}
}
