package argocd

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const (
	bootstrapName  = "bootstrap"
	defaultProject = "default"
)

// bootstrap composes the app-of-apps Application. It has no finalizer, so that
// deleting it leaves what it deployed.
func (p *planner) bootstrap(in *v1alpha1.Bootstrap) {
	e := p.run.At("argocd.bootstrap")
	r := p.readRepository(e, v1alpha1.Repository{Connection: v1alpha1.Connection{URL: in.URL}, Project: in.Project, Public: in.Public}, false)
	name, source := p.readBootstrapName(e, in.Name), readSource(e, in)
	destination, policy := p.readDestination(e, in.Destination), readSyncPolicy(e, *in.SyncPolicy)
	if r == nil {
		p.holdSecrets()
	} else {
		r = p.planBootstrapSecret(r)
	}
	if r == nil || !e.OK() || !p.section.OK() {
		p.run.HoldRole(applicationRole)
		return
	}
	key := names.Key(applicationRole, bootstrapName, name, p.namespace, p.route.id())
	id := compose.ID{APIVersion: argoGroup + "/v1alpha1", Kind: "Application", Namespace: p.namespace, Name: cmp.Or(name, p.run.XR.Object(bootstrapName, key))}
	spec := wire.Map(
		wire.S("project", cmp.Or(readProject(e, in.Project, p.project), defaultProject)),
		wire.F("source", source.Set(wire.S("repoURL", r.address.spelled))), destination, wire.F("syncPolicy", policy),
	)
	spec = spec.Set(p.ignore(e, spec, wire.Value{}, bootstrapName, id.Name)...)
	if name != "" && !p.route.mayName(e, key, id) || r.awaited {
		p.run.HoldRole(applicationRole)
		return
	}
	p.route.deliver(key, bootstrapName, compose.Object(id, compose.Meta{}, wire.F("spec", spec)), nil)
}

// planBootstrapSecret uses a listed Secret if one serves the project. It never
// opens to every project a repository that is listed for some.
func (p *planner) planBootstrapSecret(r *repository) *repository {
	listed, project := p.readable[NormalizeURL(r.address.spelled)], cmp.Or(r.project, defaultProject)
	if s := serving(listed, project); s != nil {
		return s
	}
	if len(listed) > 0 {
		r.project, r.options, r.only = project, listed[0].options, listed[0].only
	} else if p.incomplete {
		r.awaited = true
		return r
	}
	return p.plan(r)
}

func (p *planner) readBootstrapName(e *compose.Entry, template string) string {
	switch {
	case template == "":
		return ""
	case p.in.Via != nil:
		// Nothing here can see whose Application it would replace.
		return e.CheckName("name", e.Trusted("name", template))
	}
	return e.CheckName("name", e.String("name", template))
}

func readSource(e *compose.Entry, in *v1alpha1.Bootstrap) wire.Value {
	// Argo CD refuses an absolute path.
	path := cmp.Or(strings.Trim(strings.TrimSpace(e.String("path", in.Path)), "/"), ".")
	revision := strings.TrimSpace(e.String("targetRevision", in.TargetRevision))
	if revision == "" {
		e.Refuse("targetRevision", "is empty; name a branch, tag or commit, or leave it out for HEAD")
	}
	return wire.Map(wire.S("path", path), wire.S("targetRevision", revision))
}

func (p *planner) readDestination(e *compose.Entry, in v1alpha1.Destination) wire.Field {
	if in.Server == "" && in.Name == "" {
		in.Server = "https://kubernetes.default.svc"
	}
	server, name := e.String("destination.server", in.Server), e.String("destination.name", in.Name)
	if server+name == "" && e.OK() {
		e.Refuse("destination", "has an empty server or name; give one a value")
	}
	return wire.M("destination", wire.S("server", server), wire.S("name", name),
		wire.S("namespace", cmp.Or(e.String("destination.namespace", in.Namespace), p.namespace)))
}

func readSyncPolicy(e *compose.Entry, policy v1alpha1.SyncPolicy) wire.Value {
	const at = "syncPolicy."
	options := make([]string, len(policy.SyncOptions))
	for i, option := range policy.SyncOptions {
		options[i] = e.String(compose.Index(at+"syncOptions", i), option)
	}
	if policy.SyncOptions = options; policy.Retry != nil && policy.Retry.Backoff != nil {
		backoff := *policy.Retry.Backoff
		backoff.Duration = e.String(at+"retry.backoff.duration", backoff.Duration)
		backoff.MaxDuration = e.String(at+"retry.backoff.maxDuration", backoff.MaxDuration)
		policy.Retry = &v1alpha1.Retry{Limit: policy.Retry.Limit, Backoff: &backoff}
	}
	if policy.Automated == nil && policy.Retry == nil && len(options) == 0 {
		// Argo CD removes an empty policy, and Crossplane would put it back for ever.
		return wire.Value{}
	}
	encoded, _ := json.Marshal(policy) // plain fields always marshal
	v, err := wire.FromJSON(encoded)
	if err != nil {
		e.Refuse("syncPolicy", err.Error())
	}
	return v
}
