package argocd

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Without this option a sync reverts the ignored keys.
const respectOption = "RespectIgnoreDifferences="

type ignoreRule struct {
	kind, name, namespace string
	expressions           []string
	selector              *compose.Selector
}

func readIgnoreRules(e *compose.Entry, in []v1alpha1.IgnoreKeys) []ignoreRule {
	rules := make([]ignoreRule, len(in))
	for i, k := range in {
		at := compose.Index("ignoreKeys", i) + "."
		r := ignoreRule{kind: k.Kind, name: e.CheckName(at+"name", e.String(at+"name", k.Name)), selector: e.Selector(at+"applications", k.Applications)}
		if k.Namespace != "" {
			r.namespace = e.CheckNamespace(at+"namespace", e.String(at+"namespace", k.Namespace))
		}
		prefix := e.String(at+"prefix", k.Prefix)
		if prefix == "" || strings.Contains(prefix, "*") {
			e.Refuse(at+"prefix", `is empty or has a *, which no key has; write the plain start of the keys, such as "accounts."`)
		}
		// A JSON string is a jq string, and cannot hold jq's \(...).
		quoted, _ := json.Marshal(prefix)
		// Argo CD wraps the expression in del(), so it has to be a path.
		keys := " | objects | .[keys[] | select(startswith(" + string(quoted) + "))]"
		if r.expressions = []string{".data" + keys}; k.Kind == "Secret" {
			r.expressions = append(r.expressions, ".stringData"+keys)
		}
		rules[i] = r
	}
	return rules
}

// ignore returns the fields of an Application's spec that its rules change.
func (p *planner) ignore(e *compose.Entry, spec, labels wire.Value, names ...string) []wire.Field {
	differences, applied := spec.Get("ignoreDifferences").Items(), false
	for _, rule := range p.rules {
		if rule.selector.Matches(labels, names...) {
			differences, applied = rule.mergeInto(differences), true
		}
	}
	if !applied {
		return nil
	}
	if !p.section.OK() {
		// Dropping a rule while it waits could let a sync revert the keys.
		p.run.Refuse("argocd.ignoreKeys", "cannot be applied while a field of argocd has no valid value; correct that field, or give its reference a default")
	}
	options := spec.Get("syncPolicy", "syncOptions").Items()
	if slices.ContainsFunc(options, isText(respectOption+"false")) {
		e.Refuse("", "has "+respectOption+"false, so a sync would revert the ignored keys; remove that, or leave it out of ignoreKeys[].applications")
	}
	return []wire.Field{
		wire.F("ignoreDifferences", wire.List(differences...)),
		spec.Edit("syncPolicy", wire.F("syncOptions", wire.List(appendNew(options, respectOption+"true")...))),
	}
}

func (r ignoreRule) mergeInto(differences []wire.Value) []wire.Value {
	i := slices.IndexFunc(differences, func(d wire.Value) bool {
		return d.Text("group") == "" && d.Text("kind") == r.kind && d.Text("name") == r.name && d.Text("namespace") == r.namespace
	})
	if i < 0 {
		i, differences = len(differences), append(differences, wire.Map(wire.S("kind", r.kind), wire.S("name", r.name), wire.S("namespace", r.namespace)))
	}
	expressions := appendNew(differences[i].Get("jqPathExpressions").Items(), r.expressions...)
	differences[i] = differences[i].Set(wire.F("jqPathExpressions", wire.List(expressions...)))
	return differences
}

func isText(text string) func(wire.Value) bool {
	return func(v wire.Value) bool { return v.Text() == text }
}

func appendNew(list []wire.Value, texts ...string) []wire.Value {
	for _, text := range texts {
		if !slices.ContainsFunc(list, isText(text)) {
			list = append(list, wire.String(text))
		}
	}
	return list
}
