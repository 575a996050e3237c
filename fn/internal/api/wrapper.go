package api

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// KindObject is provider-kubernetes' kind, which this function calls a wrapper.
const KindObject = "Object"

const (
	clusterObjects    = "kubernetes.crossplane.io"
	namespacedObjects = "kubernetes.m.crossplane.io"
)

// WrapperID identifies an Object. It is of the cluster-scoped group if the
// namespace is empty.
func WrapperID(namespace, name string) ID {
	if namespace == "" {
		return ID{APIVersion: clusterObjects + "/v1alpha2", Kind: KindObject, Name: name}
	}
	return ID{APIVersion: namespacedObjects + "/v1alpha1", Kind: KindObject, Namespace: namespace, Name: name}
}

// A Wrapper has provider-kubernetes apply another object.
type Wrapper struct {
	Header
	// ConfigKind is empty in the cluster-scoped group.
	ConfigKind, ConfigName string
	Fate                   Fate
	Manifest               Object
}

// A Fate says what the deletion of a wrapper does to the object in it. The zero Fate deletes that.
type Fate struct {
	DeletionPolicy     string
	ManagementPolicies []string
}

const orphan = "Orphan"

// Orphans reports whether the object outlives its wrapper. Crossplane lets
// management policies other than the default override the deletion policy.
func (f Fate) Orphans() bool {
	if len(f.ManagementPolicies) == 0 || slices.Contains(f.ManagementPolicies, "*") {
		return f.DeletionPolicy == orphan
	}
	return !slices.Contains(f.ManagementPolicies, "Delete")
}

// Shared returns the fate for an object that has to be orphaned if this one is, and still rotate.
func (f Fate) Shared() Fate {
	switch {
	case !f.Orphans():
		return Fate{}
	case f.DeletionPolicy == orphan:
		// This also works for a provider that has management policies turned off.
		return Fate{DeletionPolicy: orphan}
	}
	return Fate{ManagementPolicies: []string{"Observe", "Create", "Update", "LateInitialize"}}
}

// Fate is zero for a resource that is no wrapper.
func (r Resource) Fate() Fate {
	if !r.IsWrapper() {
		return Fate{}
	}
	f := Fate{DeletionPolicy: r.body.Text("spec", "deletionPolicy")}
	for policy := range r.body.Get("spec", "managementPolicies").EachItem() {
		f.ManagementPolicies = append(f.ManagementPolicies, policy.Text())
	}
	return f
}

// WithFate returns an observed wrapper with another fate, and one annotation set. Any other resource stays as it is.
func (r Resource) WithFate(f Fate, annotation Pair) Resource {
	if !r.IsWrapper() {
		return r
	}
	body := r.body.SetIn([]string{"spec"}, f.fields()...)
	return View(body.SetIn([]string{"metadata", "annotations"}, wire.S(annotation.Name, annotation.Value)))
}

func (f Fate) fields() []wire.Field {
	policies := wire.Field{Name: "managementPolicies"}
	if len(f.ManagementPolicies) > 0 {
		policies.Value = wire.List(appendNew(nil, f.ManagementPolicies...)...)
	}
	return []wire.Field{wire.S("deletionPolicy", f.DeletionPolicy), policies}
}

func (o Wrapper) writeContent(w *wire.Writer, added Meta) {
	w.Object("spec", func() {
		w.Object("providerConfigRef", func() {
			w.Text("kind", o.ConfigKind)
			w.Text("name", o.ConfigName)
		})
		w.Replace(wire.Value{}, o.Fate.fields()...)
		w.Object("forProvider", func() { w.Object("manifest", func() { Write(w, o.Manifest, "", added) }) })
		if o.Manifest.Head().ID.Kind == KindExternalSecret {
			w.Object("readiness", func() { w.Text("policy", "DeriveFromObject") })
		}
	})
}

// IsWrapper reports whether the resource is a provider-kubernetes Object.
func (r Resource) IsWrapper() bool {
	if r.Kind() != KindObject {
		return false
	}
	group := groupOf(r.APIVersion())
	return group == clusterObjects || group == namespacedObjects
}

// manifestPath leads to the resource inside a wrapper. It is empty for any other.
func (r Resource) manifestPath() []string {
	if r.IsWrapper() {
		return []string{"spec", "forProvider", "manifest"}
	}
	return nil
}

// Unwrapped returns the resource inside a wrapper, or else r itself.
func (r Resource) Unwrapped() Resource { return View(r.body.Get(r.manifestPath()...)) }

// WrapperConfig returns the name of a wrapper's config, or "" for another kind.
func (r Resource) WrapperConfig() string {
	if !r.IsWrapper() {
		return ""
	}
	return cmp.Or(r.body.Text("spec", "providerConfigRef", "name"), "default")
}

// WrapperConfigKind is empty but for a wrapper of the namespaced group.
func (r Resource) WrapperConfigKind() string {
	if !r.IsWrapper() || groupOf(r.APIVersion()) != namespacedObjects {
		return ""
	}
	return cmp.Or(r.body.Text("spec", "providerConfigRef", "kind"), KindClusterProviderConfig)
}

// Rewrapped undoes Unwrapped for an observed Secret of ours, and sets annotations at both levels.
func (r Resource) Rewrapped(s Secret, annotations ...Pair) Object {
	s.Meta = s.WithAnnotations(annotations)
	if !r.IsWrapper() {
		return s
	}
	outer := Kept{Observed: r}.Head()
	outer.Meta = outer.WithAnnotations(annotations)
	return Wrapper{
		Header:     outer,
		ConfigKind: r.WrapperConfigKind(),
		ConfigName: r.WrapperConfig(),
		Fate:       r.Fate(),
		Manifest:   s,
	}
}

// WithAnnotations returns the metadata with some annotations replaced. An empty one is removed.
func (m Meta) WithAnnotations(set []Pair) Meta {
	isSet := func(old Pair) bool { return slices.ContainsFunc(set, func(p Pair) bool { return p.Name == old.Name }) }
	m.Annotations = append(slices.DeleteFunc(slices.Clone(m.Annotations), isSet), set...)
	return m
}
