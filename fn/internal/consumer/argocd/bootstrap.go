package argocd

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

const (
	bootstrapName  = "bootstrap"
	defaultProject = "default"
)

// bootstrapCandidate is the bootstrap Application to ignoreKeys. It has no labels.
type bootstrapCandidate struct{ name string }

func (b bootstrapCandidate) Names() []string           { return []string{bootstrapName, b.name} }
func (bootstrapCandidate) Label(string) (string, bool) { return "", false }

// addBootstrap adds the app-of-apps Application and its Secret.
func (p *planner) addBootstrap(r *repository) spec.Candidate {
	in := p.in.Bootstrap
	key := names.Key(applicationRole, bootstrapName, in.Name, p.in.Namespace, p.route.ID())
	candidate := bootstrapCandidate{name: cmp.Or(in.Name, p.snap.XR.Object(bootstrapName, key))}
	rules, unknownRule := p.ignoreRulesFor(candidate)
	project := cmp.Or(r.project, defaultProject)
	blocked := cmp.Or(r.unknownSettings, in.Unknown, unknownRule)
	if r.unknownSettings == nil {
		r = p.addBootstrapSecret(r, project)
	}
	if !r.public {
		blocked = cmp.Or(blocked, p.whyAbsent(r))
	}
	// There is only ever one, so whichever is observed is this, perhaps under an older name.
	observed := slices.Sorted(slices.Values(p.snap.Ours(applicationRole)))
	if blocked != nil {
		if len(observed) == 0 {
			p.out.Items = append(p.out.Items, plan.Item{Blocked: blocked})
		}
		for _, key := range observed {
			p.out.Items = append(p.out.Items, plan.Item{Key: key, Blocked: blocked})
			live, _ := p.snap.Observed(key).AsApplication()
			p.addPin(live)
		}
		return candidate
	}

	item := plan.Item{Key: key, Object: p.route.Send(key, bootstrapName, api.Bootstrap{
		Header:  api.Header{ID: api.ApplicationID(p.in.Namespace, candidate.name)},
		Project: project, RepoURL: r.address.spelled, Path: in.Path, TargetRevision: in.TargetRevision,
		Destination: in.Destination, SyncPolicy: in.SyncPolicy, Ignore: rules,
	}, p.fateOf(r))}
	if in.Name != "" {
		item.NamedBy = in.At.Path("name")
	}
	if !r.public {
		item.After = []string{r.key}
		// Argo CD adds a finalizer of its own for a PostDelete hook.
		if live, _ := p.snap.Observed(key).AsApplication(); live.HasFinalizers() {
			p.addUse(r, key)
		}
	}
	p.out.Items = append(p.out.Items, item)
	for _, old := range observed {
		if old != key {
			p.out.Items = append(p.out.Items, plan.Item{Key: old, Until: key})
		}
	}
	return candidate
}

// addBootstrapSecret uses a listed Secret if one serves the project. It never
// opens to every project a repository that is listed for some.
func (p *planner) addBootstrapSecret(r *repository, project string) *repository {
	listed := p.readable[NormalizeURL(r.address.spelled)]
	if s := serving(listed, project); s != nil {
		return s
	}
	if len(listed) > 0 {
		r.project, r.options, r.only, r.blocked = project, listed[0].options, listed[0].only, listed[0].unknownSettings
	} else {
		r.inherit(p.templates)
		r.blocked = cmp.Or(r.blocked, p.mayYetBeListed(r))
	}
	return p.addSecret(r)
}
