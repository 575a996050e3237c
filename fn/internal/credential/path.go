package credential

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// A KeyPath leads into the JSON that a key holds.
type KeyPath struct {
	Key    string
	Inside ref.Path
}

// PathsOf returns the ways to read a name as a path. A key may have dots in it too,
// so there can be several. The longest key comes first.
func PathsOf(name string) []KeyPath {
	if !strings.ContainsAny(name, ".[") {
		return nil
	}
	// No real key has more dots, and each costs a template some length.
	const maxKeySegments = 4
	segments := ref.ParsePath(name)
	var paths []KeyPath
	for n := min(len(segments)-1, maxKeySegments); n > 0; n-- {
		paths = append(paths, KeyPath{Key: strings.Join(segments[:n], "."), Inside: segments[n:]})
	}
	return paths
}

// valueAt returns the value of a key or else of a path, and the key that holds it.
func (d data) valueAt(name string) (value secret.Value, holder string) {
	if value, isKey := d[name]; isKey {
		return value, name
	}
	for _, path := range PathsOf(name) {
		text := trim(URL, "", d[path.Key]).Reveal()
		if len(text) > MaxValueLength {
			continue
		}
		for _, segment := range path.Inside {
			text = member(unquoted(text), segment)
		}
		if text != "" {
			return secret.New(text), path.Key
		}
	}
	return secret.Value{}, ""
}

// member returns a field of a JSON object or an item of a list, or "" if there is none.
func member(text, name string) string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &object) == nil {
		return textOf(object[name])
	}
	var list []json.RawMessage
	index, err := strconv.ParseUint(name, 10, 31)
	if err != nil || json.Unmarshal([]byte(text), &list) != nil || index >= uint64(len(list)) {
		return ""
	}
	return textOf(list[index])
}

// textOf returns a string's content, and any other value as it is written, so that a long ID
// keeps its digits. Null is empty.
func textOf(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}
