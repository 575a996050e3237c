package terraform

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A configKey is what Workspaces that share a config have in common.
type configKey struct {
	apiVersion, namespace string
	// original is the config that ours is a copy of, if it is one.
	original compose.ID
	// grants leaves out the nested credentials that every Workspace gets, so
	// that a change to those renames nothing.
	grants string
}

// A config is one of our provider configs, with its Secret.
type config struct {
	key, secretKey  string
	id, secretID    compose.ID
	spec            wire.Value
	data            []wire.Field
	env             environment
	credentialNames string
}

// configFor returns nil if the config is refused or has to wait.
func (p *planner) configFor(w *workspace, m module, grants []grant) *config {
	k := configKey{apiVersion: w.body.Text("apiVersion"), namespace: w.namespace}
	if p.declared == nil {
		k.original = w.api.ConfigOf(w.body, w.namespace)
	} else if p.declared.addBackend && m.hasBackend {
		w.refuse("has a backend in its module, and would get a second; set terraform.providerConfig.backend: {type: None}")
	}
	for _, g := range m.grants {
		k.grants += g.id()
	}
	for _, g := range p.nested {
		if g.credential.MadeBy(w.key) {
			k.grants += "\nwithout " + g.id()
		}
	}
	c, built := p.configs[k]
	if !built {
		hint := "git"
		if len(m.grants) > 0 {
			hint = m.grants[0].credential.Name
		}
		c = p.buildConfig(w, k, hint, grants)
		p.configs[k] = c
	}
	return c
}

func (p *planner) buildConfig(w *workspace, k configKey, hint string, grants []grant) *config {
	base, baseOK := p.baseSpec(w, k.original)
	a, accessOK := p.accessFor(grants, w.api)
	if !accessOK {
		return nil
	}
	if w.api.Old && !a.env.isEmpty() {
		w.refuse("needs env for an SSH key, a certificate or two tokens on one host, and " + w.api.Group + " has none; move to tf.upbound.io")
	}
	c := p.newConfig(w, k, hint, len(a.env.secrets) > 0)
	var given []string
	for _, g := range grants {
		baseOK = g.credential.MayWriteTo(p.exposedIn(w, c)) && baseOK
		given = append(given, g.credential.Name)
	}
	if !baseOK || !p.mount(w, c, base, a.files) {
		return nil
	}
	for _, s := range a.env.secrets {
		c.data = append(c.data, compose.Datum(s.name, s.value.Reveal()))
	}
	c.credentialNames, c.env = strings.Join(given, ","), a.env
	c.env.bind(c.secretID, w.api.Namespaced)
	return c
}

// exposedIn returns the Secret's namespace, unless the author chose that.
func (p *planner) exposedIn(w *workspace, c *config) string {
	if c.secretID.Namespace == w.namespace {
		return w.namespace
	}
	return ""
}

// newConfig names a config and its Secret.
func (p *planner) newConfig(w *workspace, k configKey, hint string, envReadsSecret bool) *config {
	c := &config{id: compose.ID{APIVersion: k.apiVersion, Kind: cmp.Or(k.original.Kind, v1alpha1.KindProviderConfig)}}
	if c.id.Kind == v1alpha1.KindProviderConfig {
		c.id.Namespace = w.namespace
	}
	// A namespaced config or env reads Secrets only beside the Workspace.
	beside := w.api.Namespaced && (c.id.Namespace != "" || envReadsSecret)
	identity := []string{w.api.Group, w.namespace, k.original.Kind, k.original.Name, k.grants}
	c.key = names.Key(configRole, hint, identity...)
	c.secretKey = names.Key(secretRole, hint, append(identity, strconv.FormatBool(beside))...)
	c.id.Name = p.run.XR.Object(hint, c.key)
	c.secretID = compose.SecretID(w.namespace, p.run.XR.Object(hint, c.secretKey))
	if !beside {
		c.secretID.Namespace = cmp.Or(p.run.Observed(c.secretKey).Text("metadata", "namespace"), p.run.SecretNamespace)
	}
	return c
}

// baseSpec returns the spec that our files are added to.
func (p *planner) baseSpec(w *workspace, original compose.ID) (wire.Value, bool) {
	if p.declared != nil {
		return p.declared.specFor(w), true
	}
	if original.Kind == v1alpha1.KindClusterProviderConfig && p.run.XR.Namespace != "" {
		w.refuse("uses " + original.String() + ", which a namespaced XR cannot copy without exposing it or losing its Secrets; " +
			"declare terraform.providerConfig, or give the Workspace a providerConfigRef of kind ProviderConfig")
		return wire.Value{}, false
	}
	return p.existing.next(w, original)
}

func (c *config) meta() compose.Meta {
	return compose.Meta{Labels: []wire.Field{wire.S(configLabel, c.id.Name)}}
}

func (p *planner) compose(c *config) {
	if p.run.Has(c.key) {
		return
	}
	p.run.Put(c.key, compose.Object(c.id, c.meta(), wire.F("spec", c.spec)))
	if c.data = append(c.data, p.keysStillRead(c)...); len(c.data) > 0 {
		p.run.Put(c.secretKey, compose.Object(c.secretID, c.meta(), wire.M("data", c.data...)))
	}
}

// reference returns the Workspace's providerConfigRef.
func (c *config) reference(w *workspace) wire.Field {
	kind := ""
	if w.api.Namespaced {
		kind = c.id.Kind
	}
	return w.body.Get("spec").Edit("providerConfigRef", wire.S("name", c.id.Name), wire.S("kind", kind))
}
