package argocd

import (
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A route gets a resource to Argo CD's namespace.
type route interface {
	// id is part of every resource key. Crossplane cannot move a resource or
	// change its kind under one key.
	id() string
	// configName is the provider-kubernetes config, if the route has one.
	configName() string
	// mayCarry reports whether a credential's value may take this route, and
	// refuses the input if not.
	mayCarry(c *credential.Credential) bool
	// mayName reports whether the user's name for a resource is free.
	mayName(e *compose.Entry, key string, id compose.ID) bool
	deliver(key, hint string, manifest wire.Value, annotations []wire.Field)
}

// directRoute composes the resource itself.
type directRoute struct{ run *compose.Run }

func (directRoute) id() string { return "" }

func (directRoute) configName() string { return "" }

func (d directRoute) mayCarry(c *credential.Credential) bool { return c.MayWriteTo(d.run.XR.Namespace) }

func (d directRoute) mayName(e *compose.Entry, key string, id compose.ID) bool {
	return d.run.Claim(e, "name", key, id)
}

func (d directRoute) deliver(key, _ string, manifest wire.Value, _ []wire.Field) {
	d.run.Put(key, manifest)
}
