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
