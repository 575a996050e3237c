package terraform

import (
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// protect composes the Usages that keep a config and its Secret until the
// Workspace is destroyed. It returns the label that the Workspace needs.
func (p *planner) protect(w *workspace, c *config) wire.Field {
	label := wire.S(workspaceLabel, "")
	name := w.body.Text("metadata", "name")
	if name != "" {
		name = p.run.IDOf(w.key, w.body).Name
	}
	find := wire.M("resourceRef", wire.S("name", name))
	if name == "" {
		// Crossplane has yet to generate the name.
		label.Value = wire.String(p.run.XR.Object(w.key, w.key))
		find = wire.M("resourceSelector", wire.F("matchControllerRef", wire.Bool(true)), wire.M("matchLabels", label))
	}
	by := wire.M("by", wire.S("apiVersion", c.id.APIVersion), wire.S("kind", tfapi.KindWorkspace), find)
	p.composeUsage(w, c, c.id, by)
	if len(c.data) > 0 {
		p.composeUsage(w, c, c.secretID, by)
	}
	return label
}

func (p *planner) composeUsage(w *workspace, c *config, of compose.ID, by wire.Field) {
	key := names.Key(usageRole, w.key, w.key, of.Kind, of.Name)
	id := compose.ID{APIVersion: "protection.crossplane.io/v1beta1", Kind: "Usage", Namespace: w.namespace, Name: p.run.XR.Object(w.key, key)}
	ref := []wire.Field{wire.S("name", of.Name), {}}
	switch {
	case w.namespace != "" && of.Namespace != w.namespace:
		// The Usage has to be beside the Workspace. An empty namespace here
		// keeps Crossplane from looking for a cluster-scoped config in it.
		ref[1] = wire.F("namespace", wire.String(of.Namespace))
	case of.Namespace == "":
		id.Kind = "ClusterUsage"
	default:
		id.Namespace = of.Namespace
	}
	meta := c.meta()
	meta.Annotations = []wire.Field{wire.S(workspaceAnnotation, w.key)}
	p.run.Put(key, compose.Object(id, meta, wire.M("spec",
		wire.M("of", wire.S("apiVersion", of.APIVersion), wire.S("kind", of.Kind), wire.M("resourceRef", ref...)),
		by, wire.F("replayDeletion", wire.Bool(true)),
	)))
}
