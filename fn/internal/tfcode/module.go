package tfcode

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// A Module is what matters here of an Inline module.
type Module struct {
	Calls      []Call
	HasBackend bool
	// Excerpt has the blocks that can bear on a backend, so that the others are parsed only once. It is empty for JSON.
	Excerpt string
}

// A Call is a module block.
type Call struct {
	Name string
	// Source is empty if it is not a constant, as OpenTofu allows.
	Source string

	start, end int
}

type scanned struct {
	module Module
	err    error
}

// Parsing costs a millisecond for a few kilobytes.
var modules = memo.New[scanned](8 << 20)

// Scan finds the module blocks and the backend of a module. The result is
// shared, and must not be changed.
func Scan(meter *budget.Meter, code string, isJSON bool) (Module, error) {
	meter.Spend(budget.Code, len(code), hashCost)
	id := memo.KeyOf(strconv.FormatBool(isJSON), code)
	s, ok := modules.Get(id)
	if !ok {
		s.module, s.err = scan(meter, code, isJSON)
		const callOverhead = 64
		size := len(s.module.Excerpt)
		for _, c := range s.module.Calls {
			size += len(c.Name) + len(c.Source) + callOverhead
		}
		modules.Put(id, s, size)
	}
	return s.module, s.err
}

func scan(meter *budget.Meter, code string, isJSON bool) (Module, error) {
	body, err := parse(meter, code, isJSON)
	if err != nil {
		return Module{}, err
	}
	m := Module{HasBackend: len(backendBlocks(body)) > 0, Excerpt: excerptOf(body, code)}
	for _, block := range blocks(body, hcl.BlockHeaderSchema{Type: "module", LabelNames: []string{"name"}}) {
		content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "source"}}})
		source, ok := content.Attributes["source"]
		if !ok {
			continue
		}
		span := source.Expr.Range()
		call := Call{Name: block.Labels[0], start: span.Start.Byte, end: span.End.Byte}
		call.Source, _ = constant(source.Expr)
		if isJSON && strings.Contains(call.Source, "${") {
			call.Source = ""
		}
		m.Calls = append(m.Calls, call)
	}
	slices.SortFunc(m.Calls, func(a, b Call) int { return cmp.Compare(a.start, b.start) })
	return m, nil
}

func excerptOf(body hcl.Body, code string) string {
	var excerpt strings.Builder
	if native, isHCL := body.(*hclsyntax.Body); isHCL {
		for _, block := range native.Blocks {
			if block.Type == "terraform" || block.Type == "locals" || block.Type == "variable" {
				excerpt.WriteString(code[block.Range().Start.Byte:block.Range().End.Byte] + "\n")
			}
		}
	}
	return excerpt.String()
}

// constant returns the value of a plain string. It evaluates nothing else, as
// a for expression can take any time and memory.
func constant(expr hcl.Expression) (string, bool) {
	if !isPlain(expr) {
		return "", false
	}
	v, diags := expr.Value(nil)
	if diags.HasErrors() || v.IsNull() || !v.IsKnown() {
		return "", false
	}
	switch v.Type() {
	case cty.String:
		return v.AsString(), true
	case cty.Bool:
		return strconv.FormatBool(v.True()), true
	}
	return "", false
}

// Rewrite returns the code with each call's source replaced by the one at the
// same index, unless that is equal. No other byte changes.
func (m Module) Rewrite(code string, isJSON bool, sources []string) string {
	var b strings.Builder
	done := 0
	for i, call := range m.Calls {
		if sources[i] == call.Source {
			continue
		}
		b.WriteString(code[done:call.start])
		if isJSON {
			quoted, _ := json.Marshal(sources[i]) // a string always marshals
			b.WriteString(strings.ReplaceAll(string(quoted), `\u0026`, "&"))
		} else {
			b.WriteString(Quote(sources[i]))
		}
		done = call.end
	}
	if done == 0 {
		return code
	}
	return b.String() + code[done:]
}

func isPlain(expr hcl.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val.Type() != cty.Number
	case *hclsyntax.ParenthesesExpr:
		return isPlain(e.Expression)
	case *hclsyntax.TemplateExpr:
		return !slices.ContainsFunc(e.Parts, func(part hclsyntax.Expression) bool { return !isPlain(part) })
	}
	_, native := expr.(hclsyntax.Expression)
	return !native
}
