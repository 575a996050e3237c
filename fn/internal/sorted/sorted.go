// Package sorted puts what a map holds in order, so that output does not change from call to call.
package sorted

import (
	"cmp"
	"slices"
)

// Keys is slices.Sorted(maps.Keys(m)) with one allocation, and none for an empty map.
func Keys[K cmp.Ordered, V any](m map[K]V) []K {
	keys := make([]K, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
