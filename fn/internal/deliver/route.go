// Package deliver has the ways in which an object reaches its place: directly,
// inside a provider-kubernetes Object, or as an ExternalSecret that makes it there.
package deliver

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Route gets objects to a cluster.
type Route interface {
	// ID has to be part of every key. Crossplane cannot move a resource, or change
	// its kind, under one key.
	ID() string
	// Config returns the provider-kubernetes config, if the route has one.
	Config() string
	// Send returns what to compose under a key so that an object arrives. The hint
	// makes a generated name readable.
	Send(key, hint string, o api.Object, fate api.Fate) api.Object
}

// Direct composes the object itself.
type Direct struct{}

// ID implements Route.
func (Direct) ID() string { return "" }

// Config implements Route.
func (Direct) Config() string { return "" }

// Send implements Route. Only a wrapper can be orphaned.
func (Direct) Send(_, _ string, o api.Object, _ api.Fate) api.Object { return o }

// wrapped composes a provider-kubernetes Object.
type wrapped struct {
	xr     api.XR
	config v1alpha1.ProviderConfigRef
	// namespace is empty for the cluster-scoped group.
	namespace string
	// isElsewhere is true if that is not the helper namespace.
	isElsewhere bool
}

// Via returns the route through a provider-kubernetes config.
func Via(xr api.XR, config v1alpha1.ProviderConfigRef, helperNamespace string) Route {
	return via(xr, config, helperNamespace)
}

func via(xr api.XR, config v1alpha1.ProviderConfigRef, helperNamespace string) wrapped {
	w := wrapped{xr: xr, config: config}
	if xr.Namespace != "" {
		w.config.Kind = cmp.Or(config.Kind, api.KindClusterProviderConfig)
	}
	// Only the namespaced group has kinds of config.
	if w.config.Kind != "" {
		w.namespace = helperNamespace
	}
	return w
}

// Beside returns the route to the cluster that a composed resource, in some namespace, goes to.
func Beside(xr api.XR, r api.Resource, namespace, helperNamespace string) Route {
	if !r.IsWrapper() {
		return Direct{}
	}
	w := via(xr, v1alpha1.ProviderConfigRef{Kind: r.WrapperConfigKind(), Name: r.WrapperConfig()}, helperNamespace)
	// A config of this kind is found only in the Object's own namespace.
	if w.config.Kind == api.KindProviderConfig && namespace != "" && namespace != helperNamespace {
		w.namespace, w.isElsewhere = namespace, true
	}
	return w
}

func (w wrapped) ID() string {
	if w.isElsewhere {
		return w.config.Kind + "/" + w.namespace + "/" + w.config.Name
	}
	return w.config.Kind + "/" + w.config.Name
}

func (w wrapped) Config() string { return w.config.Name }

func (w wrapped) Send(key, hint string, o api.Object, fate api.Fate) api.Object {
	return api.Wrapper{
		Header: api.Header{
			ID:   api.WrapperID(w.namespace, w.xr.Object(hint, key)),
			Meta: api.Meta{Annotations: o.Head().Annotations},
		},
		ConfigKind: w.config.Kind, ConfigName: w.config.Name, Fate: fate, Manifest: o,
	}
}
