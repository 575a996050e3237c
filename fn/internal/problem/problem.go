// Package problem is how every stage says that something is wrong, missing or
// worth knowing.
package problem

import (
	"fmt"
	"slices"
	"strings"
)

// A Severity says what a problem does to the response.
type Severity int

// The severities, from the mildest.
const (
	// Note changes nothing.
	Note Severity = iota
	// Waiting holds what depends on something missing or damaged.
	Waiting
	// Refused is a mistake in one entry or resource. It stops the pipeline,
	// unless that would keep a withdrawn credential in service. So the stage
	// that reports it also holds what depends on it.
	Refused
	// Forbidden always stops the pipeline, as no part of the plan is safe.
	Forbidden
)

// A Problem is one line of the XR's condition. It never holds a secret.
type Problem struct {
	Code Code
	// Path is the field of the input, or the resource, that it is about.
	Path string
	// Remedy may be empty for a note, or for a wait that ends by itself.
	Cause, Remedy string
}

// New returns a problem.
func New(code Code, path, cause, remedy string) *Problem {
	return &Problem{Code: code, Path: path, Cause: cause, Remedy: remedy}
}

// FromError is New for the errors of the parsers, which read "CAUSE; REMEDY"
// and leave out their subject.
func FromError(code Code, path, subject string, err error) *Problem {
	cause, remedy, _ := strings.Cut(err.Error(), "; ")
	if subject != "" {
		cause = subject + " " + cause
	}
	return New(code, path, cause, remedy)
}

// Severity follows from the code.
func (p *Problem) Severity() Severity { return severities[p.Code] }

// These keep a message within the 32 KiB that a condition can hold.
const (
	maxLines      = 50
	maxLineLength = 600
)

func (p *Problem) String() string {
	line := p.Path + ": " + p.Cause
	if p.Remedy != "" {
		line += "; " + p.Remedy
	}
	if len(line) > maxLineLength {
		// The remedy comes last, so the cut is in the middle.
		const half = maxLineLength / 2
		line = line[:half] + "…" + line[len(line)-half:]
	}
	return strings.ToValidUTF8(line, "?") + " [" + string(p.Code) + "]"
}

// A List is the problems of a stage.
type List []*Problem

// Add appends the problems that are not nil.
func (l *List) Add(problems ...*Problem) {
	for _, p := range problems {
		if p != nil {
			*l = append(*l, p)
		}
	}
}

// Blocking returns the first problem that is more than a note, or nil.
func (l List) Blocking() *Problem {
	for _, p := range l {
		if p.Severity() > Note {
			return p
		}
	}
	return nil
}

// Worst returns the highest severity, which is Note for no problems.
func (l List) Worst() Severity {
	worst := Note
	for _, p := range l {
		worst = max(worst, p.Severity())
	}
	return worst
}

// AtLeast returns the problems of this severity or worse.
func (l List) AtLeast(s Severity) List {
	return slices.DeleteFunc(slices.Clone(l), func(p *Problem) bool { return p.Severity() < s })
}

// Has reports whether any problem has this code.
func (l List) Has(code Code) bool {
	return slices.ContainsFunc(l, func(p *Problem) bool { return p.Code == code })
}

// Codes returns the distinct codes, sorted.
func (l List) Codes() []Code {
	var codes []Code
	for _, p := range l {
		codes = append(codes, p.Code)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// Then returns l and the problems of a later stage, without those at or below
// a path that l forbids, as they only follow from it.
func (l List) Then(later List) List {
	forbidden := map[string]bool{}
	for _, p := range l.AtLeast(Forbidden) {
		forbidden[p.Path] = true
	}
	all := slices.Clone(l)
	for _, p := range later {
		if !isAtOrBelow(p.Path, forbidden) {
			all = append(all, p)
		}
	}
	return all
}

func isAtOrBelow(path string, paths map[string]bool) bool {
	for len(paths) > 0 && path != "" {
		if paths[path] {
			return true
		}
		path = path[:max(0, strings.LastIndexAny(path, ".[ "))]
	}
	return false
}

// String has a line for each distinct problem, with the notes last. It is
// sorted, so that the same state always has the same text.
func (l List) String() string {
	var blocking, notes []string
	for _, p := range l {
		if p.Severity() == Note {
			notes = append(notes, p.String())
		} else {
			blocking = append(blocking, p.String())
		}
	}
	slices.Sort(blocking)
	slices.Sort(notes)
	lines := slices.Compact(append(blocking, notes...))
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], fmt.Sprintf("and %d more", len(lines)-maxLines))
	}
	return strings.Join(lines, "\n")
}
