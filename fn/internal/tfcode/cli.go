package tfcode

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// labelledBlocks are the blocks of a CLI configuration whose members are further blocks, by label.
var labelledBlocks = []string{"credentials", "credentials_helper", "host", "oci_credentials"}

// CLIConfigAsHCL rewrites a CLI configuration that is JSON, so that blocks can follow it. The
// CLI ignores whatever follows JSON. Any other text is returned as it is.
func CLIConfigAsHCL(m *budget.Meter, text string) string {
	code := strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if !strings.HasPrefix(code, "{") || !json.Valid([]byte(code)) {
		return text
	}
	shapeOf(code).spend(m)
	// Each level takes a kilobyte or two of stack.
	m.Spend(budget.Code, jsonDepth(code), 100*time.Microsecond)
	root, _ := hcljson.ParseExpression([]byte(code), "")
	w := &cliWriter{code: code, meter: m}
	w.members(root, true)
	return w.String()
}

type cliWriter struct {
	strings.Builder
	code  string
	meter *budget.Meter
}

func (w *cliWriter) members(object hcl.Expression, isRoot bool) {
	members, _ := hcl.ExprMap(object)
	for _, m := range members {
		name, _ := constant(m.Key)
		labelled, notAnObject := hcl.ExprMap(m.Value)
		if !isRoot || notAnObject != nil || !slices.Contains(labelledBlocks, name) {
			w.member(Quote(name), m.Value)
			continue
		}
		for _, block := range labelled {
			label, _ := constant(block.Key)
			w.member(name+" "+Quote(label), block.Value)
		}
	}
}

func (w *cliWriter) member(head string, value hcl.Expression) {
	// A list repeats its head for each item, so the result can be far longer than the JSON.
	w.meter.Spend(budget.Code, len(head), byteCost)
	items, _ := hcl.ExprList(value)
	isObject := func(e hcl.Expression) bool { return w.code[e.Range().Start.Byte] == '{' }
	switch {
	case isObject(value):
		w.WriteString(head + " {\n")
		w.members(value, false)
		w.WriteString("}\n")
	case len(items) > 0 && isObject(items[0]):
		for _, item := range items {
			w.member(head, item)
		}
	default:
		w.WriteString(head + " = " + w.literal(value) + "\n")
	}
}

func (w *cliWriter) literal(value hcl.Expression) string {
	written := w.code[value.Range().Start.Byte:value.Range().End.Byte]
	if text, ok := constant(value); ok && written[0] == '"' {
		return Quote(text)
	}
	return written
}
