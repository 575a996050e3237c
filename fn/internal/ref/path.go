package ref

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// A Path has the name or index of each step of a field path. It is shared, and must not be changed.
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

// fieldpath starts a goroutine for each path, which is much of a small call.
var paths = memo.New[Path](1 << 20)

// ParsePath reads a field path such as a.b[0].c. It is empty if the text is none.
func ParsePath(text string) Path {
	id := memo.KeyOf(text)
	if path, ok := paths.Get(id); ok {
		return path
	}
	segments, _ := fieldpath.Parse(strings.Clone(text))
	path := make(Path, len(segments))
	for i, s := range segments {
		path[i] = s.Field
		if s.Type == fieldpath.SegmentIndex {
			path[i] = strconv.FormatUint(uint64(s.Index), 10)
		}
	}
	const segmentSize = 16
	paths.Put(id, path, len(text)+segmentSize*len(path))
	return path
}

func (p Path) String() string {
	segments := make(fieldpath.Segments, len(p))
	for i, name := range p {
		segments[i] = fieldpath.FieldOrIndex(name)
	}
	return segments.String()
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
