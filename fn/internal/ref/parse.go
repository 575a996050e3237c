package ref

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxDepth bounds how deeply references nest.
const maxDepth = 8

// A token is literal text, or else a reference.
type token struct {
	// text is the literal, or the reference's path as it was written.
	text      string
	reference *reference
}

// A reference is $(PATH) or $(PATH:-DEFAULT).
type reference struct {
	// Each reference inside the path has left a gap in a segment, for its value to fill.
	path  Path
	inner []token
	// fallback may be empty although there is a default.
	fallback    []token
	hasFallback bool
}

// A parser reads one template from left to right.
type parser struct {
	rest  string
	depth int
}

var errUnclosed = errors.New("has a $( with no closing ); close it, or write $$( for a literal $(")

func parse(template string) ([]token, error) {
	tokens, _, err := (&parser{rest: template}).until()
	return tokens, err
}

// until reads up to the first of some endings, and returns that. With none, it reads all.
func (p *parser) until(endings ...string) (tokens []token, ending string, err error) {
	const mostMarks = 4
	marks := append(append(make([]string, 0, mostMarks), "$$(", "$("), endings...)
	for {
		literal, mark := p.next(marks)
		if mark == "$$(" {
			literal += "$("
		}
		if literal != "" {
			tokens = append(tokens, token{text: literal})
		}
		switch {
		case mark == "$$(":
		case mark == "$(":
			t, err := p.reference()
			if err != nil {
				return nil, "", err
			}
			tokens = append(tokens, t)
		case mark == "" && len(endings) > 0:
			return nil, "", errUnclosed
		default:
			return tokens, mark, nil
		}
	}
}

// next moves past the first mark, and returns it and what comes before it.
func (p *parser) next(marks []string) (before, mark string) {
	text := p.rest
	for i := range len(text) {
		for _, mark := range marks {
			if text[i] == mark[0] && strings.HasPrefix(text[i:], mark) {
				p.rest = text[i+len(mark):]
				return text[:i], mark
			}
		}
	}
	p.rest = ""
	return text, ""
}

// reference reads what follows a $(.
func (p *parser) reference() (token, error) {
	if p.depth == maxDepth {
		return token{}, fmt.Errorf("nests references past the limit of %d levels; use fewer", maxDepth)
	}
	p.depth++
	defer func() { p.depth-- }()

	start := p.rest
	pieces, ending, err := p.until(":-", ")")
	if err != nil {
		return token{}, err
	}
	r := &reference{hasFallback: ending == ":-"}
	t := token{text: strings.TrimSpace(start[:len(start)-len(p.rest)-len(ending)]), reference: r}
	if r.path, r.inner = pathWithGaps(pieces); len(r.path) == 0 || strings.Contains(r.path[0], gap) {
		return token{}, fmt.Errorf(
			"$(%s) is not a field path; write it like $(xr.spec.url) or $(xr.metadata.labels[example.org/team])", t.text)
	}
	if r.hasFallback {
		r.fallback, _, err = p.until(")")
	}
	return t, err
}

// gap is a character of Unicode's private use area, which no field's name has.
const gap = "\ue000"

// pathWithGaps parses a path before its references have values, so that no value can
// add a segment to it. The path is empty if it is not valid.
func pathWithGaps(pieces []token) (path Path, inner []token) {
	var text strings.Builder
	for _, piece := range pieces {
		switch {
		case piece.reference != nil:
			inner = append(inner, piece)
			text.WriteString(gap)
		case strings.Contains(piece.text, gap):
			return nil, nil
		default:
			text.WriteString(piece.text)
		}
	}
	return ParsePath(strings.TrimSpace(text.String())), inner
}

func usesItem(t token) bool {
	r := t.reference
	return r != nil &&
		(r.path[0] == itemRoot || slices.ContainsFunc(r.inner, usesItem) || slices.ContainsFunc(r.fallback, usesItem))
}

// UsesItem reports whether a valid template refers to the item of a forEach.
func UsesItem(template string) bool {
	tokens, _ := parse(template)
	return slices.ContainsFunc(tokens, usesItem)
}

// parseBare reads a path that may be written with or without $( ) round it.
func parseBare(path string) (token, error) {
	if path = strings.TrimSpace(path); !strings.HasPrefix(path, "$(") {
		path = "$(" + path + ")"
	}
	tokens, err := parse(path)
	if err != nil {
		return token{}, err
	}
	if len(tokens) != 1 {
		return token{}, errors.New("is more than one path; write it like xr.spec.repositories")
	}
	return tokens[0], nil
}
