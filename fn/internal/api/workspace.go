package api

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// KindWorkspace is the kind of a Workspace in every group.
const KindWorkspace = "Workspace"

// The values of a Workspace's source.
const (
	SourceRemote = "Remote"
	SourceInline = "Inline"
	SourceFlux   = "Flux"
)

// A Workspace is one of either provider.
type Workspace struct {
	Resource
	Provider Provider

	forProvider wire.Value
}

// AsWorkspace reports whether the resource is a Workspace.
func (r Resource) AsWorkspace() (Workspace, bool) {
	provider, ok := ProviderOf(r.APIVersion())
	if !ok || r.Kind() != KindWorkspace {
		return Workspace{}, false
	}
	return Workspace{Resource: r, Provider: provider, forProvider: r.body.Get("spec", "forProvider")}, true
}

// A Module is what a Workspace runs.
type Module struct {
	// Source says whether Text is an address or code.
	Source, Text string
	// JSON is true if Inline code is JSON.
	JSON bool
	// Entrypoint is the subdirectory in which the provider runs, or "" for the root.
	Entrypoint string
}

// Module returns the Workspace's module.
func (w Workspace) Module() Module {
	m := Module{
		Source: w.forProvider.Text("source"),
		Text:   w.forProvider.Text("module"),
		JSON:   w.forProvider.Text("inlineFormat") == "JSON",
	}
	if dir := w.forProvider.Text("entrypoint"); dir != "" {
		m.Entrypoint = path.Clean("/" + strings.ReplaceAll(dir, "../", ""))[1:]
	}
	return m
}

// ModuleText returns only the module's address or code.
func (w Workspace) ModuleText() string { return w.forProvider.Text("module") }

// ExternalNameAnnotation names a Workspace's state within its backend.
const ExternalNameAnnotation = "crossplane.io/external-name"

// ExternalName is empty until someone, or the provider, has set it.
func (w Workspace) ExternalName() string {
	name, _ := w.LookUpAnnotation(ExternalNameAnnotation)
	return name
}

// OnlyObserves reports whether the provider never applies or destroys for the Workspace.
func (w Workspace) OnlyObserves() bool {
	policies := w.body.Get("spec", "managementPolicies").Items()
	writes := func(policy wire.Value) bool { return policy.Text() != "Observe" && policy.Text() != "LateInitialize" }
	return len(policies) > 0 && !slices.ContainsFunc(policies, writes)
}

// InitArgs returns what the provider adds to the init command.
func (w Workspace) InitArgs() []string {
	var args []string
	for _, arg := range w.forProvider.Get("initArgs").Items() {
		args = append(args, arg.Text())
	}
	return args
}

// Config returns the config that the Workspace refers to, if it is in this namespace.
func (w Workspace) Config(namespace string) ID {
	ref := w.body.Get("spec", "providerConfigRef")
	id := ID{APIVersion: w.APIVersion(), Kind: KindProviderConfig, Name: cmp.Or(ref.Text("name"), "default")}
	switch {
	case w.Provider.Namespaced && ref.Text("kind") == KindProviderConfig:
		id.Namespace = namespace
	case w.Provider.Namespaced:
		id.Kind = KindClusterProviderConfig
	}
	return id
}

// A Variable is an entry of a Workspace's env. It has a value or a Secret's key.
type Variable struct {
	Name, Value string
	From        SecretKey

	// theirs is the whole entry, if it was read. It may have other fields.
	theirs wire.Value
}

// IsForGit reports whether git reads the variable.
func (v Variable) IsForGit() bool { return strings.HasPrefix(v.Name, gitconfig.VariablePrefix) }

func (v Variable) encode() wire.Value {
	switch {
	case v.theirs.Exists():
		return v.theirs
	case v.From.Name != "":
		return wire.Map(wire.S("name", v.Name), v.From.field("secretKeyRef"))
	}
	return wire.Map(wire.S("name", v.Name), wire.F("value", wire.String(v.Value)))
}

// ValueOrOrigin returns the value, or else words for the key that has it.
func (v Variable) ValueOrOrigin() (text string, isOrigin bool) {
	key := cmp.Or(v.From, readSecretKey(v.theirs.Get("configMapKeyRef")))
	if v.Value != "" || key.Name == "" {
		return v.Value, false
	}
	return key.Namespace + "/" + key.Name + "/" + key.Key, true
}

// Variables returns the Workspace's env.
func (w Workspace) Variables() []Variable { return w.VariablesThat(func(string) bool { return true }) }

// VariablesThat returns the variables whose names pass a test.
func (w Workspace) VariablesThat(test func(name string) bool) []Variable {
	var all []Variable
	for v := range w.forProvider.Get("env").EachItem() {
		if name := v.Text("name"); test(name) {
			value, _ := v.Get("value").Scalar()
			all = append(all, Variable{Name: name, Value: value, From: readSecretKey(v.Get("secretKeyRef")), theirs: v})
		}
	}
	return all
}

// An Env is a whole env, encoded once for the Workspaces that share it.
type Env struct{ list wire.Value }

// Size returns about how many bytes it adds to a Workspace.
func (e Env) Size() int { return e.list.Size() }

// NewEnv encodes variables.
func NewEnv(variables []Variable) Env {
	items := make([]wire.Value, len(variables))
	for i, v := range variables {
		items[i] = v.encode()
	}
	return Env{list: wire.List(items...)}
}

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

// ApplyTo implements Change.
func (c WorkspaceChange) ApplyTo(r Resource) Resource {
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
	return editWorkspace(r, c.Meta, forProvider, func(w *wire.Writer, old wire.Value) {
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

// ApplyTo implements Change.
func (p WorkspacePin) ApplyTo(r Resource) Resource {
	wanted, _ := r.AsWorkspace()
	var forProvider []wire.Field
	// A new entrypoint in the old module could be an empty directory.
	for _, name := range []string{"module", "source", "entrypoint", "inlineFormat"} {
		if pinned := p.Live.forProvider.Get(name); pinned.Text() != wanted.forProvider.Text(name) {
			forProvider = append(forProvider, wire.F(name, pinned))
		}
	}
	forProvider = append(forProvider, wire.F("initArgs", p.Live.forProvider.Get("initArgs")))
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
		policies := wire.F("managementPolicies", p.Live.body.Get("spec", "managementPolicies"))
		r = View(r.body.SetIn([]string{"spec"}, policies))
	}
	if len(env) > 0 || wanted.forProvider.Get("env").Exists() {
		forProvider = append(forProvider, wire.F("env", NewEnv(env).list))
	}
	return editWorkspace(r, meta, forProvider, func(w *wire.Writer, _ wire.Value) {
		w.CopyExcept(p.Live.body.Get("spec", "providerConfigRef"))
	})
}

func editWorkspace(
	r Resource,
	m Meta,
	forProvider []wire.Field,
	writeConfigRef func(*wire.Writer, wire.Value),
) Resource {
	meta, spec := r.body.Get("metadata"), r.body.Get("spec")
	return View(wire.Build(func(w *wire.Writer) {
		w.CopyExcept(r.body, "metadata", "spec")
		w.Object("metadata", func() {
			w.CopyExcept(meta, "labels", "annotations")
			w.Object("labels", func() { mergePairs(w, meta.Get("labels"), m.Labels) })
			w.Object("annotations", func() { mergePairs(w, meta.Get("annotations"), m.Annotations) })
		})
		w.Object("spec", func() {
			w.CopyExcept(spec, "forProvider", "providerConfigRef")
			w.Object("forProvider", func() { w.Replace(spec.Get("forProvider"), forProvider...) })
			w.Object("providerConfigRef", func() { writeConfigRef(w, spec.Get("providerConfigRef")) })
		})
	}))
}

func mergePairs(w *wire.Writer, theirs wire.Value, ours []Pair) {
	for name, value := range theirs.Fields() {
		if !slices.ContainsFunc(ours, func(p Pair) bool { return p.Name == name }) {
			w.Value(name, value)
		}
	}
	writePairs(w, ours)
}
