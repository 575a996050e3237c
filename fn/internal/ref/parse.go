package ref

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// A token is literal text, or a reference if it has a path.
type token struct {
	text        string
	path        fieldpath.Segments
	fallback    string
	hasFallback bool
}

func parse(template string) ([]token, error) {
	var tokens []token
	for rest := template; rest != ""; {
		before, after, found := strings.Cut(rest, "$(")
		if literal, escaped := strings.CutSuffix(before, "$"); found && escaped {
			tokens, rest = append(tokens, token{text: literal + "$("}), after
			continue
		}
		if before != "" {
			tokens = append(tokens, token{text: before})
		}
		if !found {
			break
		}
		inner, after, closed := strings.Cut(after, ")")
		if !closed {
			return nil, errors.New("has a $( with no closing ); close it, or write $$( for a literal $(")
		}
		t, err := parseReference(inner)
		if err != nil {
			return nil, err
		}
		tokens, rest = append(tokens, t), after
	}
	return tokens, nil
}

func parseReference(inner string) (token, error) {
	if strings.Contains(inner, "$(") {
		return token{}, errors.New("has a reference inside a reference; a default is plain text")
	}
	var t token
	t.text, t.fallback, t.hasFallback = strings.Cut(inner, ":-")
	t.text = strings.TrimSpace(t.text)
	path, err := parsePath(t.text)
	if err != nil || len(path) == 0 {
		return token{}, fmt.Errorf(
			"$(%s) is not a field path; write it like $(xr.spec.url) or $(xr.metadata.labels[example.org/team])",
			t.text,
		)
	}
	t.path = path
	return t, nil
}

// fieldpath starts a goroutine for each path, which is much of a small call.
var paths = memo.New[fieldpath.Segments](1 << 20)

func parsePath(text string) (fieldpath.Segments, error) {
	id := memo.KeyOf(text)
	if path, ok := paths.Get(id); ok {
		return path, nil
	}
	path, err := fieldpath.Parse(strings.Clone(text))
	if err == nil {
		const segmentSize = 32
		paths.Put(id, path, len(text)+segmentSize*len(path))
	}
	return path, err
}
