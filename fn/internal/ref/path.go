package ref

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A Path has the name or index of each step of a field path.
type Path []string

// The first segments of a reference.
const (
	xrRoot        = "xr"
	contextRoot   = "context"
	resourcesRoot = "resources"
	envRoot       = "env"
	namespaceRoot = "namespace"
	itemRoot      = "item"
)

// ParsePath reads a field path such as a.b[0].c, and is empty if the text is none. A test holds it equal
// to Crossplane's parser, whose package would link a Kubernetes client into the server.
func ParsePath(text string) Path {
	if strings.HasPrefix(text, ".") {
		return nil
	}
	path := make(Path, 0, 4)
	for text != "" {
		name, rest := text, ""
		if end := strings.IndexAny(text, ".[]"); end >= 0 {
			name, rest = text[:end], text[end:]
		}
		if name != "" {
			path = append(path, unquoted(name))
		}
		switch {
		case rest == "":
			return path
		case rest[0] == '[':
			name, after, isClosed := strings.Cut(rest[1:], "]")
			if !isClosed || name == "" || strings.Contains(name, "[") {
				return nil
			}
			if index, isIndex := indexIn(name); isIndex {
				name = strconv.FormatUint(index, 10)
			}
			path, text = append(path, unquoted(name)), after
		case rest[0] == ']' || rest == "." || rest[1] == '.' || rest[1] == '[':
			return nil
		default:
			text = rest[1:]
		}
	}
	return path
}

func unquoted(name string) string { return strings.Trim(name, `'"`) }

func indexIn(segment string) (index uint64, isIndex bool) {
	// Most segments are names, and an error would be allocated for each.
	if segment == "" || segment[0] > '9' {
		return 0, false
	}
	index, err := strconv.ParseUint(segment, 10, 32)
	return index, err == nil
}

func (p Path) String() string {
	var b strings.Builder
	for _, name := range p {
		if _, isIndex := indexIn(name); isIndex || strings.Contains(name, ".") {
			b.WriteString("[" + name + "]")
		} else {
			b.WriteString("." + name)
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// covers reports whether other is p, or lies below it.
func (p Path) covers(other Path) bool { return len(other) >= len(p) && slices.Equal(p, other[:len(p)]) }

// ParseTrusted reads an entry of the input's trustedPaths. An error is a predicate of it.
func ParseTrusted(text string) (Path, error) {
	t, err := parseBare(text)
	if err != nil {
		return nil, err
	}
	switch r := t.reference; {
	case r.hasFallback || len(r.inner) > 0 || slices.Contains(r.path, "*"):
		return nil, errors.New("has a default, a reference or a wildcard; write a plain path, which covers all below it")
	case r.path[0] != xrRoot && r.path[0] != contextRoot && r.path[0] != resourcesRoot:
		return nil, errors.New("must start with xr, context or resources; write it like xr.spec.cluster. " +
			"For an item, give the path of its list")
	}
	return t.reference.path, nil
}
