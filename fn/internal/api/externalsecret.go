package api

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// KindExternalSecret is the kind of an ExternalSecret.
const KindExternalSecret = "ExternalSecret"

// PlainKey is the key under which a store's bare value arrives.
const PlainKey = "token"

// ExternalSecretID identifies an ExternalSecret.
func ExternalSecretID(namespace, name string) ID {
	return ID{APIVersion: "external-secrets.io/v1", Kind: KindExternalSecret, Namespace: namespace, Name: name}
}

// A StoreEntry is a value's place in an External Secrets store, or else its generator.
type StoreEntry struct {
	StoreKind, StoreName, Key string
	Generator                 v1alpha1.GeneratorRef
	RefreshInterval           string
	// Plain is true if the value is no JSON object.
	Plain bool
	// Prefix starts each key of a generator, so that an ExternalSecret can have several.
	Prefix string
}

// IsGenerated reports whether the entry is a generator.
func (e StoreEntry) IsGenerated() bool { return e.Generator.Kind != "" }

// IsNamespaced reports whether the store or generator is in the namespace of its ExternalSecret.
func (e StoreEntry) IsNamespaced() bool {
	return e.StoreKind == v1alpha1.KindSecretStore || e.IsGenerated() && e.Generator.Kind != v1alpha1.KindClusterGenerator
}

// An ExternalSecret makes a Secret of the same name.
type ExternalSecret struct {
	Header
	// Entries has one of a store, or some generators. The first has the interval for all.
	Entries []StoreEntry
	// Template is nil if the Secret is to have the store's keys as they are.
	Template *SecretTemplate
}

// A SecretTemplate has a Go template for each key of the Secret.
type SecretTemplate struct {
	Labels, Data []Pair
	// Hidden has the templates that are kept in another Secret, as they hold values. Each fills the key that it is under.
	Hidden []SecretKey
}

func (x ExternalSecret) writeContent(w *wire.Writer, added Meta) {
	first := x.Entries[0]
	w.Object("spec", func() {
		w.Text("refreshInterval", first.RefreshInterval)
		w.Object("secretStoreRef", func() {
			w.Text("kind", first.StoreKind)
			w.Text("name", first.StoreName)
		})
		w.Object("target", func() {
			w.Text("name", x.ID.Name)
			if x.Template != nil {
				w.Object("template", func() { x.Template.write(w, added) })
			}
		})
		if first.Plain {
			w.Value("data", wire.List(wire.Map(wire.S("secretKey", PlainKey), wire.M("remoteRef", wire.S("key", first.Key)))))
			return
		}
		sources := make([]wire.Value, len(x.Entries))
		for i, e := range x.Entries {
			sources[i] = e.dataFrom()
		}
		w.Value("dataFrom", wire.List(sources...))
	})
}

func (e StoreEntry) dataFrom() wire.Value {
	g, rewrite := e.Generator, wire.Field{}
	if e.Prefix != "" {
		rewrite = wire.F("rewrite", wire.List(wire.Map(wire.M("regexp", wire.S("source", "^"), wire.S("target", e.Prefix)))))
	}
	return wire.Map(
		wire.M("extract", wire.S("key", e.Key)),
		wire.M("sourceRef",
			wire.M("generatorRef", wire.S("apiVersion", g.APIVersion), wire.S("kind", g.Kind), wire.S("name", g.Name))),
		rewrite,
	)
}

func (t *SecretTemplate) write(w *wire.Writer, added Meta) {
	w.Text("engineVersion", "v2")
	writeTemplateMeta(w, t.Labels, added)
	w.Object("data", func() { writePairs(w, t.Data) })
	var hidden []wire.Value
	for _, k := range t.Hidden {
		items := wire.List(wire.Map(wire.S("key", k.Key), wire.S("templateAs", "Values")))
		hidden = append(hidden, wire.Map(wire.M("secret", wire.S("name", k.Name), wire.F("items", items))))
	}
	if hidden != nil {
		w.Value("templateFrom", wire.List(hidden...))
	}
}

func writeTemplateMeta(w *wire.Writer, labels []Pair, added Meta) {
	w.Object("metadata", func() {
		w.Object("labels", func() {
			writePairs(w, labels)
			writeAdded(w, added.Labels)
		})
		w.Object("annotations", func() {
			for _, p := range added.Annotations {
				w.Value(p.Name, wire.String(TemplateLiteral(p.Value)))
			}
		})
	})
}

// TemplateLiteral keeps text from being read as a template.
func TemplateLiteral(text string) string {
	if strings.Contains(text, "{{") {
		return "{{ " + strconv.Quote(text) + " }}"
	}
	return text
}

// TemplatedSecret returns the labels and data that an ExternalSecret's template
// has. The values are templates, and no secrets.
func (r Resource) TemplatedSecret() Secret {
	template := r.body.Get("spec", "target", "template")
	s := Secret{Header: Header{Meta: Meta{Labels: ownPairs(template.Get("metadata", "labels"))}}}
	for key, text := range template.Get("data").Fields() {
		s.Data = append(s.Data, Datum{Key: key, Value: secret.New(text.Text())})
	}
	return s
}

// MadeSecret returns the Secret that another step's Secret or ExternalSecret comes to.
func (s *Snapshot) MadeSecret(key string) ID {
	r, id := s.Earlier(key), s.EarlierID(key)
	if !r.Exists() {
		r = s.Observed(key)
	}
	return SecretID(id.Namespace, cmp.Or(r.body.Text("spec", "target", "name"), id.Name))
}
