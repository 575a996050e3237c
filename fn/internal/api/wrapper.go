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
	Manifest               Object
}

func (o Wrapper) writeContent(w *wire.Writer, added Meta) {
	w.Object("spec", func() {
		w.Object("providerConfigRef", func() {
			w.Text("kind", o.ConfigKind)
			w.Text("name", o.ConfigName)
		})
		w.Object("forProvider", func() { w.Object("manifest", func() { write(w, o.Manifest, "", added) }) })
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

// Rewrapped undoes Unwrapped for an observed Secret of ours, and sets annotations at both levels.
func (r Resource) Rewrapped(s Secret, annotations ...Pair) Object {
	s.Meta = s.withAnnotations(annotations)
	if !r.IsWrapper() {
		return s
	}
	outer := Kept{Observed: r}.Head()
	outer.Meta = outer.withAnnotations(annotations)
	return Wrapper{
		Header:     outer,
		ConfigKind: r.body.Text("spec", "providerConfigRef", "kind"),
		ConfigName: r.WrapperConfig(),
		Manifest:   s,
	}
}

func (m Meta) withAnnotations(set []Pair) Meta {
	isSet := func(old Pair) bool { return slices.ContainsFunc(set, func(p Pair) bool { return p.Name == old.Name }) }
	m.Annotations = append(slices.DeleteFunc(slices.Clone(m.Annotations), isSet), set...)
	return m
}
