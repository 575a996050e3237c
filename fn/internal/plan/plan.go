// Package plan is what consumers return, and the one place that acts on it.
// Apply alone keeps what was observed, holds a resource back, and sets readiness.
package plan

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A Plan says what should exist. An observed resource of this function for
// which it has no item is deleted.
type Plan struct {
	Items []Item
	// Edits has at most one edit for each resource.
	Edits []Edit
	Uses  []Use
	// Purges has the keys of observed wrappers that would orphan what is in them, and must not if they go now.
	Purges []string
	// Mounts has the Secrets that the input tells a provider to read. It includes those
	// of a blocked config, as even the reason for that tells something of them.
	Mounts []Mount

	// Queries has all that the consumer asked about, whether or not it was answered.
	Queries []api.Query
	// Reads has the credentials that are read at the far end, and needed here too.
	Reads []*credential.Credential
	// Used has the credentials that serve anything, and Served says how much is served.
	Used   []*credential.Credential
	Served []Count
	// Problems need not repeat why an item or edit is blocked.
	Problems problem.List
}

// Add makes another plan part of this one.
func (p *Plan) Add(other Plan) {
	p.Items = join(p.Items, other.Items)
	p.Edits = join(p.Edits, other.Edits)
	p.Uses = join(p.Uses, other.Uses)
	p.Purges = join(p.Purges, other.Purges)
	p.Mounts = join(p.Mounts, other.Mounts)
	p.Queries = join(p.Queries, other.Queries)
	p.Reads = join(p.Reads, other.Reads)
	p.Used = join(p.Used, other.Used)
	p.Served = join(p.Served, other.Served)
	p.Problems = join(p.Problems, other.Problems)
}

// join copies only if both lists have something, as most plans leave most empty.
func join[V any](first, second []V) []V {
	if len(first) == 0 {
		return slices.Clip(second)
	}
	return append(first, second...)
}

// An Item is a resource that this function composes.
type Item struct {
	// Key may be empty for a blocked item, if even that is not known.
	Key string
	// Origin is stored on the object, so that it can be found again while its key
	// is not known.
	Origin string
	// Object is nil if the resource is to stay as it was observed.
	Object api.Object
	// Blocked is why there is no object, for an item that the input asks for. If
	// none was observed either, the XR is not Ready.
	Blocked *problem.Problem
	// Withdrawn makes a blocked item go, as it holds a withdrawn credential.
	Withdrawn bool
	// Incomplete keeps the XR from being Ready, although the object is composed.
	Incomplete bool

	// After has the keys of earlier items that have to work before this is created.
	After []string
	// Until is the key of an earlier item that takes this one's place once it is composed.
	Until string
	// NamedBy is the path of the field that chose the object's name, if one did.
	// Crossplane would adopt an existing object of that name, and later delete it.
	NamedBy string

	// The rest is for package policy.

	// Carries has the sources of the values that the object holds or fetches.
	Carries []*credential.Source
	// Repository is set for one of Argo CD's Secrets.
	Repository *Repository
	// BesideWorkspace is true for an App's key that has to be in the namespace of a Workspace.
	BesideWorkspace bool
}

// A Mount is a Secret that a provider config reads.
type Mount struct {
	Path, Namespace string
	TenantChosen    bool
}

// A Repository says whom one of Argo CD's Secrets serves.
type Repository struct {
	At                 problem.Place
	URL, Type, Project string
	Template           bool
	// These say what a tenant wrote.
	TenantURL, TenantName bool
}

// An Edit changes, or holds, the resource of an earlier step.
type Edit struct {
	Key string
	// Change may be nil.
	Change api.Change
	// Blocked is why the change cannot be worked out now. A new resource is then
	// withheld, and a live one gets WhileHeld, which may be nil.
	Blocked   *problem.Problem
	WhileHeld api.Change

	// Needs is the key of an item without which the edit counts as blocked.
	Needs string
	// After has the keys of items that have to work before the resource is created.
	After []string
}

// A Use says that one composed resource has to be deleted after another. It
// comes to a Usage, if both will exist.
type Use struct {
	// Of and By are keys.
	Of, By string
	// OfShared takes the place of Of for a config that the XR does not compose.
	OfShared api.ID
	// ByLabel finds the user if Crossplane generates its name. Without one, the
	// Usage waits until that name is known.
	ByLabel api.Pair
	// Meta is set on the Usage.
	Meta api.Meta
}

// ComposedFor returns the keys of the observed resources of a role that may be
// for this origin. Format version 1 stored none, so one with none may be for any.
func ComposedFor(snap *api.Snapshot, role, origin string) []string {
	var keys []string
	for _, key := range snap.Ours(role) {
		if stored := snap.Observed(key).Annotation(api.OriginAnnotation); stored == origin || stored == "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
