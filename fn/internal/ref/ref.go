// Package ref expands $(path) references, and tracks which text a tenant wrote.
package ref

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// The most bytes that one string may expand to, and all of them together.
const (
	MaxLength = 256 << 10
	maxTotal  = 16 << 20
)

const environmentKey = "apiextensions.crossplane.io/environment"

// A WaitError says that a sibling resource has no value at Path yet.
type WaitError struct{ Path string }

func (e *WaitError) Error() string { return "waiting for " + e.Path }

// An Expander looks references up in one request.
type Expander struct {
	XR       wire.Value
	Context  wire.Value
	Observed map[string]wire.Resource
	// Namespace is the tenant's own namespace, if there is one.
	Namespace string
	TrustXR   bool

	parsed map[string][]token
	total  int
}

// An Item is an element of a forEach list.
type Item struct {
	Value wire.Value
	// FromXR is true if the XR's author can influence the value.
	FromXR bool
}

// A Part is a piece of an expanded string.
type Part struct {
	Value string
	// Reference is the path that gave Value; it is empty for literal text.
	Reference      string
	FromXR, Tenant bool
}

// Text is an expanded string.
type Text struct {
	Value string
	// FromXR is true if the XR's author can influence any part, and Tenant if
	// that author is also not trusted.
	FromXR, Tenant bool
	// Parts is empty for a string with no reference.
	Parts []Part
}

// TrustedPrefix returns what comes before the first part that a tenant wrote.
func (t Text) TrustedPrefix() string {
	length := 0
	for _, p := range t.Parts {
		if p.Tenant {
			return t.Value[:length]
		}
		length += len(p.Value)
	}
	return t.Value
}

// LiteralPrefix returns text that every expansion of a template starts with.
func LiteralPrefix(template string) string {
	prefix, _, _ := strings.Cut(template, "$")
	return prefix
}

// Expand replaces the references in template. What they yield is not
// expanded again.
func (e *Expander) Expand(template string, item Item) (Text, []error) {
	if !strings.Contains(template, "$(") {
		return Text{Value: template}, nil
	}
	tokens, err := e.tokens(template)
	if err != nil {
		return Text{}, []error{err}
	}
	text := Text{Parts: make([]Part, len(tokens))}
	var errs []error
	length := 0
	for i, t := range tokens {
		if text.Parts[i], err = e.part(t, item); err != nil {
			errs = append(errs, err)
		}
		text.FromXR = text.FromXR || text.Parts[i].FromXR
		text.Tenant = text.Tenant || text.Parts[i].Tenant
		length += len(text.Parts[i].Value)
	}
	if e.total += min(length, MaxLength); length > MaxLength || e.total > maxTotal {
		errs = append(
			errs,
			fmt.Errorf(
				"expands to more than the limit of %d bytes, or %d with the other strings; shorten the values that it refers to",
				MaxLength,
				maxTotal,
			),
		)
	}
	if errs != nil {
		return Text{}, errs
	}
	text.Value = join(text.Parts, length)
	return text, nil
}

func join(parts []Part, length int) string {
	if len(parts) == 1 {
		return parts[0].Value
	}
	var b strings.Builder
	b.Grow(length)
	for _, p := range parts {
		b.WriteString(p.Value)
	}
	return b.String()
}

func (e *Expander) tokens(template string) ([]token, error) {
	if tokens, ok := e.parsed[template]; ok {
		return tokens, nil
	}
	tokens, err := parse(template)
	if err != nil {
		return nil, err
	}
	if e.parsed == nil {
		e.parsed = map[string][]token{}
	}
	e.parsed[template] = tokens
	return tokens, nil
}

func (e *Expander) part(t token, item Item) (Part, error) {
	if t.path == nil {
		return Part{Value: t.text}, nil
	}
	found, err := e.lookUp(t, item)
	if err != nil {
		return Part{}, err
	}
	text, scalar := found.Value.Scalar()
	switch {
	case found.Value.Exists() && !scalar:
		return Part{}, fmt.Errorf("$(%s) is %s; refer to a string, number or boolean inside it", t.text, found.Value.Kind())
	case text == "" && t.hasFallback:
		text = t.fallback
	case text == "" && t.path[0].Field == "resources":
		return Part{}, &WaitError{Path: t.text}
	case !scalar && t.text == "namespace":
		return Part{}, fmt.Errorf("$(namespace) has no value, as this XR has neither a namespace nor a claim; " +
			"write a namespace, or a default: $(namespace:-name)")
	case !scalar:
		return Part{}, fmt.Errorf("$(%[1]s) has no value; set it, or give a default: $(%[1]s:-text)", t.text)
	}
	return Part{Value: text, Reference: t.text, FromXR: found.FromXR, Tenant: found.FromXR && !e.TrustXR}, nil
}

// List returns the items of the list at path, which may be written as $(path).
func (e *Expander) List(path string, optional bool) ([]Item, error) {
	if inner, ok := strings.CutPrefix(path, "$("); ok {
		path = strings.TrimSuffix(inner, ")")
	}
	t, err := parseReference(path)
	if err != nil {
		return nil, err
	}
	found, err := e.lookUp(t, Item{})
	switch {
	case err != nil:
		return nil, err
	case t.hasFallback:
		return nil, fmt.Errorf("%s cannot have a default; set optional: true", t.text)
	case !found.Value.Exists() && t.path[0].Field == "resources":
		return nil, &WaitError{Path: t.text}
	case !found.Value.Exists() && !optional:
		return nil, fmt.Errorf("%s has no value; correct the path, or set optional: true if the list may be absent", t.text)
	case found.Value.Exists() && found.Value.Kind() != wire.KindList:
		return nil, fmt.Errorf("%s is %s; refer to a list", t.text, found.Value.Kind())
	}
	values := found.Value.Items()
	items := make([]Item, len(values))
	for i, v := range values {
		items[i] = Item{Value: v, FromXR: found.FromXR}
	}
	return items, nil
}

func (e *Expander) lookUp(t token, item Item) (Item, error) {
	root, rest := Item{FromXR: true}, t.path[1:]
	switch t.path[0].Field {
	case "xr":
		root.Value = e.XR
	case "context":
		root.Value = e.Context
	case "env":
		root = Item{Value: e.Context.Get(environmentKey)}
	case "namespace":
		root = Item{Value: wire.S("", e.Namespace).Value}
	case "item":
		if root = item; item.Value.Kind() == wire.Absent {
			return Item{}, fmt.Errorf("$(%s) is outside a forEach; add forEach to this entry", t.text)
		}
	case "resources":
		if len(rest) == 0 {
			return Item{}, fmt.Errorf("$(%s) names no resource; write $(resources[name].status.field)", t.text)
		}
		root.Value, rest = e.Observed[segmentName(rest[0])].Body, rest[1:]
		if root.Value.Text("kind") == "Secret" && (len(rest) == 0 || rest[0].Field != "metadata") {
			return Item{}, fmt.Errorf(
				"$(%s) would copy a Secret's data to where it can be read; use a credential with from.secret",
				t.text,
			)
		}
	default:
		return Item{}, fmt.Errorf(
			"$(%s) must start with xr, env, context, resources, item or namespace; write $$( for a literal $(",
			t.text,
		)
	}
	for _, segment := range rest {
		root.Value = step(root.Value, segment)
	}
	return root, nil
}

func step(v wire.Value, s fieldpath.Segment) wire.Value {
	if s.Type == fieldpath.SegmentIndex && v.Kind() == wire.KindList {
		if items := v.Items(); s.Index < uint(len(items)) {
			return items[s.Index]
		}
	}
	return v.Get(segmentName(s))
}

func segmentName(s fieldpath.Segment) string {
	if s.Type == fieldpath.SegmentIndex {
		return strconv.FormatUint(uint64(s.Index), 10)
	}
	return s.Field
}
