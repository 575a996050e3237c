package argocd

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// list plans one element of repositories or credentialTemplates.
func (p *planner) list(path string, in v1alpha1.Repository, template bool) {
	entries, known := p.run.Each(path, in.Repeat)
	for i := range entries {
		if r := p.readRepository(&entries[i], in, template); r != nil {
			p.plan(r)
		} else {
			known = false
		}
	}
	if !known {
		p.holdSecrets()
	}
}

// readRepository returns nil if a field is refused or has to wait.
func (p *planner) readRepository(e *compose.Entry, in v1alpha1.Repository, template bool) *repository {
	r := &repository{entry: e, template: template, write: in.Write, public: in.Public, name: strings.TrimSpace(e.String("name", in.Name))}
	if !template {
		r.project = readProject(e, in.Project, p.project)
	}
	if in.Credential != "" {
		if r.only = p.creds.Named(e, "credential", in.Credential); r.only == nil {
			return nil
		}
	}
	proxy, noProxy := e.Trusted("proxy", in.Proxy), e.Trusted("noProxy", in.NoProxy)
	if u, err := url.Parse(proxy); proxy != "" && (err != nil || u.Host == "") {
		e.Refuse("proxy", "is not a URL; write it like http://proxy.example.org:3128")
	}
	if !r.readAddress(in) {
		return nil
	}
	if r.address.kind == v1alpha1.TypeHelm && !template {
		// Argo CD leaves a Helm repository with no name out of its Helm list.
		r.name = cmp.Or(r.name, helmName(r.address))
	}
	r.readOptions(in)
	r.set("proxy", proxy)
	r.set("noProxy", noProxy)
	if !e.OK() {
		return nil
	}
	return r
}

func helmName(a address) string {
	return names.Label(a.url.Host + "-" + a.url.Path)
}

func (r *repository) readAddress(in v1alpha1.Repository) bool {
	e := r.entry
	kind := strings.ToLower(strings.TrimSpace(e.String("type", in.Type)))
	if kind == "" && in.EnableOCI {
		kind = v1alpha1.TypeHelm
	}
	if kind != "" && kind != v1alpha1.TypeGit && kind != v1alpha1.TypeHelm && kind != v1alpha1.TypeOCI {
		e.Refuse("type", "must be one of git, helm, oci")
	}
	text := e.Text("url", in.URL)
	if !e.Usable("type") {
		return false
	}
	a, err := parseAddress(text.Value, kind)
	switch {
	case err != nil:
	case r.template:
		a, err = a.asPrefix()
	default:
		a, err = a.asRepository(), a.checkIsRepository()
	}
	if err != nil {
		e.Refuse("url", giturl.Quote(text.Value)+" "+err.Error())
	}
	r.address, r.tenantURL = a, text.Tenant
	return err == nil
}

// readOptions refuses each option on the repositories that would ignore it.
// One that is off is left out, as Argo CD fails on an empty value.
func (r *repository) readOptions(in v1alpha1.Repository) {
	a := r.address
	isGit := a.kind == v1alpha1.TypeGit
	allow := func(field string, on, applies bool, where string) bool {
		if on && !applies {
			r.entry.Refuse(field, "applies only to "+where+"; remove it")
		}
		return on
	}
	flag := func(key string, on, applies bool, where string) {
		if allow(key, on, applies, where) {
			r.set(key, "true")
		}
	}
	allow("write", in.Write, isGit, "git")
	allow("enableOCI", in.EnableOCI, a.helmOCI(), "type helm, with a URL that has oci:// or no scheme")
	flag("insecure", in.Insecure, true, "")
	flag("webhookManifestCacheWarmDisabled", in.WebhookManifestCacheWarmDisabled, true, "")
	flag("enableLfs", in.EnableLFS, isGit, "git")
	flag("insecureIgnoreHostKey", in.InsecureIgnoreHostKey, a.url.Scheme == giturl.SSH, "git over SSH")
	flag("forceHttpBasicAuth", in.ForceHTTPBasicAuth, isGit && a.url.IsHTTP(), "git over HTTP(S)")
	flag("insecureOCIForceHttp", in.InsecureOCIForceHTTP, a.kind == v1alpha1.TypeOCI, "type oci (on git it would turn TLS verification off)")
	if allow("depth", in.Depth > 0, isGit, "git") {
		r.set("depth", strconv.FormatInt(in.Depth, 10))
	}
}
