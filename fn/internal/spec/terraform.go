package spec

import (
	"regexp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Terraform is the terraform section.
type Terraform struct {
	Entry
	Workspaces        Selector
	NestedCredentials []string
	// Declared is nil if each Workspace's own config is to be copied.
	Declared      *DeclaredConfig
	SharedConfigs []SharedConfig

	RequireRef, RewriteNestedSSH, Usages, AllowBackendChange bool
}

// A DeclaredConfig is the input's providerConfig.
type DeclaredConfig struct {
	Configuration, BackendFile string
	PluginCache                *bool
	// Backend is nil unless a Kubernetes backend is to be added.
	Backend *Backend
	Files   []DeclaredFile
}

// A Backend is a Kubernetes backend. With no suffix, it gets the XR's own.
type Backend struct{ Namespace, Suffix string }

// A DeclaredFile is a file to mount. If its Secret has no namespace, that
// depends on the Workspace.
type DeclaredFile struct {
	api.File
	// Field is the path of the entry's secretRef, within the section.
	Field string
	// TenantChosen is true if a tenant wrote any part of that.
	TenantChosen bool
}

func (r *reader) terraform(in *v1alpha1.Terraform) *Terraform {
	t := &Terraform{
		Workspaces: r.selector("terraform.workspaces", in.Workspaces),
		RequireRef: in.RequireRef, RewriteNestedSSH: *in.RewriteNestedSSH, Usages: *in.Usages,
		AllowBackendChange: in.AllowBackendChange,
	}
	e := r.entry("terraform", "terraform")
	for i, name := range in.NestedCredentials {
		t.NestedCredentials = append(t.NestedCredentials, e.required(problem.Index("nestedCredentials", i), name))
	}
	if in.ProviderConfig != nil {
		t.Declared = e.declaredConfig(in.ProviderConfig)
	}
	t.Entry = e.done()
	t.SharedConfigs = r.sharedConfigs(in.SharedConfigs)
	return t
}

func (e *entryReader) declaredConfig(in *v1alpha1.ProviderConfig) *DeclaredConfig {
	d := &DeclaredConfig{PluginCache: in.PluginCache}
	var own tfcode.Module
	d.Configuration, own = e.code("providerConfig.configuration", in.Configuration)
	d.BackendFile, _ = e.code("providerConfig.backendFile", in.BackendFile)
	switch {
	case in.Backend == nil && !own.HasBackend && in.BackendFile == "":
		d.Backend = &Backend{Namespace: e.spec.SecretNamespace}
	case in.Backend == nil || in.Backend.Type == v1alpha1.BackendNone:
	case own.HasBackend:
		e.refuse("providerConfig.backend", "is a second backend, as configuration has one", "remove either")
	default:
		d.Backend = e.backend(*in.Backend)
	}
	for i, file := range in.Credentials {
		d.Files = append(d.Files, e.declaredFile(problem.Index("providerConfig.credentials", i), file))
	}
	return d
}

// code expands HCL, in which a reference's value has to stay text.
func (e *entryReader) code(field, template string) (string, tfcode.Module) {
	if template == "" {
		return "", tfcode.Module{}
	}
	code, err := tfcode.Interpolate(e.text(field, template))
	var m tfcode.Module
	if err == nil && code != "" {
		m, err = tfcode.Scan(e.meter, code, false)
	}
	if err != nil {
		e.fail(field, problem.FromError(problem.InvalidValue, e.At.Path(field), "", err))
	}
	return code, m
}

var (
	// A suffix is a label value, and part of a Secret's name.
	validSuffix = regexp.MustCompile(`^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$`)
	// Terraform keeps this ending for the chunks of a large state.
	chunkSuffix = regexp.MustCompile(`(^|-)\d+$`)
)

func (e *entryReader) backend(in v1alpha1.Backend) *Backend {
	const at = "providerConfig.backend."
	b := &Backend{Namespace: e.spec.SecretNamespace, Suffix: e.expand(at+"suffix", in.Suffix)}
	if in.Namespace != "" {
		b.Namespace = e.namespace(at+"namespace", in.Namespace)
	}
	if in.Suffix != "" && (!validSuffix.MatchString(b.Suffix) || chunkSuffix.MatchString(b.Suffix)) {
		e.refuse(at+"suffix", "must be at most 63 lower-case letters, digits and dashes, and not end in a dash and digits",
			"leave it out to get one that is unique to the XR")
	}
	return b
}

func (e *entryReader) declaredFile(at string, in v1alpha1.ProviderCredential) DeclaredFile {
	f := DeclaredFile{File: api.File{Name: e.required(at+".filename", in.Filename), Source: in.Source}}
	switch {
	case in.Env != nil:
		f.Variable = e.required(at+".env.name", in.Env.Name)
	case in.Fs != nil:
		f.Path = e.required(at+".fs.path", in.Fs.Path)
	case in.SecretRef != nil:
		f.Field = at + ".secretRef"
		before := len(e.spec.FromXR)
		f.From = api.SecretKey{
			Namespace: e.expand(f.Field+".namespace", in.SecretRef.Namespace),
			Name:      e.name(f.Field+".name", in.SecretRef.Name),
			Key:       e.required(f.Field+".key", in.SecretRef.Key),
		}
		f.TenantChosen = slices.ContainsFunc(e.spec.FromXR[before:], func(f Field) bool { return f.Text.Tenant })
	}
	return f
}
