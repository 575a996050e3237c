package spec

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// This file has forEach, when and unless: how many entries one element of the input stands for.

const (
	whenField   = "when"
	unlessField = "unless"
)

// IsCondition reports whether the field is a when or an unless.
func (f Field) IsCondition() bool { return f.Name == whenField || f.Name == unlessField }

// notAValue matches a bare path or an expression. Either would always hold.
var notAValue = regexp.MustCompile(`^\s*((xr|env|context|resources|item)[.\[]|item\s*$|!|not )` +
	`|[=!]=|&&|\|\||\{\{| [<>=] `)

// isOff reports whether a condition is known to switch the entry off.
func (e *entryReader) isOff(field string, condition *v1alpha1.Condition) bool {
	if condition == nil {
		return false
	}
	const writeOne = "write one reference, such as $(xr.spec.enabled:-false), and use unless for its opposite"
	if notAValue.MatchString(string(*condition)) {
		e.refuse(field, "is a path or an expression, which would be taken for text and always hold", writeOne)
	}
	text := e.text(field, strings.TrimSpace(string(*condition)))
	if len(text.Parts) > 1 {
		e.refuse(field, "joins several values, and so would hold even if they are false", writeOne)
	}
	value := strings.TrimSpace(text.Value)
	holds := value != "" && !strings.EqualFold(value, "false")
	return !e.hasFailed(field) && holds == (field == unlessField)
}

// ifOn calls read unless a switch is off. While that is not known, neither is anything that is read.
func (e *entryReader) ifOn(s v1alpha1.Switch, read func()) {
	before := len(e.problems)
	if e.isOff(whenField, s.When) || e.isOff(unlessField, s.Unless) {
		// The other condition no longer matters, even if it has no value.
		e.problems, e.spec.HasSwitchedOff = e.problems[:before], true
		return
	}
	r, outer := e.reader, e.undecided
	r.undecided = cmp.Or(outer, e.Unknown)
	read()
	r.undecided = outer
}

func (r *reader) ifSwitchedOn(section string, s v1alpha1.Switch, read func()) {
	r.entry(section, section).ifOn(s, read)
}

// byItem splits a switch into the conditions that can be decided before the forEach
// list is read, and those that refer to its item.
func byItem(s v1alpha1.Switch) (forAll, forItem v1alpha1.Switch) {
	forAll = s
	if s.When != nil && ref.UsesItem(string(*s.When)) {
		forAll.When, forItem.When = nil, s.When
	}
	if s.Unless != nil && ref.UsesItem(string(*s.Unless)) {
		forAll.Unless, forItem.Unless = nil, s.Unless
	}
	return forAll, forItem
}

// maxRepeated bounds what all forEach lists together expand to.
const maxRepeated = 4 * v1alpha1.MaxListLength

// each appends what read makes of every entry that an element of the input stands
// for. If that list is not known, it returns an entry that says why.
func each[V any](e *entryReader, repeat v1alpha1.Repeat, all *[]V, read func(*entryReader) V) (unknown *Entry) {
	add := func() { *all = append(*all, read(e)) }
	if repeat.ForEach == "" {
		e.ifOn(repeat.Switch, add)
		return nil
	}
	r, section, path := e.reader, e.section, e.At.Entry
	forAll, forItem := byItem(repeat.Switch)
	e.ifOn(forAll, func() {
		items := e.items(repeat)
		if e.hasFailed("forEach") {
			unknown = &e.Entry
			return
		}
		// Most entries take a field or two from their item.
		*all, r.spec.FromXR = slices.Grow(*all, len(items)), slices.Grow(r.spec.FromXR, 2*len(items))
		for i, item := range items {
			e.open(section, path)
			e.item, e.At.List, e.At.Item = item, repeat.ForEach, i
			e.ifOn(forItem, add)
		}
	})
	return unknown
}

func (e *entryReader) items(repeat v1alpha1.Repeat) []ref.Item {
	items, err := e.expander.List(repeat.ForEach, repeat.Optional, min(v1alpha1.MaxListLength, maxRepeated-e.repeated))
	e.repeated += len(items)
	if long, isLong := errors.AsType[*ref.LongListError](err); isLong {
		cause := fmt.Sprintf("%s has %d items, past the limit of %d for one list or %d for all",
			repeat.ForEach, long.Items, v1alpha1.MaxListLength, maxRepeated)
		e.fail("forEach", e.Problem(problem.LimitExceeded, "forEach", cause, "split them among several XRs"))
	} else if err != nil {
		e.failReference("forEach", err)
	}
	return items
}
