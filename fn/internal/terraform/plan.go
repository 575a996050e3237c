// Package terraform corrects the sources of Workspaces, and composes the
// configs, Secrets and Usages that they need.
package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The roles of this package's resource keys.
const (
	configRole = "config"
	secretRole = "files"
	usageRole  = "usage"
)

const (
	// configLabel names our config on everything that belongs with it.
	configLabel = names.Domain + "provider-config"
	// workspaceLabel lets a Usage find a Workspace whose name is generated.
	workspaceLabel      = names.Domain + "workspace"
	workspaceAnnotation = names.Domain + "workspace-resource"
	rewrittenAnnotation = names.Domain + "rewritten"
)

type planner struct {
	run   *compose.Run
	creds *credential.Set
	// in is nil if the input has no terraform section.
	in      *v1alpha1.Terraform
	section *compose.Entry

	selector      *compose.Selector
	selectorKnown bool
	nested        []grant
	// nestedKnown is false while a nested credential's name is not known.
	nestedKnown bool
	declared    *declaration

	configs  map[configKey]*config
	existing existingConfigs
	// referenced has the configs' names in observed Workspaces, once it is needed.
	referenced map[string]bool
	// wired has the config that each Workspace was given in this run.
	wired map[string]*config
}

// Plan serves the Workspaces of earlier steps. With no input, it still looks
// after those that it served before.
func Plan(run *compose.Run, in *v1alpha1.Terraform, creds *credential.Set) {
	p := &planner{
		run: run, creds: creds, in: in, section: run.At("terraform"),
		configs: map[configKey]*config{}, wired: map[string]*config{}, existing: existingConfigs{run: run},
	}
	if in != nil {
		p.readSection()
	}
	var keys []string
	for key, resource := range run.Request.Desired.Resources {
		if tfapi.IsWorkspace(resource.Body) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		p.serve(newWorkspace(run, key))
	}
	if in != nil {
		if run.NoteUnmatched(p.selector); len(keys) == 0 {
			run.Note("terraform: no earlier step composes a Workspace")
		}
	}
	p.retain()
}

func (p *planner) readSection() {
	// The selector stands apart, since the rest may wait for a Workspace that it
	// leaves out.
	e := p.run.At("terraform")
	p.selector = e.Selector("workspaces", p.in.Workspaces)
	p.selectorKnown = e.OK()
	p.nestedKnown = true
	for i, name := range p.in.NestedCredentials {
		c := p.creds.Named(p.section, compose.Index("nestedCredentials", i), name)
		if p.nestedKnown = p.nestedKnown && c != nil; c != nil {
			p.nested = append(p.nested, grant{credential: c, registry: c.Registry})
		}
	}
	if p.in.ProviderConfig != nil {
		p.declared = declare(p.run, p.section, p.in.ProviderConfig)
	}
}

func (p *planner) serve(w *workspace) {
	if p.in == nil || p.selectorKnown && !p.selector.Matches(w.body.Get("metadata", "labels"), w.key) {
		p.release(w, module{})
		return
	}
	if !w.checkScope() {
		return
	}
	m, ok := p.readModule(w)
	if !ok || !p.section.OK() || !p.selectorKnown || !p.nestedKnown {
		w.hold()
		return
	}
	p.checkInlineBackend(w, m)
	grants := p.withNested(m.grants, w)
	if len(grants) == 0 && p.declared == nil {
		p.release(w, m)
		return
	}
	c := p.configFor(w, m, grants)
	if c == nil || !p.keepsBackend(w, c.id, c.spec) || !p.othersKeepBackend(w, c) {
		w.hold()
		return
	}
	p.wire(w, m, c)
}

// release leaves a Workspace on its own config.
func (p *planner) release(w *workspace, m module) {
	w.checkArchiveRoot(m)
	switch {
	case !p.mayLeave(w):
		w.hold()
	case m.rewritten != "":
		p.run.Edit(w.key, w.with(edits{
			forProvider: []wire.Field{wire.S("module", m.text)},
			annotations: []wire.Field{wire.S(rewrittenAnnotation, m.rewritten)},
		}))
	}
}

// wire points a Workspace at one of our configs.
func (p *planner) wire(w *workspace, m module, c *config) {
	w.checkArchiveRoot(m)
	p.compose(c)
	p.wired[w.key] = c
	e := edits{
		labels:      append(make([]wire.Field, 0, 2), wire.S(configLabel, c.id.Name)),
		annotations: []wire.Field{wire.S(credential.Annotation, c.credentialNames), wire.S(rewrittenAnnotation, m.rewritten)},
		forProvider: make([]wire.Field, 0, 2),
		configRef:   c.reference(w),
	}
	if m.rewritten != "" {
		e.forProvider = append(e.forProvider, wire.S("module", m.text))
	}
	if env := c.env.mergeInto(w); env.Exists() {
		e.forProvider = append(e.forProvider, wire.F("env", env))
	}
	// A kind that the cluster does not have would wedge the XR.
	if *p.in.Usages && p.run.XR.V2 {
		e.labels = append(e.labels, p.protect(w, c))
	}
	p.run.Edit(w.key, w.with(e))
}
