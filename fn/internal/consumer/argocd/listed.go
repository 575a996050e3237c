package argocd

import (
	"cmp"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// addListed adds the Secrets of repositories and credentialTemplates. It returns
// the bootstrap repository, if there is one, which it has only read.
func (p *planner) addListed() (bootstrap *repository) {
	var awaited []*repository
	for i := range p.in.Repositories {
		r, problems := p.readRepository(&p.in.Repositories[i])
		p.out.Problems.Add(problems...)
		switch {
		case p.follows() && r.address.spelled != "" && len(p.readersOf(r)) == 0:
			continue
		case r.unknownSettings != nil:
			awaited = append(awaited, r)
		default:
			p.addSecret(r)
		}
		if p.follows() {
			p.placed[r.at] = true
		}
	}
	if p.in.Bootstrap != nil {
		var problems problem.List
		bootstrap, problems = p.readRepository(&p.in.Bootstrap.Repository)
		p.out.Problems.Add(problems...)
		if bootstrap.unknownSettings != nil {
			awaited = append(awaited, bootstrap)
		}
	}
	p.addAwaited(awaited)
	return bootstrap
}

// readRepository returns as much of an entry as is known.
func (p *planner) readRepository(in *spec.Repository) (*repository, problem.List) {
	r := &repository{
		at: in.At, origin: in.Origin, name: in.Name, project: in.Project,
		template: in.Template, write: in.Write, public: in.Public, namesProject: in.NamesProject,
		tenantURL: in.Written("url").Tenant, tenantName: in.Written("name").Tenant,
	}
	var problems problem.List
	problems.Add(in.Unknown)
	if in.Credential != "" {
		var why *problem.Problem
		r.only, why = p.creds.Named(in.At.Path("credential"), in.Credential)
		problems.Add(why)
	}
	a, err := readAddress(in)
	switch {
	case err == nil:
		var misplaced problem.List
		r.address = a
		r.options, misplaced = readOptions(in, a)
		problems.Add(misplaced...)
	case in.Unknown == nil:
		problems.Add(problem.FromError(problem.InvalidURL, r.path(), giturl.Quote(in.URL), err))
	}
	if r.address.kind == v1alpha1.TypeHelm && !r.template {
		// Argo CD leaves a Helm repository with no name out of its Helm list.
		r.name = cmp.Or(r.name, helmName(r.address))
	}
	r.unknownSettings = cmp.Or(problems.Blocking(), p.unknown)
	r.blocked = r.unknownSettings
	return r, problems
}

func helmName(a address) string { return names.Label(a.url.Host + "-" + a.url.Path) }

func readAddress(in *spec.Repository) (address, error) {
	a, err := parseAddress(in.URL, in.Type)
	switch {
	case err != nil:
		return address{}, err
	case in.Template:
		return a.asPrefix()
	}
	return a.asRepository(), a.checkIsRepository()
}

// An option is a field of a repository, and the addresses that Argo CD reads it for.
type option struct {
	field string
	// value is empty if the option is off. It is then left out, as Argo CD fails on an empty value.
	value   string
	applies bool
	where   string
	// implied is true if the address or the Secret's type has it already.
	implied bool
}

// readOptions refuses each option on the repositories that would ignore it.
func readOptions(in *spec.Repository, a address) ([]setting, problem.List) {
	flag := func(on bool) string {
		if on {
			return "true"
		}
		return ""
	}
	depth := ""
	if in.Depth > 0 {
		depth = strconv.FormatInt(in.Depth, 10)
	}
	isGit := a.kind == v1alpha1.TypeGit
	var settings []setting
	var problems problem.List
	for _, o := range [...]option{
		{field: "write", value: flag(in.Write), applies: isGit, where: "git", implied: true},
		{
			field: "enableOCI", value: flag(in.EnableOCI), applies: a.helmOCI(), implied: true,
			where: "type helm, with a URL that has oci:// or no scheme",
		},
		{field: "insecure", value: flag(in.Insecure), applies: true},
		{field: "webhookManifestCacheWarmDisabled", value: flag(in.WebhookManifestCacheWarmDisabled), applies: true},
		{field: "enableLfs", value: flag(in.EnableLFS), applies: isGit, where: "git"},
		{
			field: "insecureIgnoreHostKey", value: flag(in.InsecureIgnoreHostKey),
			applies: a.url.Scheme == giturl.SSH, where: "git over SSH",
		},
		{
			field: "forceHttpBasicAuth", value: flag(in.ForceHTTPBasicAuth),
			applies: isGit && a.url.IsHTTP(), where: "git over HTTP(S)",
		},
		{
			field: "insecureOCIForceHttp", value: flag(in.InsecureOCIForceHTTP),
			applies: a.url.Scheme == giturl.OCI, where: "OCI registries (on git it would turn TLS verification off)",
		},
		{field: "depth", value: depth, applies: isGit, where: "git"},
		{field: "proxy", value: in.Proxy, applies: true},
		{field: "noProxy", value: in.NoProxy, applies: true},
	} {
		switch {
		case o.value == "":
		case !o.applies:
			problems.Add(in.Problem(problem.InvalidValue, o.field, "applies only to "+o.where, "remove it"))
		case !o.implied:
			settings = append(settings, setting{key: o.field, value: o.value})
		}
	}
	return settings, problems
}
