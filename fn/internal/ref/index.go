package ref

import (
	"maps"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// indexFrom is the size from which an object or list gets an index. Finding a member means
// reading all of them, and a forEach can ask thousands of times.
const indexFrom = 1 << 10

// An index has the members of a large object or list, and the indexes of those that are large too.
type index struct {
	fields map[string]wire.Value
	items  []wire.Value
	below  map[string]*index
}

// follow takes the value at the start of a path, and returns that at its end.
func (e *Expander) follow(v wire.Value, start, rest Path) wire.Value {
	if e.roots == nil {
		e.roots = map[string]*index{}
	}
	indexes, name := e.roots, start[0]
	if name == resourcesRoot {
		name += " " + start[1]
	}
	for _, segment := range rest {
		// An item is read by one entry only.
		if v.Size() < indexFrom || start[0] == itemRoot {
			e.Meter.Spend(budget.Text, v.Size(), time.Nanosecond)
			v = member(v, segment)
			continue
		}
		if indexes[name] == nil {
			indexes[name] = e.indexOf(v)
		}
		at := indexes[name]
		v, indexes, name = at.member(segment), at.below, segment
	}
	return v
}

func (e *Expander) indexOf(v wire.Value) *index {
	e.Meter.Spend(budget.Text, v.Len(), memberCost)
	return &index{fields: maps.Collect(v.Fields()), items: v.Items(), below: map[string]*index{}}
}

func (x *index) member(segment string) wire.Value {
	if i, isIndex := indexIn(segment); isIndex && i < uint64(len(x.items)) {
		return x.items[i]
	}
	return x.fields[segment]
}

func member(v wire.Value, segment string) wire.Value {
	if v.Kind() != wire.KindList {
		return v.Get(segment)
	}
	left, isIndex := indexIn(segment)
	if !isIndex {
		return wire.Value{}
	}
	for item := range v.EachItem() {
		if left == 0 {
			return item
		}
		left--
	}
	return wire.Value{}
}
