package tfcode

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// A value is that of a setting.
type value struct {
	// text is the value if it is constant, and else its code without layout.
	text       string
	isConstant bool
}

// An expression comes with its file's text.
type expression struct {
	hcl.Expression
	file string
}

// A reader collects the settings of one backend.
type reader struct {
	meter *budget.Meter
	// settings has a member of an object or block as OUTER.INNER.
	settings map[string]value
	// definitions has the locals and the variables' defaults, as local.NAME and var.NAME.
	// OpenTofu lets a backend refer to them.
	definitions map[string]expression
	// resolved has each local that was worked out, so that none is worked out twice.
	resolved map[string]value
	// isTooLarge is true once a limit was passed, after which the rest is not complete.
	isTooLarge bool
}

func attributesOf(body hcl.Body) hcl.Attributes {
	// This complains of nested blocks, and still returns the attributes.
	attributes, _ := body.JustAttributes()
	return attributes
}

func (r *reader) addDefinitions(body hcl.Body, file string) {
	for _, block := range blocks(body, hcl.BlockHeaderSchema{Type: "locals"}) {
		for name, attribute := range attributesOf(block.Body) {
			r.definitions["local."+name] = expression{attribute.Expr, file}
		}
	}
	for _, block := range blocks(body, hcl.BlockHeaderSchema{Type: "variable", LabelNames: []string{"name"}}) {
		if attribute, ok := attributesOf(block.Body)["default"]; ok {
			r.definitions["var."+block.Labels[0]] = expression{attribute.Expr, file}
		}
	}
}

// addBody adds settings, each of which replaces an earlier one of its name as a whole.
func (r *reader) addBody(prefix string, body hcl.Body, file string) {
	if r.passesLimit(len(prefix), maxNameLength) {
		return
	}
	for name, attribute := range attributesOf(body) {
		r.addSetting(prefix+name, expression{attribute.Expr, file})
	}
	if native, ok := body.(*hclsyntax.Body); ok {
		for _, block := range native.Blocks {
			r.addBody(prefix+block.Type+".", block.Body, file)
		}
	}
}

func (r *reader) addSetting(name string, e expression) {
	if r.passesLimit(len(name), maxNameLength) || r.passesLimit(len(r.settings), maxSettings) {
		return
	}
	members, notAnObject := hcl.ExprMap(e.Expression)
	if notAnObject != nil {
		r.settings[name] = r.valueOf(e)
		return
	}
	for _, member := range members {
		key := hcl.ExprAsKeyword(member.Key)
		if key == "" {
			key = r.valueOf(expression{member.Key, e.file}).text
		}
		r.addSetting(name+"."+key, expression{member.Value, e.file})
	}
}

// These bound the work for code that a tenant may have written. No real backend comes near them.
const (
	maxNameLength  = 256
	maxSettings    = 500
	maxValueLength = 4 << 10
)

// passesLimit also records that, as the settings are then incomplete.
func (r *reader) passesLimit(size, limit int) bool {
	r.isTooLarge = r.isTooLarge || size > limit
	return r.isTooLarge
}

// valueOf follows locals through templates, and evaluates nothing else.
func (r *reader) valueOf(e expression) value {
	if text, ok := r.constantOf(e); ok {
		return value{text: text, isConstant: true}
	}
	code := e.file[e.Range().Start.Byte:e.Range().End.Byte]
	if code == "null" {
		return value{isConstant: true}
	}
	shapeOf(code).spend(r.meter)
	tokens, err := lex(code)
	if err != nil {
		return value{text: strings.Clone(code)}
	}
	var words []string
	for _, t := range tokens {
		isLayout := t.Type == hclsyntax.TokenNewline || t.Type == hclsyntax.TokenComment || t.Type == hclsyntax.TokenComma
		if !isLayout && len(t.Bytes) > 0 {
			words = append(words, string(t.Bytes))
		}
	}
	return value{text: strings.Join(words, " ")}
}

func (r *reader) constantOf(e expression) (string, bool) {
	switch native := e.Expression.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		return r.constantOf(expression{native.Wrapped, e.file})
	case *hclsyntax.TemplateWrapExpr:
		return r.constantOf(expression{native.Wrapped, e.file})
	case *hclsyntax.TemplateExpr:
		var joined strings.Builder
		for _, part := range native.Parts {
			text, ok := r.constantOf(expression{part, e.file})
			if !ok || joined.Len()+len(text) > maxValueLength {
				return "", false
			}
			joined.WriteString(text)
		}
		return joined.String(), true
	case *hclsyntax.ScopeTraversalExpr:
		name := e.file[native.Range().Start.Byte:native.Range().End.Byte]
		v := r.local(name)
		return v.text, v.isConstant
	case hclsyntax.Expression:
		return constant(native)
	}
	text, ok := constant(e.Expression)
	return text, ok && !strings.Contains(text, "${")
}

// local takes no variable for a constant, as the provider's pod may set it.
func (r *reader) local(name string) value {
	definition, isDefined := r.definitions[name]
	v, isResolved := r.resolved[name]
	if isResolved || !isDefined || !strings.HasPrefix(name, "local.") || r.passesLimit(len(r.resolved), maxSettings) {
		return v
	}
	// Storing it first ends a cycle.
	r.resolved[name] = v
	// Every setting could refer to it, and so hold a copy.
	if text, isConstant := r.constantOf(definition); isConstant && len(text) <= maxValueLength {
		v = value{text: text, isConstant: true}
	}
	r.resolved[name] = v
	return v
}

// reference matches code without layout, and JSON's templates.
var reference = regexp.MustCompile(`\b(local|var) ?\. ?([\pL_][\pL\pN_-]*)`)

// addReferences adds to some settings the definitions that they read, directly or not.
// The given values, which are those of variables, replace their defaults.
func (r *reader) addReferences(settings, given map[string]value) {
	var queue []value
	for _, v := range settings {
		queue = append(queue, v)
	}
	for ; len(queue) > 0 && !r.passesLimit(len(settings), maxSettings); queue = queue[1:] {
		if queue[0].isConstant {
			continue
		}
		for _, match := range reference.FindAllStringSubmatch(queue[0].text, -1) {
			name := match[1] + "." + match[2]
			if _, seen := settings[name]; seen || len(settings) > maxSettings {
				continue
			}
			v, isGiven := given[name]
			if definition, isDefined := r.definitions[name]; isDefined && !isGiven {
				v = r.valueOf(definition)
			}
			settings[name], queue = v, append(queue, v)
		}
	}
}
