// Package terraform corrects the sources of Workspaces, and plans the configs,
// Secrets and deletion order that they need.
//
// A method whose name starts with fetch records what it asks of Crossplane. The
// methods that add to the plan say so; all others only return values.
package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const section = "terraform"

// The roles of this package's resource keys.
const (
	configRole    = "config"
	secretRole    = "files"
	sharedRole    = "shared"
	generatorRole = "generator"
	appKeyRole    = "appkey"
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
	places  map[configCode]*configPlace
	// catalogs has the shared configs that this XR could use, by their original.
	catalogs map[api.ID]*catalog
	// sharedEntries has the entries of this XR's own shared configs.
	sharedEntries map[api.ID]*spec.SharedConfig
	// externalNames has those that earlier steps give their Workspaces.
	externalNames map[string]bool
	// planned has the keys of the configs and Secrets that are in the plan.
	planned map[string]bool
	index   indexes
	out     plan.Plan
}

// Plan serves the Workspaces of earlier steps. With no terraform section, it
// still looks after those that it served before.
func Plan(snap *api.Snapshot, s *spec.Spec, creds *credential.Set) plan.Plan {
	creds = creds.For(v1alpha1.ConsumerTerraform)
	p := &planner{
		snap: snap, creds: creds, in: s.Terraform, secretNamespace: s.SecretNamespace,
		configs: map[configKey]*config{}, renewed: map[string]*renewedSecret{}, planned: map[string]bool{},
		places: map[configCode]*configPlace{}, index: indexes{snap: snap},
		catalogs: map[api.ID]*catalog{}, sharedEntries: map[api.ID]*spec.SharedConfig{},
	}
	workspaces := earlierWorkspaces(snap)
	if p.in != nil {
		var problems problem.List
		p.nested, problems = nestedGrants(p.in, creds)
		p.unknown = cmp.Or(p.in.Workspaces.Unknown, p.in.Unknown, problems.Blocking())
		p.out.Problems.Add(problems...)
		p.out.Problems.Add(notesOnSelection(p.in, workspaces)...)
		p.addSharedConfigs()
		p.out.Edits = make([]plan.Edit, 0, len(workspaces))
	}
	decisions := make([]decision, len(workspaces))
	p.externalNames = externalNamesOf(workspaces)
	for i, w := range workspaces {
		decisions[i] = p.fetchDecision(w)
		if decisions[i].isBlocked() {
			decisions[i].claim = p.claimWhileHeld(w)
		}
	}
	rivals := rivalsIn(decisions)
	served := plan.Count{Singular: "Workspace", Plural: "Workspaces"}
	for i := range decisions {
		d := &decisions[i]
		p.addWorkspace(d, rivals[d.key])
		if d.isSelected {
			served.N++
		}
	}
	p.out.Served = []plan.Count{served, {N: len(p.sharedEntries), Singular: "shared config", Plural: "shared configs"}}
	for _, c := range p.configs {
		p.out.Mounts = append(p.out.Mounts, c.mounts...)
	}
	p.addLeftovers()
	return p.out
}

func notesOnSelection(in *spec.Terraform, workspaces []*workspace) problem.List {
	candidates := make([]spec.Candidate, len(workspaces))
	for i, w := range workspaces {
		candidates[i] = w
	}
	notes := in.Workspaces.Unmatched(candidates)
	if len(workspaces)+len(in.SharedConfigs) == 0 {
		notes.Add(problem.New(problem.Unmatched, section, "no earlier step composes a Workspace",
			"put this step after the one that does"))
	}
	return notes
}

// fetch returns the answer to a query, and has it asked again.
func (p *planner) fetch(q api.Query) api.Answer {
	p.out.Queries = append(p.out.Queries, q)
	return p.snap.Answer(q)
}

// addRead notes that a credential is used, and has it fetched if Argo CD alone would not need that.
func (p *planner) addRead(c *credential.Credential) {
	if last := len(p.out.Used) - 1; last < 0 || p.out.Used[last] != c {
		p.out.Used = append(p.out.Used, c)
	}
	if c != nil && c.ReadAtFarEnd {
		p.out.Reads = append(p.out.Reads, c)
	}
}

// addWorkspace adds a Workspace's edit to the plan, and the config that it gets. The
// rival, if there is one, is why it cannot have its state.
func (p *planner) addWorkspace(d *decision, rival *problem.Problem) {
	d.problems.Add(rival)
	isComposed := d.config != nil && !d.isShared()
	if isComposed && !d.isBlocked() {
		d.problems.Add(p.fetchBackendChangeOfOthers(d.workspace, d.config))
	}
	if !d.isBlocked() {
		elsewhere := p.fetchRivalElsewhere(d)
		d.problems.Add(elsewhere)
		// While the answer is on its way, what the config needs is asked for too.
		if isComposed && (elsewhere == nil || elsewhere.Code == problem.NotFetched) {
			p.addConfig(d.config, plan.Item{})
		}
	}
	if d.problems.Has(problem.NotFetched) {
		p.fetchConfigsAhead(d.workspace)
	}
	for _, g := range d.grants {
		p.addRead(g.credential)
	}
	edit := plan.Edit{Key: d.key, Blocked: d.problems.Blocking(), WhileHeld: d.pin()}
	if edit.Blocked != nil {
		// Those notes are on sources that a held Workspace does not get.
		d.problems = slices.DeleteFunc(d.problems, func(p *problem.Problem) bool { return p.Code == problem.ProviderPod })
	} else {
		edit.Change = p.changeFor(d)
		p.out.Problems.Add(d.noteOnLostShared())
	}
	if edit.Blocked == nil && d.config != nil {
		edit.Needs = d.config.key
		if p.hasUsages() {
			p.out.Uses = append(p.out.Uses, d.useOf(d.config, p.snap.XR))
		}
	}
	p.out.Problems.Add(d.problems...)
	p.out.Edits = append(p.out.Edits, edit)
}

// pin returns what keeps a held Workspace on its module and its state.
func (d *decision) pin() api.WorkspacePin {
	pin := api.WorkspacePin{Live: d.live, PinsVariable: pinsForTerraform}
	if d.Provider.IsOpenTofu() {
		pin.PinsVariable = pinsForOpenTofu
	}
	if d.claim.isHeld {
		// A Workspace of another XR that has the same state has to find this one too.
		pin.Label = api.Pair{Name: stateLabel, Value: d.claim.label}
	}
	return pin
}

func pinsForTerraform(variable string) bool {
	return variable == netrcVariable || tfcode.IsPlaceVariable(variable)
}

// OpenTofu lets a backend read the module's variables.
func pinsForOpenTofu(variable string) bool {
	return pinsForTerraform(variable) || strings.HasPrefix(variable, tfcode.VariablePrefix)
}

func (p *planner) hasUsages() bool { return p.in.Usages && p.snap.XR.V2 }

// changeFor returns nil for a Workspace that stays as it is.
func (p *planner) changeFor(d *decision) api.Change {
	var change api.WorkspaceChange
	const usualPairs = 3
	change.Labels, change.Annotations = make([]api.Pair, 0, usualPairs), make([]api.Pair, 0, usualPairs)
	if d.module.rewritten != "" {
		change.Module = d.module.text
		change.Annotations = append(change.Annotations, api.Pair{Name: rewrittenAnnotation, Value: d.module.rewritten})
	}
	if d.claim.label != "" {
		change.Labels = append(change.Labels, api.Pair{Name: stateLabel, Value: d.claim.label})
	}
	if c := d.config; c != nil {
		change.Config, change.Env = c.id, d.env
		change.Annotations = append(change.Annotations, api.Pair{Name: credential.Annotation, Value: c.given})
		change.Labels = append(change.Labels, api.Pair{Name: configLabel, Value: labelValueOf(c.id.Name)})
		if p.hasUsages() {
			change.Labels = append(change.Labels, d.labelForUsage(p.snap.XR))
		}
	}
	if name := d.sharedConfigName(); name != "" {
		change.Annotations = append(change.Annotations, api.Pair{Name: sharedAnnotation, Value: name})
	}
	if name := d.droppedExternalName(); name != "" && d.isSelected && p.guardsBackend(d.workspace) {
		change.Annotations = append(change.Annotations, api.Pair{Name: api.ExternalNameAnnotation, Value: name})
	}
	// The flag would hide a move in a config that is not ours.
	isGuarded := d.config != nil || d.stay.next != nil && d.stay.next.InModule
	if isGuarded && p.needsReconfigure(d) {
		change.Reconfigure = true
		change.Annotations = append(change.Annotations, api.Pair{Name: reconfiguredAnnotation, Value: "true"})
	}
	if len(change.Labels)+len(change.Annotations) == 0 {
		return nil
	}
	return change
}
