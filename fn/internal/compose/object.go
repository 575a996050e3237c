package compose

import (
	"encoding/base64"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// Meta is the metadata that this function sets, beside the ID.
type Meta struct{ Labels, Annotations []wire.Field }

// Object builds a resource.
func Object(id ID, meta Meta, fields ...wire.Field) wire.Value {
	const usualFields = 6
	return wire.Map(append(append(make([]wire.Field, 0, usualFields),
		wire.S("apiVersion", id.APIVersion), wire.S("kind", id.Kind),
		wire.M("metadata", wire.S("name", id.Name), wire.S("namespace", id.Namespace),
			wire.M("labels", meta.Labels...), wire.M("annotations", meta.Annotations...)),
	), fields...)...)
}

// SecretID identifies a Secret.
func SecretID(namespace, name string) ID {
	return ID{APIVersion: "v1", Kind: "Secret", Namespace: namespace, Name: name}
}

// Datum returns a key of a Secret's data, which is absent if value is empty.
// Secrets never use stringData, as a key dropped from it stays in the cluster.
func Datum(key, value string) wire.Field {
	return wire.S(key, base64.StdEncoding.EncodeToString([]byte(value)))
}

// SecretData decodes a Secret's data.
func SecretData(object wire.Value) map[string]secret.Value {
	data := map[string]secret.Value{}
	for key, encoded := range object.Get("data").Fields() {
		// Only a fixture can have invalid base64. It reads as empty.
		if decoded, err := base64.StdEncoding.DecodeString(encoded.Text()); err == nil {
			data[key] = secret.New(string(decoded))
		} else {
			data[key] = secret.Value{}
		}
	}
	return data
}

// ConditionOf returns a resource's condition of this type.
func ConditionOf(object wire.Value, conditionType string) wire.Value {
	for _, c := range object.Get("status", "conditions").Items() {
		if c.Text("type") == conditionType {
			return c
		}
	}
	return wire.Value{}
}
