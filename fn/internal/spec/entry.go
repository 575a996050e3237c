package spec

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
)

// An Entry is a part of the input that is known, or not, as a whole.
type Entry struct {
	At problem.Place
	// Unknown is why a field, or the forEach list, has no valid value now. Such a
	// field reads as empty, and whatever depends on the entry has to be held.
	Unknown *problem.Problem

	fromXR []Field
}

// A Field is a value that came, wholly or in part, from the XR.
type Field struct {
	// Section is the entry's path without indexes, such as argocd.repositories.
	Section string
	At      problem.Place
	Name    string
	Text    ref.Text
}

// Written returns how a field came about. It is zero unless it came from the XR.
func (e Entry) Written(field string) ref.Text {
	for _, f := range e.fromXR {
		if f.Name == field {
			return f.Text
		}
	}
	return ref.Text{}
}

// Problem returns a problem with one of the entry's fields.
func (e Entry) Problem(code problem.Code, field, cause, remedy string) *problem.Problem {
	return problem.New(code, e.At.Path(field), cause, remedy)
}

// These also cover what later stages do once for each entry, and for each byte of it.
const (
	entryCost = 10 * time.Microsecond
	byteCost  = 30 * time.Nanosecond
)

// A reader builds one spec.
type reader struct {
	xr       api.XR
	meter    *budget.Meter
	expander ref.Expander
	spec     *Spec
	problems problem.List
	// repeated counts what the forEach lists have expanded to.
	repeated int
	// undecided is why it is not known whether what is being read is switched on.
	undecided *problem.Problem
}

// An entryReader expands and checks the fields of one entry. Only one is open at
// a time.
type entryReader struct {
	*reader
	Entry
	section string
	item    ref.Item
	// failed has the fields with a problem. Each gets only its first.
	failed []string
	// firstFromXR is where the entry's fields start in Spec.FromXR.
	firstFromXR int
}

func (r *reader) entry(section, path string) *entryReader {
	e := &entryReader{reader: r}
	e.open(section, path)
	return e
}

// open starts on a new entry.
func (e *entryReader) open(section, path string) {
	e.meter.Spend(budget.Entries, 1, entryCost)
	*e = entryReader{
		reader:      e.reader,
		section:     section,
		Entry:       Entry{At: problem.Place{Entry: path}},
		firstFromXR: len(e.spec.FromXR),
	}
}

func (e *entryReader) done() Entry {
	e.Unknown = cmp.Or(e.Unknown, e.undecided)
	e.fromXR = slices.Clip(e.spec.FromXR[e.firstFromXR:])
	return e.Entry
}

func (e *entryReader) fail(field string, p *problem.Problem) {
	e.failed = append(e.failed, field)
	// What may yet be switched off is not wrong so far.
	p = cmp.Or(e.undecided, p)
	e.problems.Add(p)
	if e.Unknown == nil {
		e.Unknown = p
	}
}

func (e *entryReader) hasFailed(field string) bool { return slices.Contains(e.failed, field) }

func (e *entryReader) failReference(field string, err error) {
	code := problem.InvalidReference
	if _, waiting := errors.AsType[*ref.WaitError](err); waiting {
		code = problem.AwaitedValue
	}
	e.fail(field, problem.FromError(code, e.At.Path(field), "", err))
}

// refuse records a field's value as invalid, unless it has none.
func (e *entryReader) refuse(field, cause, remedy string) {
	if !e.hasFailed(field) {
		e.fail(field, e.Problem(problem.InvalidValue, field, cause, remedy))
	}
}

// text expands a field.
func (e *entryReader) text(field, template string) ref.Text {
	if template == "" {
		return ref.Text{}
	}
	text, errs := e.expander.Expand(template, e.item)
	e.meter.Spend(budget.Text, len(text.Value), byteCost)
	for _, err := range errs {
		e.failReference(field, err)
	}
	if text.FromXR {
		e.spec.FromXR = append(e.spec.FromXR, Field{Section: e.section, At: e.At, Name: field, Text: text})
	}
	return text
}

func (e *entryReader) expand(field, template string) string { return e.text(field, template).Value }

// required expands a field that may not come out empty.
func (e *entryReader) required(field, template string) string {
	value := e.expand(field, template)
	if value == "" {
		e.refuse(field, "is empty", "give it a value")
	}
	return value
}

// name expands the name of a Kubernetes object.
func (e *entryReader) name(field, template string) string {
	return e.checked(field, template, CheckName)
}

func (e *entryReader) namespace(field, template string) string {
	return e.checked(field, template, CheckNamespace)
}

func (e *entryReader) checked(field, template string, check func(Entry, string, string) *problem.Problem) string {
	value := e.expand(field, template)
	if p := check(e.Entry, field, value); p != nil && !e.hasFailed(field) {
		e.fail(field, p)
	}
	return value
}

// CheckName refuses a value that is not a Kubernetes object's name.
func CheckName(e Entry, field, name string) *problem.Problem {
	if len(validation.IsDNS1123Subdomain(name)) == 0 {
		return nil
	}
	return e.Problem(problem.InvalidValue, field, "is empty or not a valid name",
		"use at most 253 lower-case letters, digits, dashes and dots")
}

// CheckNamespace refuses a value that is not a namespace's name.
func CheckNamespace(e Entry, field, namespace string) *problem.Problem {
	if len(validation.IsDNS1123Label(namespace)) == 0 {
		return nil
	}
	return e.Problem(problem.InvalidValue, field, "is empty or not a valid namespace",
		"use at most 63 lower-case letters, digits and dashes")
}

// NoDefaultNamespace is the problem with a namespace that was left out, where
// the XR has none to lend.
func NoDefaultNamespace(e Entry, field string) *problem.Problem {
	return e.Problem(problem.InvalidValue, field, "has no default, as this XR has neither a namespace nor a claim",
		"name a namespace")
}
