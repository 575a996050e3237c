package api

import (
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// KindSecret is the kind of a Secret.
const KindSecret = "Secret"

// SecretID identifies a Secret.
func SecretID(namespace, name string) ID {
	return ID{APIVersion: "v1", Kind: KindSecret, Namespace: namespace, Name: name}
}

// A Datum is a key of a Secret. It is written even if it is empty.
type Datum struct {
	Key   string
	Value secret.Value
}

// A Secret never uses stringData, as a key dropped from that stays in the cluster.
type Secret struct {
	Header
	// Type is empty for an opaque one.
	Type string
	Data []Datum
}

func (s Secret) writeContent(w *wire.Writer, _ Meta) {
	w.Text("type", s.Type)
	w.Object("data", func() {
		for _, d := range s.Data {
			w.Base64(d.Key, d.Value.Reveal())
		}
	})
}

// Get returns the value under a key, which is unset if there is none.
func (s Secret) Get(key string) secret.Value {
	for _, d := range s.Data {
		if d.Key == key {
			return d.Value
		}
	}
	return secret.Value{}
}

// SortedData returns the keys and values of a map, in order.
func SortedData(values map[string]secret.Value) []Datum {
	data := make([]Datum, 0, len(values))
	for _, key := range sorted.Keys(values) {
		data = append(data, Datum{Key: key, Value: values[key]})
	}
	return data
}

// Opaque is the type of a Secret that states none.
const Opaque = "Opaque"

// SecretType is empty for an opaque Secret.
func (r Resource) SecretType() string {
	if stated := r.body.Text("type"); stated != Opaque {
		return stated
	}
	return ""
}

// AsSecret reads an observed Secret of ours.
func (r Resource) AsSecret() (Secret, bool) {
	if r.Kind() != KindSecret {
		return Secret{}, false
	}
	return Secret{Header: Kept{Observed: r}.Head(), Data: SortedData(r.Data())}, true
}

// A SecretKey is one key of a Secret.
type SecretKey struct{ Namespace, Name, Key string }

func readSecretKey(v wire.Value) SecretKey {
	return SecretKey{Namespace: v.Text("namespace"), Name: v.Text("name"), Key: v.Text("key")}
}

func (k SecretKey) write(w *wire.Writer, field string) {
	w.Object(field, func() {
		w.Text("namespace", k.Namespace)
		w.Text("name", k.Name)
		w.Text("key", k.Key)
	})
}

// Secret returns the Secret's ID.
func (k SecretKey) Secret() ID { return SecretID(k.Namespace, k.Name) }
