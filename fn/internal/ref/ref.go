// Package ref expands $(path) references, and tracks which text a tenant wrote.
package ref

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// The most bytes that one string may expand to, and all of them together.
const (
	MaxLength = 256 << 10
	maxTotal  = 16 << 20
)

var errTooLong = fmt.Errorf(
	"expands to more than the limit of %d bytes, or %d with the other strings; shorten the values that it refers to",
	MaxLength, maxTotal)

// What the steps cost that one XR can ask for many times.
const (
	tokenCost  = 400 * time.Nanosecond
	errorCost  = 3 * time.Microsecond
	memberCost = 500 * time.Nanosecond
)

// A WaitError says that a sibling resource has no value at Path yet.
type WaitError struct{ Path string }

func (e *WaitError) Error() string { return "waiting for " + e.Path }

// A LongListError says that a list has more items than the caller takes.
type LongListError struct{ Items int }

func (e *LongListError) Error() string { return "has " + strconv.Itoa(e.Items) + " items" }

// An Expander looks references up in one request.
type Expander struct {
	XR       wire.Value
	Context  wire.Value
	Observed map[string]wire.Resource
	// Namespace is the tenant's own namespace, if there is one.
	Namespace string
	TrustXR   bool
	// Trusted has the paths that count as the author's, with all below them.
	Trusted []Path
	Meter   *budget.Meter

	roots  map[string]*index
	parsed map[string][]token
	total  int
}

// A Part is a piece of an expanded string.
type Part struct {
	Value string
	// Reference is the path that gave Value; it is empty for literal text.
	Reference      string
	FromXR, Tenant bool
}

func (p Part) provenance() provenance { return provenance{fromXR: p.FromXR, tenant: p.Tenant} }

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
	e.Meter.Spend(budget.Text, len(template), 2*time.Nanosecond)
	tokens, err := e.tokens(template)
	if err != nil {
		return Text{}, []error{err}
	}
	return e.expand(tokens, item)
}

func (e *Expander) expand(tokens []token, item Item) (Text, []error) {
	e.Meter.Spend(budget.Text, len(tokens), tokenCost)
	text := Text{Parts: make([]Part, len(tokens))}
	var errs []error
	length := 0
	for i, t := range tokens {
		var err error
		if text.Parts[i], err = e.part(t, item); err != nil {
			e.Meter.Spend(budget.Text, 1, errorCost)
			errs = append(errs, err)
		}
		text.FromXR = text.FromXR || text.Parts[i].FromXR
		text.Tenant = text.Tenant || text.Parts[i].Tenant
		length += len(text.Parts[i].Value)
	}
	if e.total += min(length, MaxLength); length > MaxLength || e.total > maxTotal {
		errs = append(errs, errTooLong)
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
	if t.reference == nil {
		return Part{Value: t.text}, nil
	}
	found, err := e.lookUp(t, item)
	if err != nil {
		return Part{}, err
	}
	text, scalar := found.Value.Scalar()
	from := e.provenanceOf(found)
	switch r := t.reference; {
	case found.Value.Exists() && !scalar:
		return Part{}, fmt.Errorf("$(%s) is %s; refer to a string, number or boolean inside it", t.text, found.Value.Kind())
	case text == "" && r.hasFallback:
		fallback, errs := e.expand(r.fallback, item)
		if errs != nil {
			return Part{}, errs[0]
		}
		text, from = fallback.Value, from.and(provenance{fromXR: fallback.FromXR, tenant: fallback.Tenant})
	case text == "" && r.path[0] == resourcesRoot:
		return Part{}, waitFor(t, found)
	case !scalar && t.text == namespaceRoot:
		return Part{}, errors.New("$(namespace) has no value, as this XR has neither a namespace nor a claim; " +
			"write a namespace, or a default: $(namespace:-name)")
	case !scalar:
		return Part{}, fmt.Errorf("$(%[1]s) has no value; set it, or give a default: $(%[1]s:-text)", t.text)
	}
	return Part{Value: text, Reference: t.text, FromXR: from.fromXR, Tenant: from.tenant}, nil
}

func waitFor(t token, found Item) error {
	if len(t.reference.inner) > 0 {
		return &WaitError{Path: found.path.String()}
	}
	return &WaitError{Path: t.text}
}

// List returns the items of the list at path, which may be written as $(path).
func (e *Expander) List(path string, optional bool, limit int) ([]Item, error) {
	t, err := parseBare(path)
	if err != nil {
		return nil, err
	}
	found, err := e.lookUp(t, Item{})
	switch {
	case err != nil:
		return nil, err
	case t.reference.hasFallback:
		return nil, fmt.Errorf("%s cannot have a default; set optional: true", t.text)
	case !found.Value.Exists() && found.path[0] == resourcesRoot:
		return nil, waitFor(t, found)
	case !found.Value.Exists() && !optional:
		return nil, fmt.Errorf("%s has no value; correct the path, or set optional: true if the list may be absent", t.text)
	case found.Value.Exists() && found.Value.Kind() != wire.KindList:
		return nil, fmt.Errorf("%s is %s; refer to a list", t.text, found.Value.Kind())
	}
	count := found.Value.Len()
	e.Meter.Spend(budget.Text, count, memberCost/10)
	if count > limit {
		return nil, &LongListError{Items: count}
	}
	items := make([]Item, 0, count)
	for value := range found.Value.EachItem() {
		item := Item{Value: value, path: found.path, steering: found.steering}
		if len(e.Trusted) > 0 {
			item.path = append(slices.Clip(found.path), strconv.Itoa(len(items)))
		}
		items = append(items, item)
	}
	return items, nil
}
