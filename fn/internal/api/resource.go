// Package api has small typed views of the kinds that this function reads, and
// types for those that it writes. It is the boundary to package wire: a view
// reads a field only when asked, and other resources pass through undecoded.
package api

import (
	"encoding/base64"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// ResourceNameAnnotation has a composed resource's key.
const ResourceNameAnnotation = "crossplane.io/composition-resource-name"

// An ID identifies an object in the cluster.
type ID struct{ APIVersion, Kind, Namespace, Name string }

func (id ID) String() string {
	if id.Namespace == "" {
		return id.Kind + " " + id.Name
	}
	return id.Kind + " " + id.Namespace + "/" + id.Name
}

// Group returns the API group, which is empty for the core kinds.
func (id ID) Group() string { return groupOf(id.APIVersion) }

func groupOf(apiVersion string) string {
	if group, _, ok := strings.Cut(apiVersion, "/"); ok {
		return group
	}
	return ""
}

// A Resource is any Kubernetes object. The zero Resource does not exist, and
// all of its fields read as empty.
type Resource struct{ body wire.Value }

// View returns the resource that a value encodes.
func View(body wire.Value) Resource { return Resource{body: body} }

// Body returns the resource's encoding.
func (r Resource) Body() wire.Value { return r.body }

// Size returns about how many bytes the resource has.
func (r Resource) Size() int { return r.body.Size() }

// MetadataSize is Size for its labels and annotations.
func (r Resource) MetadataSize() int {
	metadata := r.body.Get("metadata")
	return metadata.Get("labels").Size() + metadata.Get("annotations").Size()
}

// Exists reports whether there is a resource.
func (r Resource) Exists() bool { return r.body.Exists() }

// APIVersion returns the group and version.
func (r Resource) APIVersion() string { return r.body.Text("apiVersion") }

// Kind returns the kind.
func (r Resource) Kind() string { return r.body.Text("kind") }

// Name is empty for a desired resource whose name Crossplane generates.
func (r Resource) Name() string { return r.body.Text("metadata", "name") }

// parts are the members that every kind has at its top.
type parts struct {
	apiVersion, kind string
	metadata, spec   wire.Value
}

func (r Resource) parts() parts {
	var p parts
	for name, value := range r.body.Members() {
		switch name {
		case "apiVersion":
			p.apiVersion = value.Text()
		case "kind":
			p.kind = value.Text()
		case "metadata":
			p.metadata = value
		case "spec":
			p.spec = value
		}
	}
	return p
}

// ID returns the identity that the resource states.
func (r Resource) ID() ID {
	p := r.parts()
	return ID{
		APIVersion: p.apiVersion, Kind: p.kind, Namespace: p.metadata.Text("namespace"), Name: p.metadata.Text("name"),
	}
}

// Label returns a label, and whether there is one. A template may have left it
// a number or a boolean.
func (r Resource) Label(name string) (string, bool) {
	return r.body.Get("metadata", "labels", name).Scalar()
}

// Annotation returns an annotation, or "".
func (r Resource) Annotation(name string) string { return r.body.Text("metadata", "annotations", name) }

// LookUpAnnotation also tells an empty annotation from none.
func (r Resource) LookUpAnnotation(name string) (string, bool) {
	return r.body.Get("metadata", "annotations", name).Scalar()
}

// OwnMeta returns the labels and annotations that this function sets.
func (r Resource) OwnMeta() Meta {
	meta := r.body.Get("metadata")
	return Meta{Labels: ownPairs(meta.Get("labels")), Annotations: ownPairs(meta.Get("annotations"))}
}

func ownPairs(all wire.Value) []Pair {
	var own []Pair
	for name, value := range all.Fields() {
		if strings.HasPrefix(name, names.Domain) || name == SecretTypeLabel {
			own = append(own, Pair{Name: name, Value: value.Text()})
		}
	}
	return own
}

// Version changes with each write of an observed resource.
func (r Resource) Version() string { return r.body.Text("metadata", "resourceVersion") }

// IsBeingDeleted reports whether only finalizers keep the resource.
func (r Resource) IsBeingDeleted() bool { return r.body.Text("metadata", "deletionTimestamp") != "" }

// InUse reports whether a Usage keeps the resource from being deleted.
func (r Resource) InUse() bool {
	_, marked := r.Label("crossplane.io/in-use")
	return marked
}

// DeletionWasRefused reports whether a Usage has kept someone from deleting the resource.
func (r Resource) DeletionWasRefused() bool {
	return r.Annotation("usage.crossplane.io/deletion-attempt-with-policy") != ""
}

// ControlledBy reports whether an XR composed the resource.
func (r Resource) ControlledBy(xr XR) bool {
	for _, owner := range r.body.Get("metadata", "ownerReferences").Items() {
		if owner.Get("controller").Bool() && owner.Text("uid") == xr.UID && owner.Text("name") == xr.Name {
			return true
		}
	}
	return false
}

// Data returns a Secret's decoded data.
func (r Resource) Data() map[string]secret.Value {
	data := map[string]secret.Value{}
	for key, encoded := range r.body.Get("data").Fields() {
		// Only a fixture can have invalid base64. It reads as empty.
		data[key] = secret.Value{}
		if decoded, err := base64.StdEncoding.DecodeString(encoded.Text()); err == nil {
			data[key] = secret.New(string(decoded))
		}
	}
	return data
}

// GitAccessReady is the XR's condition that says how things stand.
const GitAccessReady = "GitAccessReady"

// A Condition is one of a resource's. It is zero if the resource lacks it.
type Condition struct{ Status, Reason, Message string }

// IsTrue reports whether the status is True.
func (c Condition) IsTrue() bool { return c.Status == "True" }

// IsFalse reports whether the status is False, and not merely unknown.
func (c Condition) IsFalse() bool { return c.Status == "False" }

// Condition returns the condition of a type.
func (r Resource) Condition(conditionType string) Condition {
	for c := range r.body.Get("status", "conditions").EachItem() {
		if c.Text("type") == conditionType {
			return Condition{Status: c.Text("status"), Reason: c.Text("reason"), Message: c.Text("message")}
		}
	}
	return Condition{}
}
