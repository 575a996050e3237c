// Package terraform corrects the sources of Workspaces, and plans the configs,
// Secrets and deletion order that they need.
//
// A method whose name starts with fetch records what it asks of Crossplane. The
// methods that add to the plan say so; all others only return values.
package terraform

import (
	"cmp"
	"context"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

const section = "terraform"

// The roles of this package's resource keys.
const (
	configRole = "config"
	secretRole = "files"
)

const (
	// configLabel names our config on everything that belongs with it.
	configLabel = names.Domain + "provider-config"
	// workspaceLabel lets a Usage find a Workspace whose name is generated.
	workspaceLabel      = names.Domain + "workspace"
	rewrittenAnnotation = names.Domain + "rewritten"
)

// A planner builds one plan.
type planner struct {
	snap  *api.Snapshot
	creds *credential.Set
	// in is nil if the input has no terraform section.
	in              *spec.Terraform
	secretNamespace string

	nested []grant
	// unknown is why no selected Workspace can be served now.
	unknown *problem.Problem

	configs map[configKey]*config
	// renewed has the observed Secrets that were looked into, by key.
	renewed map[string]*renewedSecret
	// planned has the keys of the configs and Secrets that are in the plan.
	planned map[string]bool
	index   indexes
	out     plan.Plan
}

// Plan serves the Workspaces of earlier steps. With no terraform section, it
// still looks after those that it served before.
func Plan(_ context.Context, snap *api.Snapshot, s *spec.Spec, creds *credential.Set) plan.Plan {
	p := &planner{
		snap: snap, creds: creds, in: s.Terraform, secretNamespace: s.SecretNamespace,
		configs: map[configKey]*config{}, renewed: map[string]*renewedSecret{}, planned: map[string]bool{},
		index: newIndexes(snap),
	}
	workspaces := earlierWorkspaces(snap)
	if p.in != nil {
		var problems problem.List
		p.nested, problems = nestedGrants(p.in, creds)
		p.unknown = cmp.Or(p.in.Workspaces.Unknown, p.in.Unknown, problems.Blocking())
		p.out.Problems.Add(problems...)
		p.out.Problems.Add(notesOnSelection(p.in.Workspaces, workspaces)...)
		p.out.Edits = make([]plan.Edit, 0, len(workspaces))
	}
	for _, w := range workspaces {
		p.addWorkspace(w)
	}
	for _, c := range p.configs {
		p.out.Mounts = append(p.out.Mounts, c.mounts...)
	}
	p.addLeftovers()
	return p.out
}

func notesOnSelection(selector spec.Selector, workspaces []*workspace) problem.List {
	candidates := make([]spec.Candidate, len(workspaces))
	for i, w := range workspaces {
		candidates[i] = w
	}
	notes := selector.Unmatched(candidates)
	if len(workspaces) == 0 {
		notes.Add(problem.New(problem.Unmatched, section, "no earlier step composes a Workspace", ""))
	}
	return notes
}

// fetch returns the answer to a query, and has it asked again.
func (p *planner) fetch(q api.Query) api.Answer {
	p.out.Queries = append(p.out.Queries, q)
	return p.snap.Answer(q)
}

// addRead has a credential fetched, if Argo CD alone would not need that.
func (p *planner) addRead(c *credential.Credential) {
	if c != nil && c.ReadAtFarEnd {
		p.out.Reads = append(p.out.Reads, c)
	}
}

// addWorkspace adds a Workspace's edit to the plan, and the config that it gets.
func (p *planner) addWorkspace(w *workspace) {
	d := p.fetchDecision(w)
	if d.problems.Has(problem.NotFetched) {
		p.fetchConfigsAhead(w)
	}
	if d.isBlocked() {
		// Those notes are on sources that a held Workspace does not get.
		d.problems = slices.DeleteFunc(d.problems, func(p *problem.Problem) bool { return p.Code == problem.ProviderPod })
	}
	p.out.Problems.Add(d.problems...)
	for _, g := range d.grants {
		p.addRead(g.credential)
	}
	edit := plan.Edit{Key: w.key, Blocked: d.problems.Blocking(), WhileHeld: api.WorkspacePin{Live: &w.live}}
	change := api.WorkspaceChange{}
	if d.module.rewritten != "" {
		change.Module = d.module.text
		change.Annotations = append(make([]api.Pair, 0, 2), api.Pair{Name: rewrittenAnnotation, Value: d.module.rewritten})
	}
	switch c := d.config; {
	case edit.Blocked != nil:
	case c != nil:
		p.addConfig(c)
		change.Config, change.Env = c.id, d.env
		change.Annotations = append(change.Annotations, api.Pair{Name: credential.Annotation, Value: c.given})
		change.Labels = append(make([]api.Pair, 0, 2), api.Pair{Name: configLabel, Value: c.id.Name})
		if p.in.Usages && p.snap.XR.V2 {
			use := w.useOf(c, p.snap.XR)
			p.out.Uses = append(p.out.Uses, use)
			change.Labels = append(change.Labels, use.ByLabel)
		}
		edit.Change, edit.Needs = change, c.key
	case change.Module != "":
		edit.Change = change
	}
	p.out.Edits = append(p.out.Edits, edit)
}
