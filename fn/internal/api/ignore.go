package api

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// RespectOption starts the sync option without which a sync reverts ignored keys.
const RespectOption = "RespectIgnoreDifferences="

// An IgnoreRule is an entry of an Application's ignoreDifferences, for a core kind.
type IgnoreRule struct {
	Kind, Name, Namespace string
	// Expressions are jq paths.
	Expressions []string
}

// IgnoreRules are merged into those that an Application has.
type IgnoreRules []IgnoreRule

// Write implements Change.
func (rules IgnoreRules) Write(w *wire.Writer, r Resource) {
	a, _ := r.AsApplication()
	w.CopyExcept(r.body.SetIn(a.specPath, rules.changesTo(a.spec())...))
}

func (rules IgnoreRules) changesTo(spec wire.Value) []wire.Field {
	if len(rules) == 0 {
		return nil
	}
	differences := spec.Get("ignoreDifferences").Items()
	for _, rule := range rules {
		differences = rule.mergeInto(differences)
	}
	return []wire.Field{wire.F("ignoreDifferences", wire.List(differences...)), respectingIgnored(spec)}
}

func respectingIgnored(spec wire.Value) wire.Field {
	options := appendNew(spec.Get("syncPolicy", "syncOptions").Items(), RespectOption+"true")
	return spec.Edit("syncPolicy", wire.F("syncOptions", wire.List(options...)))
}

func (rule IgnoreRule) mergeInto(differences []wire.Value) []wire.Value {
	i := slices.IndexFunc(differences, func(d wire.Value) bool {
		return d.Text("group") == "" && d.Text("kind") == rule.Kind &&
			d.Text("name") == rule.Name && d.Text("namespace") == rule.Namespace
	})
	if i < 0 {
		i = len(differences)
		entry := wire.Map(wire.S("kind", rule.Kind), wire.S("name", rule.Name), wire.S("namespace", rule.Namespace))
		differences = append(differences, entry)
	}
	expressions := appendNew(differences[i].Get("jqPathExpressions").Items(), rule.Expressions...)
	differences[i] = differences[i].Set(wire.F("jqPathExpressions", wire.List(expressions...)))
	return differences
}

func appendNew(list []wire.Value, texts ...string) []wire.Value {
	for _, text := range texts {
		if !containsText(list, text) {
			list = append(list, wire.String(text))
		}
	}
	return list
}

func containsText(list []wire.Value, text string) bool {
	return slices.ContainsFunc(list, func(v wire.Value) bool { return v.Text() == text })
}

// HasSyncOption reports whether the Application has exactly this option.
func (a Application) HasSyncOption(option string) bool {
	return containsText(a.spec().Get("syncPolicy", "syncOptions").Items(), option)
}

// An ApplicationPin holds a live Application's ignored keys, and perhaps its sources, as they are.
type ApplicationPin struct {
	Live    Application
	Sources bool
}

// Write implements Change.
func (p ApplicationPin) Write(w *wire.Writer, r Resource) {
	a, _ := r.AsApplication()
	var pinned []wire.Field
	if p.Live.HasSyncOption(RespectOption + "true") {
		pinned = append(pinned, wire.F("ignoreDifferences", p.Live.spec().Get("ignoreDifferences")))
		pinned = append(pinned, respectingIgnored(a.spec()))
	}
	if p.Sources {
		for _, name := range []string{"source", "sources", "sourceHydrator"} {
			pinned = append(pinned, wire.F(name, p.Live.spec().Get(name)))
		}
		generators := wire.F("generators", p.Live.root().Get("generators"))
		r = View(r.body.SetIn(a.rootPath, generators))
	}
	if len(pinned) > 0 {
		r = View(r.body.SetIn(a.specPath, pinned...))
	}
	w.CopyExcept(r.body)
}
