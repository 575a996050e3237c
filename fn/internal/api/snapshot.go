package api

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// An XR is the composite resource.
type XR struct {
	names.Owner
	UID string
	// TenantNamespace is the XR's namespace or its claim's, if it has either.
	TenantNamespace string
	// V2 is true if the request shows Crossplane 2.
	V2 bool
	// InCluster is false under crossplane render, which runs one reconcile and
	// has no API server to ask.
	InCluster bool
	// Condition is GitAccessReady as the last reconcile left it.
	Condition Condition
}

func readXR(req *wire.Request) XR {
	composite := View(req.Observed.Composite.Body)
	id, spec := composite.ID(), composite.body.Get("spec")
	// crossplane render adds spec.crossplane to any XR whose XRD it lacks, but
	// only a cluster chooses a revision.
	machinery := spec.Get("crossplane")
	isModern := machinery.Get("compositionRevisionRef").Exists()
	xr := XR{
		Owner:           names.Owner{Group: id.Group(), Kind: id.Kind, Namespace: id.Namespace, Name: id.Name},
		UID:             composite.body.Text("metadata", "uid"),
		TenantNamespace: id.Namespace,
		V2:              req.HasCapabilities || machinery.Exists(),
		InCluster:       isModern || spec.Get("compositionRevisionRef").Exists(),
		Condition:       composite.Condition(GitAccessReady),
	}
	// Only a legacy XR has a claim. On any other, claimRef is a field that its
	// author wrote.
	if id.Namespace == "" && !isModern {
		xr.TenantNamespace = spec.Text("claimRef", "namespace")
	}
	return xr
}

// A Snapshot is what Crossplane sent with one call. It is read only. A key is a
// composition resource name.
type Snapshot struct {
	XR XR
	// Meter is the one thing that changes: each stage tells it of its work.
	Meter *budget.Meter

	request       *wire.Request
	earlierByKind map[string][]string
	oursByRole    map[string][]string
}

// NewSnapshot indexes a request.
func NewSnapshot(req *wire.Request, meter *budget.Meter) *Snapshot {
	meter.Spend(budget.Resources, len(req.Desired.Resources)+len(req.Observed.Resources), 2*time.Microsecond)
	s := &Snapshot{
		XR: readXR(req), request: req, Meter: meter,
		earlierByKind: map[string][]string{}, oursByRole: map[string][]string{},
	}
	for key, resource := range req.Desired.Resources {
		kind := resource.Body.Text("kind")
		s.earlierByKind[kind] = append(s.earlierByKind[kind], key)
	}
	for key := range req.Observed.Resources {
		if role := names.RoleOf(key); role != "" {
			s.oursByRole[role] = append(s.oursByRole[role], key)
		}
	}
	return s
}

// Request returns what the snapshot was made from.
func (s *Snapshot) Request() *wire.Request { return s.request }

// Earlier returns a resource as the earlier steps want it.
func (s *Snapshot) Earlier(key string) Resource { return View(s.request.Desired.Resources[key].Body) }

// EarlierKeys returns the sorted keys of the earlier steps' resources of these
// kinds, in whichever group.
func (s *Snapshot) EarlierKeys(kinds ...string) []string {
	var keys []string
	for _, kind := range kinds {
		keys = append(keys, s.earlierByKind[kind]...)
	}
	slices.Sort(keys)
	return keys
}

// Observed returns a composed resource as it is in the cluster.
func (s *Snapshot) Observed(key string) Resource { return View(s.request.Observed.Resources[key].Body) }

// ObservedKeys returns the sorted keys of the observed resources of these kinds.
// It reads every resource.
func (s *Snapshot) ObservedKeys(kinds ...string) []string {
	var keys []string
	for key, resource := range s.request.Observed.Resources {
		if slices.Contains(kinds, resource.Body.Text("kind")) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Ours returns the keys, in no order, of this function's observed resources of a role.
func (s *Snapshot) Ours(role string) []string { return s.oursByRole[role] }

// AllOurs is Ours for every role.
func (s *Snapshot) AllOurs() []string {
	return slices.Concat(slices.Collect(maps.Values(s.oursByRole))...)
}

// EarlierID returns the identity that an earlier step's resource has or will
// have. Crossplane pins the name and namespace of what it has observed.
func (s *Snapshot) EarlierID(key string) ID {
	id := s.Earlier(key).ID()
	observed := s.Observed(key).body.Get("metadata")
	id.Name = cmp.Or(observed.Text("name"), id.Name)
	if observed.Exists() {
		id.Namespace = observed.Text("namespace")
	}
	id.Namespace = cmp.Or(s.XR.Namespace, id.Namespace)
	return id.Scoped()
}

// Scoped drops the namespace of a kind that is known to have none, which a
// manifest may still state.
func (id ID) Scoped() ID {
	provider, isProviders := ProviderOf(id.APIVersion)
	if isProviders && !provider.Namespaced || id.Kind == KindClusterProviderConfig || id.Group() == clusterObjects {
		id.Namespace = ""
	}
	return id
}

// StepCredentials returns the keys and values of each of the step's credentials.
func (s *Snapshot) StepCredentials() map[string]map[string]string { return s.request.Credentials }

// ConnectionDetails returns those of an observed resource.
func (s *Snapshot) ConnectionDetails(key string) map[string]string {
	return s.request.Observed.Resources[key].ConnectionDetails()
}
