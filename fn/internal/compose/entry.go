package compose

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// maxEntries bounds what all forEach lists together expand to.
const maxEntries = 4 * v1alpha1.MaxListLength

// An Entry expands and checks the fields of one part of the input. A field
// that cannot be expanded reads as empty, and OK turns false.
type Entry struct {
	run  *Run
	path string

	item  ref.Item
	list  string
	index int

	unusable []string
}

// At returns the entry at a field path.
func (r *Run) At(path string) *Entry { return &Entry{run: r, path: path} }

// Index returns the path of a list's element.
func Index(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// Each returns the entries that one element of the input stands for. It
// reports false if the list is not known.
func (r *Run) Each(path string, repeat v1alpha1.Repeat) ([]Entry, bool) {
	e := r.At(path)
	if repeat.ForEach == "" {
		return []Entry{*e}, true
	}
	items, err := r.expander.List(repeat.ForEach, repeat.Optional)
	if r.entries += len(items); len(items) > v1alpha1.MaxListLength || r.entries > maxEntries {
		err = fmt.Errorf("%s has %d items, past the limit of %d for one list or %d for all; split them among several XRs",
			repeat.ForEach, len(items), v1alpha1.MaxListLength, maxEntries)
	}
	if err != nil {
		e.fail("forEach", err)
		return nil, false
	}
	entries := make([]Entry, len(items))
	for i, item := range items {
		entries[i] = Entry{run: r, path: path, item: item, list: repeat.ForEach, index: i}
	}
	return entries, true
}

// Path returns the field path of a field, or of the entry if field is empty.
func (e *Entry) Path(field string) string {
	path := e.path
	if path != "" && field != "" {
		path += "."
	}
	if path += field; e.list != "" {
		path += " (for " + Index(e.list, e.index) + ")"
	}
	return path
}

// OK reports whether every field so far has a valid value.
func (e *Entry) OK() bool { return len(e.unusable) == 0 }

// Usable reports whether this field has a valid value.
func (e *Entry) Usable(field string) bool { return !slices.Contains(e.unusable, field) }

// Refuse records a problem with a field, unless it is unusable already.
func (e *Entry) Refuse(field, message string) {
	if e.Usable(field) {
		e.fail(field, errors.New(message))
	}
}

func (e *Entry) fail(field string, err error) {
	e.unusable = append(e.unusable, field)
	if _, waiting := errors.AsType[*ref.WaitError](err); waiting {
		e.run.Wait(e.Path(field) + ": " + err.Error())
		return
	}
	e.run.Refuse(e.Path(field), err.Error())
}

// Text expands a field.
func (e *Entry) Text(field, template string) ref.Text {
	text, errs := e.run.expander.Expand(template, e.item)
	for _, err := range errs {
		e.fail(field, err)
	}
	return text
}

// String expands a field that a tenant may write.
func (e *Entry) String(field, template string) string { return e.Text(field, template).Value }

// Trusted expands a field that grants access, so that no tenant may write it.
func (e *Entry) Trusted(field, template string) string {
	text := e.Text(field, template)
	if text.Tenant {
		e.RefuseTenant(field)
		return ""
	}
	return text.Value
}

// RefuseTenant refuses a field because a tenant wrote it.
func (e *Entry) RefuseTenant(field string) {
	e.Refuse(field, "grants access, so the XR's author may not write it; use a literal, $(env...) or $(namespace), or set trustXR: true")
}

// CheckName refuses a value that is not a Kubernetes object's name.
func (e *Entry) CheckName(field, name string) string {
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		e.Refuse(field, "is empty or not a valid name; use at most 253 lower-case letters, digits, dashes and dots")
	}
	return name
}

// CheckNamespace refuses a value that is not a namespace's name.
func (e *Entry) CheckNamespace(field, namespace string) string {
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		e.Refuse(field, "is empty or not a valid namespace; use at most 63 lower-case letters, digits and dashes")
	}
	return namespace
}

// Namespace expands a namespace that defaults to the tenant's own.
func (e *Entry) Namespace(field, template string) ref.Text {
	text := e.Text(field, template)
	if template == "" {
		if text.Value = e.run.XR.TenantNamespace; text.Value == "" {
			e.Refuse(field, "has no default, as this XR has neither a namespace nor a claim; name a namespace")
		}
	}
	e.CheckNamespace(field, text.Value)
	return text
}
