package api

import "github.com/function-git-access/function-git-access/fn/internal/wire"

// A Usage keeps one resource from being deleted before another.
type Usage struct {
	Header
	Of, By ID
	// ByLabel finds a user whose name Crossplane has yet to generate.
	ByLabel Pair
	// OfShared is true if another XR, or a person, owns the used resource. A deletion that
	// was once refused is then not replayed, as it may have been a dry run or a mistake.
	OfShared bool
}

// UsageID returns the kind and namespace that a Usage needs in order to work.
// Crossplane looks for the user beside the Usage, and a namespaced Usage of a
// cluster-scoped resource protects nothing unless it says that there is no namespace.
func UsageID(of, by ID, name string) ID {
	id := ID{APIVersion: "protection.crossplane.io/v1beta1", Kind: "Usage", Namespace: by.Namespace, Name: name}
	switch {
	case by.Namespace != "":
	case of.Namespace != "":
		id.Namespace = of.Namespace
	default:
		id.Kind = "ClusterUsage"
	}
	return id
}

func (u Usage) writeContent(w *wire.Writer, _ Meta) {
	w.Object("spec", func() {
		w.Object("of", func() { u.writeOf(w) })
		w.Object("by", func() { u.writeBy(w) })
		if !u.OfShared {
			w.Value("replayDeletion", wire.Bool(true))
		}
	})
}

func (u Usage) writeOf(w *wire.Writer) {
	w.Text("apiVersion", u.Of.APIVersion)
	w.Text("kind", u.Of.Kind)
	w.Object("resourceRef", func() {
		w.Text("name", u.Of.Name)
		if u.Of.Namespace != u.ID.Namespace {
			w.Value("namespace", wire.String(u.Of.Namespace))
		}
	})
}

func (u Usage) writeBy(w *wire.Writer) {
	w.Text("apiVersion", u.By.APIVersion)
	w.Text("kind", u.By.Kind)
	if u.ByLabel.Name == "" {
		w.Object("resourceRef", func() { w.Text("name", u.By.Name) })
		return
	}
	w.Object("resourceSelector", func() {
		w.Value("matchControllerRef", wire.Bool(true))
		w.Object("matchLabels", func() { w.Text(u.ByLabel.Name, u.ByLabel.Value) })
	})
}

// AsUsage reads an observed Usage of ours. It leaves out the metadata.
func (r Resource) AsUsage() Usage {
	id, of, by := r.ID(), r.body.Get("spec", "of"), r.body.Get("spec", "by")
	end := func(v wire.Value) ID {
		namespace := id.Namespace
		if stated := v.Get("resourceRef", "namespace"); stated.Exists() {
			namespace = stated.Text()
		}
		return ID{
			APIVersion: v.Text("apiVersion"), Kind: v.Text("kind"),
			Namespace: namespace, Name: v.Text("resourceRef", "name"),
		}.Scoped()
	}
	u := Usage{Header: Header{ID: id}, Of: end(of), By: end(by), OfShared: !r.body.Get("spec", "replayDeletion").Bool()}
	for name, value := range by.Get("resourceSelector", "matchLabels").Fields() {
		u.ByLabel = Pair{Name: name, Value: value.Text()}
	}
	return u
}

// UserQuery asks for the user, which has left the observed state if an earlier
// step dropped it.
func (u Usage) UserQuery() Query {
	if u.By.Name != "" {
		return ByName(u.By)
	}
	return ByLabel(u.By, u.ByLabel.Name, u.ByLabel.Value)
}
