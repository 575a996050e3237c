package api

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// KindExternalSecret is the kind of an ExternalSecret.
const KindExternalSecret = "ExternalSecret"

// PlainKey is the key under which a store's bare value arrives.
const PlainKey = "token"

// ExternalSecretID identifies an ExternalSecret.
func ExternalSecretID(namespace, name string) ID {
	return ID{APIVersion: "external-secrets.io/v1", Kind: KindExternalSecret, Namespace: namespace, Name: name}
}

// A StoreEntry is a value's place in an External Secrets store.
type StoreEntry struct {
	StoreKind, StoreName, Key, RefreshInterval string
	// Plain is true if the value is no JSON object.
	Plain bool
}

// An ExternalSecret makes a Secret of the same name.
type ExternalSecret struct {
	Header
	Entry StoreEntry
	// Template is nil if the Secret is to have the store's keys as they are.
	Template *SecretTemplate
}

// A SecretTemplate has a Go template for each key of the Secret.
type SecretTemplate struct{ Labels, Data []Pair }

func (x ExternalSecret) writeContent(w *wire.Writer, added Meta) {
	w.Object("spec", func() {
		w.Text("refreshInterval", x.Entry.RefreshInterval)
		w.Object("secretStoreRef", func() {
			w.Text("kind", x.Entry.StoreKind)
			w.Text("name", x.Entry.StoreName)
		})
		w.Object("target", func() {
			w.Text("name", x.ID.Name)
			if x.Template != nil {
				w.Object("template", func() { x.Template.write(w, added) })
			}
		})
		remote := wire.Map(wire.S("key", x.Entry.Key))
		if x.Entry.Plain {
			w.Value("data", wire.List(wire.Map(wire.S("secretKey", PlainKey), wire.F("remoteRef", remote))))
		} else {
			w.Value("dataFrom", wire.List(wire.Map(wire.F("extract", remote))))
		}
	})
}

func (t *SecretTemplate) write(w *wire.Writer, added Meta) {
	w.Text("engineVersion", "v2")
	writeTemplateMeta(w, t.Labels, added)
	w.Object("data", func() { writePairs(w, t.Data) })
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
