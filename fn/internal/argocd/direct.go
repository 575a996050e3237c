package argocd

import (
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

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
