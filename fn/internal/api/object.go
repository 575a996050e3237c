package api

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// OriginAnnotation says what an object is for: a tag of an entry of the input,
// or the key of another resource.
const OriginAnnotation = names.Domain + "origin"

// A Pair is a label or an annotation. One with an empty value is left out.
type Pair struct{ Name, Value string }

// Meta is the metadata that this function sets, beside the ID.
type Meta struct{ Labels, Annotations []Pair }

// Label returns a label, or "".
func (m Meta) Label(name string) string {
	for _, label := range m.Labels {
		if label.Name == name {
			return label.Value
		}
	}
	return ""
}

// A Header is what every object has.
type Header struct {
	ID ID
	Meta
}

// Head makes each type that embeds a Header an Object.
func (h Header) Head() Header { return h }

// An Object is something that this function composes.
type Object interface {
	Head() Header
	// writeContent writes the object's spec or data. Whatever that makes gets the added metadata too.
	writeContent(w *wire.Writer, added Meta)
}

// Encode returns an object's manifest, with the input's metadata added. The origin may be empty.
func Encode(o Object, origin string, added Meta) Resource {
	return View(wire.Build(func(w *wire.Writer) { Write(w, o, origin, added) }))
}

// Write is Encode for a manifest that is part of something larger.
func Write(w *wire.Writer, o Object, origin string, added Meta) {
	h := o.Head()
	w.Text("apiVersion", h.ID.APIVersion)
	w.Text("kind", h.ID.Kind)
	w.Object("metadata", func() {
		w.Text("name", h.ID.Name)
		w.Text("namespace", h.ID.Namespace)
		w.Object("labels", func() {
			writePairs(w, h.Labels)
			writeAdded(w, added.Labels)
		})
		w.Object("annotations", func() {
			writePairs(w, h.Annotations)
			writeAdded(w, added.Annotations)
			// Only what was read back has one already, and that is given no other.
			w.Text(OriginAnnotation, origin)
		})
	})
	o.writeContent(w, added)
}

func writePairs(w *wire.Writer, pairs []Pair) {
	for _, p := range pairs {
		w.Text(p.Name, p.Value)
	}
}

// Kept is an object of ours as it was observed.
type Kept struct{ Observed Resource }

// Head leaves out the metadata that others have added.
func (k Kept) Head() Header { return Header{ID: k.Observed.ID(), Meta: k.Observed.OwnMeta()} }

func (k Kept) writeContent(w *wire.Writer, added Meta) {
	w.Text("type", k.Observed.SecretType())
	w.Value("data", k.Observed.body.Get("data"))
	spec := k.Observed.body.Get("spec")
	switch template := spec.Get("target", "template"); {
	case k.Observed.IsWrapper():
		manifest := Encode(Kept{Observed: k.Observed.Unwrapped()}, "", added)
		spec = spec.SetIn([]string{"forProvider"}, wire.F("manifest", manifest.body))
	case template.Exists():
		own := ownPairs(template.Get("metadata", "labels"))
		spec = spec.SetIn([]string{"target"}, wire.F("template", wire.Build(func(w *wire.Writer) {
			w.CopyExcept(template, "metadata")
			writeTemplateMeta(w, own, added)
		})))
	}
	w.Value("spec", spec)
}

// Emptied returns an object of ours without its values, and such that Argo CD
// does not read it. It is about to be deleted, and is then not orphaned.
func Emptied(observed Resource) Object {
	observed = observed.WithFate(Fate{}, Pair{})
	if observed.Unwrapped().Kind() == KindExternalSecret {
		// With no data at all, a template would copy what was fetched.
		template := wire.M("template", wire.S("engineVersion", "v2"), wire.M("data", wire.S("emptied", "true")))
		observed = View(observed.body.SetIn(append(observed.manifestPath(), "spec", "target"), template))
	}
	s, isSecret := observed.Unwrapped().AsSecret()
	if !isSecret {
		return Kept{Observed: observed}
	}
	s.Labels = slices.DeleteFunc(s.Labels, func(label Pair) bool { return label.Name == SecretTypeLabel })
	s.Annotations, s.Data = nil, nil
	return observed.Rewrapped(s)
}

// A Placeholder is a ConfigMap that only stands for something held back.
type Placeholder struct{ Header }

// ConfigMapID identifies a ConfigMap.
func ConfigMapID(namespace, name string) ID {
	return ID{APIVersion: "v1", Kind: "ConfigMap", Namespace: namespace, Name: name}
}

func (Placeholder) writeContent(w *wire.Writer, _ Meta) {
	w.Object("data", func() {
		w.Text("why", "This keeps its XR from being Ready. See the XR's condition "+GitAccessReady+".")
	})
}

// A Change is made to the resource of an earlier step.
type Change interface {
	// Write writes the members of the resource, with the change made.
	Write(*wire.Writer, Resource)
}
