package ref

import (
	"fmt"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

const environmentKey = "apiextensions.crossplane.io/environment"

// An Item is a value that a path leads to, such as an element of a forEach list.
type Item struct {
	Value wire.Value
	// path is where it is. Inside a list, that is worked out only if some paths are trusted.
	path Path
	// steering is the provenance of the references that were in that path.
	steering provenance
}

// A provenance says who can influence a value.
type provenance struct{ fromXR, tenant bool }

func (p provenance) and(other provenance) provenance {
	return provenance{fromXR: p.fromXR || other.fromXR, tenant: p.tenant || other.tenant}
}

func (e *Expander) provenanceOf(found Item) provenance {
	if root := found.path[0]; root == envRoot || root == namespaceRoot {
		return found.steering
	}
	isTrusted := e.TrustXR || slices.ContainsFunc(e.Trusted, func(trusted Path) bool { return trusted.covers(found.path) })
	return found.steering.and(provenance{fromXR: true, tenant: !isTrusted})
}

// lookUp follows a reference's path. A value that does not exist is no error.
func (e *Expander) lookUp(t token, item Item) (Item, error) {
	path, steering, err := e.filledPath(t.reference, item)
	if err != nil {
		return Item{}, err
	}
	found, rest := Item{path: path, steering: steering}, path[1:]
	switch path[0] {
	case xrRoot:
		found.Value = e.XR
	case contextRoot:
		found.Value = e.Context
	case envRoot:
		found.Value = e.Context.Get(environmentKey)
	case namespaceRoot:
		found.Value = wire.S("", e.Namespace).Value
	case itemRoot:
		if item.path == nil {
			return Item{}, fmt.Errorf("$(%s) is outside a forEach; add forEach to this entry", t.text)
		}
		found = Item{Value: item.Value, path: item.path, steering: steering.and(item.steering)}
		if len(e.Trusted) > 0 {
			found.path = slices.Concat(item.path, rest)
		}
	case resourcesRoot:
		if len(rest) == 0 {
			return Item{}, fmt.Errorf("$(%s) names no resource; write $(resources[name].status.field)", t.text)
		}
		found.Value, rest = e.Observed[rest[0]].Body, rest[1:]
		if found.Value.Text("kind") == "Secret" && (len(rest) == 0 || rest[0] != "metadata") {
			return Item{}, fmt.Errorf(
				"$(%s) would copy a Secret's data to where it can be read; use a credential with from.secret", t.text)
		}
	default:
		return Item{}, fmt.Errorf(
			"$(%s) must start with xr, env, context, resources, item or namespace; write $$( for a literal $(", t.text)
	}
	found.Value = e.follow(found.Value, path[:len(path)-len(rest)], rest)
	return found, nil
}

// filledPath returns a reference's path with a value in each gap.
func (e *Expander) filledPath(r *reference, item Item) (path Path, steering provenance, err error) {
	if len(r.inner) == 0 {
		return r.path, provenance{}, nil
	}
	path, inner := slices.Clone(r.path), r.inner
	for i, segment := range r.path {
		literals := strings.Split(segment, gap)
		path[i] = literals[0]
		for _, literal := range literals[1:] {
			part, err := e.part(inner[0], item)
			if err != nil {
				return nil, provenance{}, err
			}
			if len(path[i])+len(part.Value) > maxSegment {
				return nil, provenance{}, fmt.Errorf(
					"$(%s) is past the limit of %d bytes for a name in a path; shorten it", inner[0].text, maxSegment)
			}
			path[i], steering, inner = path[i]+part.Value+literal, steering.and(part.provenance()), inner[1:]
		}
	}
	return path, steering, nil
}

// maxSegment admits the longest key of a label.
const maxSegment = 512
