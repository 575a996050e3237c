package api

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A WorkspaceChange sets those of its fields that are not zero.
type WorkspaceChange struct {
	Meta
	Module string
	Config ID
	Env    Env
	// Reconfigure adds the ReconfigureFlag to initArgs.
	Reconfigure bool
}

// ReconfigureFlag has init take the backend's settings as they are now, and move no state.
const ReconfigureFlag = "-reconfigure"

// Write implements Change.
func (c WorkspaceChange) Write(w *wire.Writer, r Resource) {
	forProvider := make([]wire.Field, 0, 2)
	if c.Module != "" {
		forProvider = append(forProvider, wire.S("module", c.Module))
	}
	if c.Env.list.Exists() {
		forProvider = append(forProvider, wire.F("env", c.Env.list))
	}
	if c.Reconfigure {
		args := append(r.body.Get("spec", "forProvider", "initArgs").Items(), wire.String(ReconfigureFlag))
		forProvider = append(forProvider, wire.F("initArgs", wire.List(args...)))
	}
	writeWorkspace(w, r, c.Meta, forProvider, func(old wire.Value) {
		if c.Config.Name == "" {
			w.CopyExcept(old)
			return
		}
		w.CopyExcept(old, "name", "kind")
		w.Text("name", c.Config.Name)
		if provider, _ := ProviderOf(c.Config.APIVersion); provider.Namespaced {
			w.Text("kind", c.Config.Kind)
		}
	})
}

// A WorkspacePin keeps a live Workspace's module, config and git variables, and all that says
// where its state is. Its other fields still follow the earlier step.
type WorkspacePin struct {
	Live *Workspace
	// PinsVariable chooses the variables to keep beside git's. It may be nil.
	PinsVariable func(name string) bool
	// Label is added if it has a value, and the Workspace lacks it.
	Label Pair
}

// Write implements Change.
func (p WorkspacePin) Write(w *wire.Writer, r Resource) {
	wanted, _ := r.AsWorkspace()
	live, next := p.Live.body.Get("spec", "forProvider"), r.body.Get("spec", "forProvider")
	var forProvider []wire.Field
	// A new entrypoint in the old module could be an empty directory.
	for _, name := range []string{"module", "source", "entrypoint", "inlineFormat"} {
		if pinned := live.Get(name); pinned.Text() != next.Text(name) {
			forProvider = append(forProvider, wire.F(name, pinned))
		}
	}
	forProvider = append(forProvider, wire.F("initArgs", p.Live.initArgs))
	isPinned := func(v Variable) bool { return v.IsForGit() || p.PinsVariable != nil && p.PinsVariable(v.Name) }
	env := slices.Concat(
		slices.DeleteFunc(wanted.Variables(), isPinned),
		slices.DeleteFunc(p.Live.Variables(), func(v Variable) bool { return !isPinned(v) }),
	)
	meta := p.Live.OwnMeta()
	if name := p.Live.ExternalName(); name != "" && (wanted.ExternalName() != "" || name != p.Live.Name()) {
		meta.Annotations = append(meta.Annotations, Pair{Name: ExternalNameAnnotation, Value: name})
	}
	if _, has := p.Live.Label(p.Label.Name); !has && p.Label.Value != "" {
		meta.Labels = append(meta.Labels, p.Label)
	}
	if p.Live.OnlyObserves() {
		// The state that it observes may be another's.
		policies := wire.F("managementPolicies", p.Live.policies)
		r = View(r.body.SetIn([]string{"spec"}, policies))
	}
	if len(env) > 0 || wanted.env.Exists() {
		forProvider = append(forProvider, wire.F("env", NewEnv(env).list))
	}
	writeWorkspace(w, r, meta, forProvider, func(wire.Value) { w.CopyExcept(p.Live.configRef) })
}

func writeWorkspace(w *wire.Writer, r Resource, m Meta, forProvider []wire.Field, writeConfigRef func(old wire.Value)) {
	old := r.parts()
	w.CopyExcept(r.body, "metadata", "spec")
	w.Object("metadata", func() {
		w.CopyExcept(old.metadata, "labels", "annotations")
		w.Object("labels", func() { mergePairs(w, old.metadata.Get("labels"), m.Labels) })
		w.Object("annotations", func() { mergePairs(w, old.metadata.Get("annotations"), m.Annotations) })
	})
	w.Object("spec", func() {
		w.CopyExcept(old.spec, "forProvider", "providerConfigRef")
		w.Object("forProvider", func() { w.Replace(old.spec.Get("forProvider"), forProvider...) })
		w.Object("providerConfigRef", func() { writeConfigRef(old.spec.Get("providerConfigRef")) })
	})
}

func mergePairs(w *wire.Writer, theirs wire.Value, ours []Pair) {
	w.CopyUnless(theirs, func(name string) bool {
		return slices.ContainsFunc(ours, func(p Pair) bool { return p.Name == name })
	})
	writePairs(w, ours)
}
