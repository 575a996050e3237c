package api

import (
	"cmp"
	"path"
	"strings"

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

// A Workspace is one of either provider. The fields that are asked for again and again are read in one pass.
type Workspace struct {
	Resource
	Provider Provider

	apiVersion, name, externalName string
	annotations                    wire.Value
	configRef, policies            wire.Value
	module                         Module
	initArgs, env                  wire.Value
}

// AsWorkspace reports whether the resource is a Workspace. If not, it returns one that does not exist.
func (r Resource) AsWorkspace() (*Workspace, bool) {
	top := r.parts()
	provider, ok := ProviderOf(top.apiVersion)
	if !ok || top.kind != KindWorkspace {
		return &Workspace{}, false
	}
	w := &Workspace{Resource: r, Provider: provider, apiVersion: top.apiVersion}
	for name, value := range top.metadata.Members() {
		switch name {
		case "name":
			w.name = value.Text()
		case "annotations":
			w.annotations = value
		}
	}
	w.externalName, _ = w.annotations.Get(ExternalNameAnnotation).Scalar()
	var forProvider wire.Value
	for name, value := range top.spec.Members() {
		switch name {
		case "providerConfigRef":
			w.configRef = value
		case "managementPolicies":
			w.policies = value
		case "forProvider":
			forProvider = value
		}
	}
	w.readForProvider(forProvider)
	return w, true
}

func (w *Workspace) readForProvider(forProvider wire.Value) {
	for name, value := range forProvider.Members() {
		switch name {
		case "source":
			w.module.Source = value.Text()
		case "module":
			w.module.Text = value.Text()
		case "inlineFormat":
			w.module.JSON = value.Text() == "JSON"
		case "entrypoint":
			w.module.Entrypoint = value.Text()
		case "initArgs":
			w.initArgs = value
		case "env":
			w.env = value
		}
	}
	if dir := w.module.Entrypoint; dir != "" {
		w.module.Entrypoint = path.Clean("/" + strings.ReplaceAll(dir, "../", ""))[1:]
	}
}

// APIVersion returns the group and version.
func (w *Workspace) APIVersion() string { return w.apiVersion }

// Name is empty for a desired Workspace whose name Crossplane generates.
func (w *Workspace) Name() string { return w.name }

// Annotation returns an annotation, or "".
func (w *Workspace) Annotation(name string) string { return w.annotations.Text(name) }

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
func (w *Workspace) Module() Module { return w.module }

// ExternalNameAnnotation names a Workspace's state within its backend.
const ExternalNameAnnotation = "crossplane.io/external-name"

// ExternalName is empty until someone, or the provider, has set it.
func (w *Workspace) ExternalName() string { return w.externalName }

// OnlyObserves reports whether the provider never applies or destroys for the Workspace.
func (w *Workspace) OnlyObserves() bool {
	for policy := range w.policies.EachItem() {
		if policy.Text() != "Observe" && policy.Text() != "LateInitialize" {
			return false
		}
	}
	return w.policies.Kind() == wire.KindList && w.policies.Len() > 0
}

// InitArgs returns what the provider adds to the init command.
func (w *Workspace) InitArgs() []string {
	var args []string
	for arg := range w.initArgs.EachItem() {
		args = append(args, arg.Text())
	}
	return args
}

// Config returns the config that the Workspace refers to, if it is in this namespace.
func (w *Workspace) Config(namespace string) ID {
	ref := w.configRef
	id := ID{APIVersion: w.APIVersion(), Kind: KindProviderConfig, Name: cmp.Or(ref.Text("name"), "default")}
	switch {
	case w.Provider.Namespaced && ref.Text("kind") == KindProviderConfig:
		id.Namespace = namespace
	case w.Provider.Namespaced:
		id.Kind = KindClusterProviderConfig
	}
	return id
}
