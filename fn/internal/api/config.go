package api

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The kinds of provider config.
const (
	KindProviderConfig        = v1alpha1.KindProviderConfig
	KindClusterProviderConfig = v1alpha1.KindClusterProviderConfig
)

// A ConfigSpec is the spec of a Terraform or OpenTofu config. One that was read
// keeps the fields that are not known here.
type ConfigSpec struct{ spec wire.Value }

// ConfigSpec returns a config's spec. It does not exist for a config that was
// given to crossplane render as a function credential, which so counts as missing.
func (r Resource) ConfigSpec() ConfigSpec { return ConfigSpec{spec: r.body.Get("spec")} }

// NewConfigSpec returns a spec. The plugin cache may be nil, for the provider's default.
func NewConfigSpec(configuration, backendFile string, pluginCache *bool, files []File) ConfigSpec {
	return ConfigSpec{spec: wire.Build(func(w *wire.Writer) {
		w.Text("configuration", configuration)
		w.Text("backendFile", backendFile)
		if pluginCache != nil {
			w.Value("pluginCache", wire.Bool(*pluginCache))
		}
		w.Value("credentials", encodeFiles(files))
	})}
}

// Exists reports whether there is a spec.
func (c ConfigSpec) Exists() bool { return c.spec.Exists() }

// Configuration returns the HCL that the provider puts beside the module.
func (c ConfigSpec) Configuration() string { return c.spec.Text("configuration") }

// BackendFile returns the content of the -backend-config file.
func (c ConfigSpec) BackendFile() string { return c.spec.Text("backendFile") }

// HasCodeOf reports whether two specs have the same configuration and backend file.
func (c ConfigSpec) HasCodeOf(other ConfigSpec) bool {
	return c.Configuration() == other.Configuration() && c.BackendFile() == other.BackendFile()
}

// WithCodeOf returns the spec with another's configuration and backend file.
func (c ConfigSpec) WithCodeOf(other ConfigSpec) ConfigSpec {
	return ConfigSpec{spec: c.spec.Set(
		wire.F("configuration", other.spec.Get("configuration")), wire.F("backendFile", other.spec.Get("backendFile")))}
}

// A File is one that the provider writes beside the module. Of two with one
// name, it uses the last.
type File struct {
	Name string
	// Source says which of the next three fields applies.
	Source         string
	From           SecretKey
	Variable, Path string

	// theirs is the whole entry, if it was read.
	theirs wire.Value
}

// Files returns the files that a config mounts. A config in a namespace reads
// Secrets only there, whatever an entry says.
func (c ConfigSpec) Files(namespace string) []File {
	var files []File
	for _, entry := range c.spec.Get("credentials").Items() {
		from := readSecretKey(entry.Get("secretRef"))
		from.Namespace = cmp.Or(namespace, from.Namespace)
		files = append(files, File{Name: entry.Text("filename"), Source: entry.Text("source"), From: from, theirs: entry})
	}
	return files
}

// WithFiles returns the spec with other files.
func (c ConfigSpec) WithFiles(files []File) ConfigSpec {
	return ConfigSpec{spec: c.spec.Set(wire.F("credentials", encodeFiles(files)))}
}

func encodeFiles(files []File) wire.Value {
	return wire.BuildList(func(list *wire.Writer) {
		for _, f := range files {
			f.write(list)
		}
	})
}

func (f File) write(w *wire.Writer) {
	if f.theirs.Exists() {
		w.Item(f.theirs)
		return
	}
	w.ObjectItem(func() {
		w.Text("filename", f.Name)
		w.Text("source", f.Source)
		f.From.write(w, "secretRef")
		w.Object("env", func() { w.Text("name", f.Variable) })
		w.Object("fs", func() { w.Text("path", f.Path) })
	})
}

// WithFrom returns the file with its content in another Secret's key.
func (f File) WithFrom(from SecretKey) File { return File{Name: f.Name, Source: f.Source, From: from} }

// ProviderUsagesOf asks for the provider's own records of the Workspaces that have connected through a config.
func ProviderUsagesOf(config ID) Query {
	kind := ID{APIVersion: config.APIVersion, Kind: "ProviderConfigUsage"}
	return ByLabel(kind, "crossplane.io/provider-config", config.Name)
}

// IsProviderUsageOf tells the records of a config from those of a namespaced one with its name.
func (r Resource) IsProviderUsageOf(config ID) bool {
	return cmp.Or(r.body.Text("providerConfigRef", "kind"), config.Kind) == config.Kind
}

// A Config is a provider config of ours.
type Config struct {
	Header
	Spec ConfigSpec
}

func (c Config) writeContent(w *wire.Writer, _ Meta) { w.Value("spec", c.Spec.spec) }
