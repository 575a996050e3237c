package argocd

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The values of Argo CD's secret-type label.
const (
	TypeRepository      = "repository"
	TypeWriteRepository = "repository-write"
	TypeTemplate        = "repo-creds"
	TypeWriteTemplate   = "repo-write-creds"
)

// externalSuffix ends the key of a Secret that travels as an ExternalSecret.
const externalSuffix = "-external"

// A repository is one of Argo CD's Secrets, being planned.
type repository struct {
	// entry takes refusals, under its field url.
	entry         *compose.Entry
	address       address
	name, project string
	options       []setting

	template, write, public bool
	// found is true if an earlier step's Application has the URL. It then
	// needs no credential.
	found     bool
	tenantURL bool
	only      *credential.Credential

	// credential is set by plan, and awaited is true if it cannot be used now.
	credential *credential.Credential
	awaited    bool
}

// A setting is a key of the Secret that is no secret.
type setting struct{ key, value string }

func (r *repository) set(key, value string) {
	if value != "" {
		r.options = append(r.options, setting{key: key, value: value})
	}
}

func (r *repository) secretType() string {
	switch {
	case r.template && r.write:
		return TypeWriteTemplate
	case r.template:
		return TypeTemplate
	case r.write:
		return TypeWriteRepository
	}
	return TypeRepository
}

func (r *repository) settings() []setting {
	all := append(make([]setting, 0, 5+len(r.options)),
		setting{"type", r.address.kind}, setting{"url", r.address.spelled}, setting{"name", r.name}, setting{"project", r.project})
	if r.address.helmOCI() {
		all = append(all, setting{"enableOCI", "true"})
	}
	return append(all, r.options...)
}

func (r *repository) refuse(message string) {
	r.entry.Refuse("url", giturl.Quote(r.address.spelled)+" "+message)
}

// A secretIdentity is what Argo CD looks a Secret up by. Between two Secrets
// with one identity it picks at random.
type secretIdentity struct{ secretType, url, project string }

// plan composes a Secret, and returns it or the equal one planned before.
func (p *planner) plan(r *repository) *repository {
	id := secretIdentity{secretType: r.secretType(), url: NormalizeURL(r.address.spelled), project: r.project}
	if first, ok := p.planned[id]; ok {
		p.checkRepeat(r, first)
		return first
	}
	key := names.Key(secretRole, r.address.url.Name(), id.secretType, id.url, id.project, p.namespace, p.route.id())
	r.awaited = !p.chooseCredential(r, key) || !p.section.OK()
	if r.found && r.credential == nil && !r.awaited {
		// It is public, and must not hide another spelling that is in scope.
		return r
	}
	switch p.planned[id] = r; id.secretType {
	case TypeRepository:
		p.readable[id.url] = append(p.readable[id.url], r)
	case TypeTemplate:
		p.templates = append(p.templates, r)
	}
	if r.awaited = r.awaited || !p.checkProject(r) || !p.composeSecret(r, key); r.awaited && p.section.OK() {
		p.run.Hold(key, key+externalSuffix)
	}
	return r
}

func (p *planner) checkRepeat(r, first *repository) {
	switch {
	case r.found:
	case first.address.kind != r.address.kind || first.public != r.public || first.only != r.only || !slices.Equal(first.options, r.options):
		r.refuse("is also listed as " + first.entry.Path("") + " with other settings, and Argo CD would pick one at random; keep one")
	case first.name != r.name:
		p.run.Note(r.entry.Path("name") + ": is not used, as " + first.entry.Path("") + " lists the same repository")
	}
}

// serving returns the one of these Secrets that Argo CD uses in a project.
func serving(secrets []*repository, project string) *repository {
	for _, wanted := range []string{project, ""} {
		if i := slices.IndexFunc(secrets, func(r *repository) bool { return r.project == wanted }); i >= 0 {
			return secrets[i]
		}
	}
	return nil
}

// chooseCredential reports false if the Secret is refused or has to wait.
func (p *planner) chooseCredential(r *repository, key string) bool {
	if r.public {
		return true
	}
	match, err := p.creds.For(r.address.url, credential.Query{Only: r.only})
	if err != nil {
		r.refuse(err.Error() + ", or choose with credential")
		return false
	}
	observed := p.run.Observed(key)
	if p.in.Via != nil && !observed.Exists() {
		observed = p.run.Observed(key + externalSuffix)
	}
	if p.creds.Uncertain(match.Credential != nil, observed.Text("metadata", "annotations", credential.Annotation), "") {
		return false
	}
	if r.credential = match.Credential; r.credential != nil || r.found {
		return !match.Tentative
	}
	why := p.creds.WhyNone(r.address.url)
	if r.only != nil {
		why = "is outside the scopes of " + r.only.String() + "; add a scope that covers it"
	} else if !r.template && !r.write {
		why += ", or set public: true"
	}
	r.refuse(why)
	return false
}

// checkProject keeps what a tenant controls out of other tenants' projects,
// where it could replace or block their access.
func (p *planner) checkProject(r *repository) bool {
	controlled := "has a URL that the XR's author wrote and no credential"
	switch {
	case p.in.AllProjects || r.project != "":
		return true
	case r.credential != nil && r.credential.TenantsOwn():
		controlled = "would have the tenant's own " + r.credential.String()
	case r.credential != nil || !r.tenantURL:
		return true
	}
	remedy := "set argocd.project"
	if r.template {
		remedy = "list repositories with a project in place of a template"
	}
	r.refuse(controlled + ", and would serve every project; " + remedy + ", or set argocd.allProjects: true")
	return false
}

func (p *planner) composeSecret(r *repository, key string) bool {
	c := r.credential
	label := []wire.Field{wire.S(compose.SecretTypeLabel, r.secretType())}
	hint := r.address.url.Name()
	data := make([]wire.Field, 0, 8)
	var given []wire.Field
	if c != nil {
		given = []wire.Field{wire.S(credential.Annotation, c.Name)}
		if external := c.Travels(); external != nil {
			key += externalSuffix
			p.route.deliver(key, hint, external.Object(p.namespace, p.run.XR.Object(hint, key), compose.Meta{Annotations: given}, externalTemplate(r, label)), given)
			return true
		}
		var ok bool
		if data, ok = appendLogin(data, r); !p.route.mayCarry(c) || !ok {
			return false
		}
	}
	for _, s := range r.settings() {
		data = append(data, compose.Datum(s.key, s.value))
	}
	id := compose.SecretID(p.namespace, p.run.XR.Object(hint, key))
	p.route.deliver(key, hint, compose.Object(id, compose.Meta{Labels: label, Annotations: given}, wire.M("data", data...)), given)
	return true
}

// isGitOverHTTP reports whether Argo CD has more than a password to choose from.
func (r *repository) isGitOverHTTP() bool {
	return r.address.kind == v1alpha1.TypeGit && r.address.url.IsHTTP()
}
