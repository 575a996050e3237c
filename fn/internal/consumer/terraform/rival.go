package terraform

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// Two Workspaces with one state destroy each other's resources. The provider keeps a state
// under the Workspace's external name, which is its name by default, whatever its namespace.

// stateLabel has a hash of the place and name of a Workspace's state, by which other XRs find it.
// If Crossplane generates that name, it has only the place. It is a stored format.
const stateLabel = names.Domain + "state"

// A claim is a Workspace's hold on a state. It is zero if that is not known, or is only observed.
type claim struct {
	// id is a hash of the place and the name, and empty until that is known.
	id string
	// label is the value of stateLabel.
	label string
	// isHeld is true if the Workspace has that state already.
	isHeld bool
}

// choosesStateName is false if Crossplane generates the name, which no other Workspace gets by chance.
func (w *workspace) choosesStateName() bool {
	setByHand := w.live.ExternalName()
	return w.ExternalName() != "" || w.Name() != "" || setByHand != "" && setByHand != w.live.Name()
}

// mayShareState also takes a generated name that another of the XR's Workspaces has as its external name.
func (p *planner) mayShareState(w *workspace) bool {
	return w.choosesStateName() || p.externalNames[w.live.Name()]
}

// droppedExternalName returns the name of a live Workspace's state, if the earlier step does not
// state it and the provider would fall back to another.
func (w *workspace) droppedExternalName() string {
	if name := w.live.ExternalName(); w.ExternalName() == "" && name != w.live.Name() {
		return name
	}
	return ""
}

func (w *workspace) stateName() string {
	return cmp.Or(w.ExternalName(), w.live.ExternalName(), w.live.Name(), w.Name())
}

func (w *workspace) claimOn(s stay) claim {
	if s.next == nil || s.next.ID == "" || w.OnlyObserves() {
		return claim{}
	}
	c := claim{label: s.next.ID}
	name, wasNamed := w.stateName(), cmp.Or(w.live.ExternalName(), w.live.Name())
	if name != "" {
		c.id = s.next.StateID(name)
		c.isHeld = s.now != nil && s.now.ID == s.next.ID && wasNamed == name && !w.live.OnlyObserves()
	}
	if w.choosesStateName() {
		c.label = c.id
	}
	return c
}

// claimWhileHeld returns the state that a held Workspace goes on having.
func (p *planner) claimWhileHeld(w *workspace) claim {
	if !w.live.Exists() || w.live.OnlyObserves() {
		return claim{}
	}
	if key, isComposed := p.index.observedConfigs()[w.liveConfig()]; isComposed {
		place := p.placeOf(w.live, p.snap.Observed(key).ConfigSpec())
		return claim{id: place.StateID(cmp.Or(w.live.ExternalName(), w.live.Name())), isHeld: true}
	}
	if label, _ := w.live.Label(stateLabel); w.choosesStateName() {
		return claim{id: label, isHeld: true}
	}
	return claim{}
}

// The backend puts the name into a label, and into a Secret's name.
var validKubernetesState = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

func (w *workspace) checkStateName(s stay) *problem.Problem {
	if s.next == nil || s.next.Type != tfcode.Kubernetes || !w.choosesStateName() {
		return nil
	}
	const maxLabel = 63
	if name := w.stateName(); len(name) <= maxLabel && validKubernetesState.MatchString(name) {
		return nil
	}
	return w.problem(problem.InvalidStateName, "has a name under which the Kubernetes backend cannot store a state",
		"set its annotation "+api.ExternalNameAnnotation+" to at most 63 lower-case letters, digits and dashes")
}

// rivalsIn returns, by key, why Workspaces of this XR cannot have their states.
func rivalsIn(decisions []decision) map[string]*problem.Problem {
	// Nearly every state has one claim, and needs no list.
	first, contested := make(map[string]*decision, len(decisions)), map[string][]*decision{}
	for i := range decisions {
		d := &decisions[i]
		switch id := d.claim.id; {
		case id == "":
		case first[id] == nil:
			first[id] = d
		default:
			contested[id] = append(contested[id], d)
		}
	}
	rivals := map[string]*problem.Problem{}
	for id, others := range contested {
		sharing := append([]*decision{first[id]}, others...)
		var holders []*decision
		for _, d := range sharing {
			if d.claim.isHeld {
				holders = append(holders, d)
			}
		}
		for _, d := range sharing {
			if other := anyOther(holders, d); d.claim.isHeld && other != "" {
				rivals[d.key] = d.stateInUse(other)
			} else if other := anyOther(sharing, d); !d.claim.isHeld && other != "" {
				rivals[d.key] = d.problem(problem.SharedState, "would share its state with "+other+destroying, ownState)
			}
		}
	}
	return rivals
}

func anyOther(all []*decision, d *decision) string {
	for _, other := range all {
		if other != d {
			return "Workspace " + strconv.Quote(other.key)
		}
	}
	return ""
}

const (
	destroying = ", and each would destroy the other's resources"
	ownState   = "give it another " + api.ExternalNameAnnotation + " or backend, or managementPolicies: [Observe]"
)

func (d *decision) stateInUse(other string) *problem.Problem {
	if !d.claim.isHeld {
		return d.problem(problem.StateInUse, "would share its state with "+other+destroying, ownState)
	}
	return d.problem(problem.StateInUse, "shares its state with "+other+", and each can destroy the other's resources",
		"pause both, and give one managementPolicies: [Observe], or a state of its own with terraform.allowBackendChange")
}

// fetchRivalElsewhere returns why a Workspace cannot have its state for the sake of one that
// this XR does not compose: another XR's, or one that was dropped and has yet to destroy.
func (p *planner) fetchRivalElsewhere(d *decision) *problem.Problem {
	if d.claim.id == "" || !d.choosesStateName() || !p.snap.XR.V2 {
		return nil
	}
	if d.hasOwnSuffix() && (d.claim.isHeld || len(p.snap.Ours(configRole)) == 0) {
		// Only a Workspace that this XR has dropped can have that suffix, and its config would be here.
		return nil
	}
	var pending *problem.Problem
	for _, kind := range p.fetchRivalKinds(d) {
		labelled := p.fetch(api.ByLabel(kind, stateLabel, d.claim.label))
		namesake := p.fetchNamesake(d, kind)
		pending = cmp.Or(pending, labelled.Pending, namesake.Pending)
		for _, item := range slices.Concat(labelled.Items, namesake.Items) {
			if !p.isComposedHere(item) {
				return d.stateInUse(p.nameOfRival(item.ID()))
			}
		}
	}
	return pending
}

func (d *decision) hasOwnSuffix() bool { return d.config != nil && d.config.hasOwnSuffix }

// fetchNamesake finds the Workspace whose generated name a newcomer has as its external name,
// if both are in one place. It cannot look in other namespaces.
func (p *planner) fetchNamesake(d *decision, kind api.ID) api.Answer {
	kind.Namespace, kind.Name = d.namespace, d.ExternalName()
	provider, _ := api.ProviderOf(kind.APIVersion)
	if d.claim.isHeld || !validKubernetesState.MatchString(kind.Name) || provider.Namespaced && d.namespace == "" {
		return api.Answer{}
	}
	answer := p.fetch(api.ByName(kind.Scoped()))
	if label, _ := answer.First().Label(stateLabel); label != d.stay.next.ID {
		answer.Items = nil
	}
	return answer
}

// isComposedHere reports whether the cluster's Workspace is one of an earlier step.
func (p *planner) isComposedHere(r api.Resource) bool {
	key, isObserved := p.index.observedWorkspaces()[withoutVersion(r.ID().Scoped())]
	return isObserved && p.snap.Earlier(key).Exists()
}

func withoutVersion(id api.ID) api.ID {
	id.APIVersion = id.Group()
	return id
}

// fetchRivalKinds returns the Workspace's own kind, in every namespace. A newcomer also looks in
// the other groups that the cluster has, since asking for a missing one fails the reconcile.
func (p *planner) fetchRivalKinds(d *decision) []api.ID {
	own := api.ID{APIVersion: d.APIVersion(), Kind: api.KindWorkspace}
	kinds := []api.ID{own}
	if d.claim.isHeld || d.hasOwnSuffix() || p.snap.XR.InCluster && !p.snap.AnswersSchemas() {
		return kinds
	}
	for _, kind := range api.WorkspaceKinds {
		if kind.Group() == own.Group() {
			continue
		}
		if !p.snap.XR.InCluster {
			kinds = append(kinds, kind)
		} else if schema := p.fetch(api.SchemaOf(kind)); len(schema.Items) > 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// nameOfRival tells a tenant nothing of other namespaces.
func (p *planner) nameOfRival(id api.ID) string {
	if tenant := p.snap.XR.TenantNamespace; tenant != "" && tenant != id.Namespace {
		return "a Workspace outside this namespace"
	}
	return id.String()
}

func externalNamesOf(workspaces []*workspace) map[string]bool {
	all := map[string]bool{}
	for _, w := range workspaces {
		if name := w.ExternalName(); name != "" {
			all[name] = true
		}
	}
	return all
}
