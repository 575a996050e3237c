package terraform

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A declaration is the input's providerConfig, expanded.
type declaration struct {
	run     *compose.Run
	section *compose.Entry
	in      *v1alpha1.ProviderConfig

	configuration, backendFile string
	// addBackend is true if a Kubernetes backend is ours to write.
	addBackend             bool
	stateNamespace, suffix string
	files                  []declaredFile
}

// A declaredFile is a credentials entry. Its Secret's namespace may depend on
// the Workspace.
type declaredFile struct {
	field     string
	entry     wire.Value
	namespace ref.Text
	// tenant is true if a tenant chose the Secret.
	tenant bool
}

const declaredAt = "providerConfig."

var (
	// A suffix is a label value, and part of a Secret's name.
	validSuffix = regexp.MustCompile(`^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$`)
	// Terraform keeps this ending for the chunks of a large state.
	chunkSuffix = regexp.MustCompile(`(^|-)\d+$`)
)

func declare(run *compose.Run, e *compose.Entry, in *v1alpha1.ProviderConfig) *declaration {
	d := &declaration{run: run, section: e, in: in, stateNamespace: run.SecretNamespace}
	var own tfcode.Module
	d.configuration, own = readCode(e, declaredAt+"configuration", in.Configuration)
	d.backendFile, _ = readCode(e, declaredAt+"backendFile", in.BackendFile)
	d.addBackend = !own.HasBackend && in.BackendFile == ""
	if b := in.Backend; b != nil {
		d.readBackend(b, own.HasBackend)
	}
	for i, c := range in.Credentials {
		d.readFile(compose.Index(declaredAt+"credentials", i), c)
	}
	return d
}

func readCode(e *compose.Entry, field, template string) (string, tfcode.Module) {
	code, err := tfcode.Interpolate(e.Text(field, template))
	var m tfcode.Module
	if err == nil && code != "" {
		m, err = tfcode.Scan(code, false)
	}
	if err != nil {
		e.Refuse(field, err.Error())
	}
	return code, m
}

func (d *declaration) readBackend(b *v1alpha1.Backend, inConfiguration bool) {
	const at = declaredAt + "backend"
	e := d.section
	if d.addBackend = b.Type != v1alpha1.BackendNone; d.addBackend && inConfiguration {
		e.Refuse(at, "is a second backend, as configuration has one; remove either")
	}
	if b.Namespace != "" {
		d.stateNamespace = e.CheckNamespace(at+".namespace", e.Trusted(at+".namespace", b.Namespace))
	}
	if d.suffix = e.Trusted(at+".suffix", b.Suffix); b.Suffix != "" && (!validSuffix.MatchString(d.suffix) || chunkSuffix.MatchString(d.suffix)) {
		e.Refuse(at+".suffix", "must be at most 63 lower-case letters, digits and dashes, and not end in a dash and digits; leave it out to get one that is unique to the XR")
	}
}

func (d *declaration) readFile(field string, c v1alpha1.ProviderCredential) {
	e := d.section
	required := func(name, value string) wire.Field {
		if value == "" {
			e.Refuse(field+"."+name, "is empty; give it a value")
		}
		return wire.S(name[strings.LastIndexByte(name, '.')+1:], value)
	}
	trusted := func(name, template string) wire.Field { return required(name, e.Trusted(field+"."+name, template)) }
	f := declaredFile{field: field, entry: wire.Map(trusted("filename", c.Filename), wire.S("source", c.Source))}
	switch {
	case c.Env != nil:
		f.entry = f.entry.Set(wire.M("env", trusted("env.name", c.Env.Name)))
	case c.Fs != nil:
		f.entry = f.entry.Set(wire.M("fs", trusted("fs.path", c.Fs.Path)))
	case c.SecretRef != nil:
		name, key := e.Text(field+".secretRef.name", c.SecretRef.Name), e.Text(field+".secretRef.key", c.SecretRef.Key)
		f.namespace = e.Text(field+".secretRef.namespace", c.SecretRef.Namespace)
		f.tenant = name.Tenant || key.Tenant || f.namespace.Tenant
		f.entry = f.entry.Set(wire.M("secretRef", wire.S("name", e.CheckName(field+".secretRef.name", name.Value)), required("secretRef.key", key.Value)))
	}
	d.files = append(d.files, f)
}

// specFor returns the config's spec for a Workspace's group and namespace.
func (d *declaration) specFor(w *workspace) wire.Value {
	if w.api.Old && (d.backendFile != "" || d.in.PluginCache != nil) {
		w.refuse("is of " + w.api.Group + ", whose configs have no backendFile or pluginCache; remove them, or move to tf.upbound.io")
	}
	configuration := d.configuration
	if d.addBackend {
		if configuration != "" {
			configuration = strings.TrimRight(configuration, "\n") + "\n\n"
		}
		configuration += tfcode.KubernetesBackend(d.stateNamespace, cmp.Or(d.suffix, d.run.XR.StateSuffix(w.api.Group, w.namespace)))
	}
	entries := make([]wire.Value, len(d.files))
	for i, f := range d.files {
		entries[i] = d.entryFor(f, w)
	}
	spec := wire.Map(wire.S("configuration", configuration), wire.S("backendFile", d.backendFile), wire.F("credentials", wire.List(entries...)))
	if d.in.PluginCache != nil {
		spec = spec.Set(wire.F("pluginCache", wire.Bool(*d.in.PluginCache)))
	}
	return spec
}

func (d *declaration) entryFor(f declaredFile, w *workspace) wire.Value {
	if !f.entry.Get("secretRef").Exists() {
		return f.entry
	}
	field := f.field + ".secretRef"
	namespace := d.section.CheckNamespace(field+".namespace", cmp.Or(f.namespace.Value, w.namespace, d.run.SecretNamespace))
	switch {
	case w.api.Namespaced && namespace != w.namespace:
		d.section.Refuse(field+".namespace", "would be ignored, as a namespaced ProviderConfig reads Secrets in "+w.namespace+" only; put the Secret there, and leave this out")
	case f.tenant && namespace != d.run.XR.TenantNamespace:
		d.section.RefuseTenant(field)
	}
	return f.entry.Set(f.entry.Edit("secretRef", wire.S("namespace", namespace)))
}
