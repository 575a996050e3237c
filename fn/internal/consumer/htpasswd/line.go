package htpasswd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// A line is one user of a file.
type line struct {
	name, hash string
	// source is empty in a file of format version 1.
	source sourceTag
}

type lines []line

// A sourceTag is ORIGIN.LABEL: a tag for the entry as it was written, and one for
// the source that it came to.
type sourceTag string

func tagOf(s credential.UserSource) sourceTag {
	if s.Source == nil {
		return sourceTag(s.Origin + ".")
	}
	return sourceTag(s.Origin + "." + names.Tag(s.Source.Label, s.Entry.Username))
}

func (t sourceTag) parts() (origin, label string) {
	origin, label, _ = strings.Cut(string(t), ".")
	return origin, label
}

// linesAnnotation says which source each line came from, as TAG*COUNT for each run
// of lines. So one source can be missing while the others rotate. It is a stored format.
const linesAnnotation = names.Domain + "lines"

func readFile(observed api.Resource, dataKey string) lines {
	var all lines
	for text := range strings.Lines(observed.Data()[dataKey].Reveal()) {
		name, hash, _ := strings.Cut(strings.TrimRight(text, "\r\n"), ":")
		all = append(all, line{name: name, hash: hash})
	}
	next := 0
	for run := range strings.FieldsSeq(observed.Annotation(linesAnnotation)) {
		tag, digits, _ := strings.Cut(run, "*")
		count, _ := strconv.Atoi(digits)
		for ; count > 0 && next < len(all); count, next = count-1, next+1 {
			all[next].source = sourceTag(tag)
		}
	}
	return all
}

func (all lines) content() secret.Value {
	var b strings.Builder
	for _, l := range all {
		b.WriteString(l.name + ":" + l.hash + "\n")
	}
	return secret.New(b.String())
}

func (all lines) attribution() api.Pair {
	var runs []string
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end].source == all[start].source {
			end++
		}
		runs = append(runs, string(all[start].source)+"*"+strconv.Itoa(end-start))
	}
	return api.Pair{Name: linesAnnotation, Value: strings.Join(runs, " ")}
}

// from returns the lines that may have come from the sources that pass a test.
func (all lines) from(sources []credential.UserSource, test func(credential.UserSource) bool) lines {
	origins, labels := map[string]bool{}, map[string]bool{}
	for _, s := range sources {
		if !test(s) {
			continue
		}
		if origin, label := tagOf(s).parts(); label == "" {
			origins[origin] = true
		} else {
			labels[label] = true
		}
	}
	if len(origins)+len(labels) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(l line) bool {
		origin, label := l.source.parts()
		return l.source != "" && !origins[origin] && !labels[label]
	})
}

// awaited returns the lines whose source is missing or damaged. An item of a list
// that is not known stands for all of that list's lines, but for those of a known source.
func (all lines) awaited(sources []credential.UserSource) lines {
	isAwaited := func(s credential.UserSource) bool { return s.Unavailable != nil && !s.Withdrawn }
	settled := labelsOf(sources, func(s credential.UserSource) bool { return !isAwaited(s) })
	return slices.DeleteFunc(all.from(sources, isAwaited), func(l line) bool {
		_, label := l.source.parts()
		return settled[label]
	})
}

func labelsOf(sources []credential.UserSource, test func(credential.UserSource) bool) map[string]bool {
	labels := map[string]bool{}
	for _, s := range sources {
		if s.Source != nil && test(s) {
			_, label := tagOf(s).parts()
			labels[label] = true
		}
	}
	return labels
}

// hasWithdrawn reports whether some line's source no longer admits the XR, or has left the input.
func (all lines) hasWithdrawn(sources []credential.UserSource) bool {
	isWithdrawn := func(s credential.UserSource) bool { return s.Withdrawn }
	isListed := func(credential.UserSource) bool { return true }
	return len(all.from(sources, isWithdrawn)) > 0 || len(all.from(sources, isListed)) < len(all)
}

// sharesASource reports whether some line is known to come from one of the sources.
func (all lines) sharesASource(sources []credential.UserSource) bool {
	listed := all.from(sources, func(credential.UserSource) bool { return true })
	return slices.ContainsFunc(listed, func(l line) bool { return l.source != "" })
}
