package compose

import (
	"cmp"
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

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

// Missing says that the object was asked for and not found.
func (id ID) Missing() string {
	return id.String() + " does not exist; create it (to crossplane render, pass it with --required-resources)"
}

// IDOf returns the identity that a composed resource has or will have.
func (r *Run) IDOf(key string, body wire.Value) ID {
	// Crossplane pins the name and namespace of what it has observed.
	meta, observed := body.Get("metadata"), r.Observed(key).Get("metadata")
	return ID{
		APIVersion: body.Text("apiVersion"), Kind: body.Text("kind"),
		Namespace: cmp.Or(r.XR.Namespace, observed.Text("namespace"), meta.Text("namespace")),
		Name:      cmp.Or(observed.Text("name"), meta.Text("name")),
	}
}

// Require asks Crossplane for an object, and returns it if it was fetched and
// exists.
func (r *Run) Require(id ID) (object wire.Value, fetched bool) {
	items, fetched := r.require(id, id.Name, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: id.Name}})
	if len(items) == 0 {
		return wire.Value{}, fetched
	}
	return items[0], true
}

// DataOf returns the data of a Secret that Require gave. It is decoded once
// and shared, as a forEach can name one Secret thousands of times.
func (r *Run) DataOf(id ID, object wire.Value) map[string]secret.Value {
	if r.secrets == nil {
		r.secrets = map[ID]map[string]secret.Value{}
	}
	if r.secrets[id] == nil {
		r.secrets[id] = SecretData(object)
	}
	return r.secrets[id]
}

// RequireLabelled asks for the objects of id's kind and namespace that have a
// label.
func (r *Run) RequireLabelled(id ID, label, value string) (objects []wire.Value, fetched bool) {
	match := &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: map[string]string{label: value}}}
	return r.require(id, label+"="+value, &fnv1.ResourceSelector{Match: match})
}

func (r *Run) require(id ID, match string, selector *fnv1.ResourceSelector) ([]wire.Value, bool) {
	// Crossplane answers a known key from the last reconcile's selector, so
	// the key has to change whenever the selector does.
	key := names.KeyPrefix + id.APIVersion + "/" + id.Kind + "/" + id.Namespace + "/" + match
	if selector.ApiVersion, selector.Kind = id.APIVersion, id.Kind; id.Namespace != "" {
		selector.Namespace = &id.Namespace
	}
	if r.requirements == nil {
		r.requirements = map[string]*fnv1.ResourceSelector{}
	}
	r.requirements[key] = selector
	items, fetched := r.Request.Required[key]
	if !fetched {
		r.unfetched = true
		r.Wait(fmt.Sprintf("waiting for Crossplane to fetch %s %s, which needs Crossplane 2", id.Kind, match))
	}
	return items, fetched
}

// Claim reports whether a name that the user chose may be composed under key.
// Crossplane would adopt an existing object, and later delete it.
func (r *Run) Claim(e *Entry, field, key string, id ID) bool {
	for other, resource := range r.Request.Desired.Resources {
		if resource.Body.Text("kind") == id.Kind && r.IDOf(other, resource.Body) == id {
			e.Refuse(field, id.String()+" is composed by an earlier step; choose another name")
			return false
		}
	}
	if r.Observed(key).Exists() {
		return true
	}
	existing, fetched := r.Require(id)
	if existing.Exists() && (!r.controls(existing) || existing.Text("metadata", "annotations", ResourceNameAnnotation) != key) {
		e.Refuse(field, id.String()+" exists and is not this XR's to compose; choose another name, or delete it first")
		return false
	}
	return fetched
}

func (r *Run) controls(object wire.Value) bool {
	for _, owner := range object.Get("metadata", "ownerReferences").Items() {
		if owner.Get("controller").Bool() && owner.Text("uid") == r.XR.UID && owner.Text("name") == r.XR.Name {
			return true
		}
	}
	return false
}
