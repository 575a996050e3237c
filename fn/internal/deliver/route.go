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
	Send(key, hint string, o api.Object) api.Object
}

// Direct composes the object itself.
type Direct struct{}

// ID implements Route.
func (Direct) ID() string { return "" }

// Config implements Route.
func (Direct) Config() string { return "" }

// Send implements Route.
func (Direct) Send(_, _ string, o api.Object) api.Object { return o }

// wrapped composes a provider-kubernetes Object.
type wrapped struct {
	xr     api.XR
	config v1alpha1.ProviderConfigRef
	// namespace is empty for the cluster-scoped group.
	namespace string
}

// Via returns the route through a provider-kubernetes config.
func Via(xr api.XR, config v1alpha1.ProviderConfigRef, helperNamespace string) Route {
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

func (w wrapped) ID() string { return w.config.Kind + "/" + w.config.Name }

func (w wrapped) Config() string { return w.config.Name }

func (w wrapped) Send(key, hint string, o api.Object) api.Object {
	return api.Wrapper{
		Header: api.Header{
			ID:   api.WrapperID(w.namespace, w.xr.Object(hint, key)),
			Meta: api.Meta{Annotations: o.Head().Annotations},
		},
		ConfigKind: w.config.Kind, ConfigName: w.config.Name, Manifest: o,
	}
}
