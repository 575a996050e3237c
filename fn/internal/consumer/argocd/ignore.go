package argocd

import (
	"cmp"
	"encoding/json"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// ignoreRulesFor returns the rules that select an Application, and why one that
// might is not known.
func (p *planner) ignoreRulesFor(app spec.Candidate) (rules api.IgnoreRules, unknown *problem.Problem) {
	for _, in := range p.in.IgnoreKeys {
		switch {
		case in.Applications.Unknown != nil:
			unknown = cmp.Or(unknown, in.Applications.Unknown)
		case in.Applications.Matches(app):
			rules, unknown = append(rules, ignoreRule(in)), cmp.Or(unknown, in.Unknown)
		}
	}
	return rules, unknown
}

func ignoreRule(in spec.IgnoreKeys) api.IgnoreRule {
	// A JSON string is a jq string, and cannot hold jq's \(...).
	quoted, _ := json.Marshal(in.Prefix)
	// Argo CD wraps the expression in del(), so it has to be a path.
	keys := " | objects | .[keys[] | select(startswith(" + string(quoted) + "))]"
	rule := api.IgnoreRule{Kind: in.Kind, Name: in.Name, Namespace: in.Namespace, Expressions: []string{".data" + keys}}
	if in.Kind == api.KindSecret {
		rule.Expressions = append(rule.Expressions, ".stringData"+keys)
	}
	return rule
}
