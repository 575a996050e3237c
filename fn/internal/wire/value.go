// Package wire reads and writes the function protocol without decoding it.
//
// Decoding every resource into a tree of maps is most of what a function
// costs. Here a resource stays in its protobuf encoding: a look-up skips to
// the field that it wants, and what nobody edits is copied to the response.
package wire

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// Kind is the JSON type of a Value.
type Kind uint8

// Each kind but Absent has its field number in google.protobuf.Value.
const (
	Absent Kind = iota
	KindNull
	KindNumber
	KindString
	KindBool
	KindMap
	KindList
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "a number", "a string", "a boolean", "an object", "a list"}[k]
}

// A Value is an immutable JSON value. The zero Value is absent, and reading
// anything from an absent or malformed Value gives a zero result.
type Value struct {
	kind Kind
	raw  string
}

// tag returns that of the kind's field in google.protobuf.Value.
func (k Kind) tag() tag {
	switch k {
	case KindNull, KindBool:
		return tag(k)<<numberShift | varintType
	case KindNumber:
		return tag(k)<<numberShift | fixed64Type
	default:
		return tag(k)<<numberShift | bytesType
	}
}

// decodeValue reads as protobuf does: the last kind holds, and the parts of an object or list are joined.
func decodeValue(msg string) Value {
	// Nearly every value is one string, object or list.
	if len(msg) > 1 {
		kind := Kind(msg[0] >> numberShift)
		if start, end := shortPayload(msg, 1); end == len(msg) && kind.isDelimited() && tag(msg[0]) == kind.tag() {
			return Value{kind: kind, raw: msg[start:]}
		}
	}
	var v Value
	for msg != "" {
		t, payload, rest := cut(msg)
		switch kind := Kind(t >> numberShift); {
		case kind == Absent || kind > KindList || t != kind.tag():
		case kind == v.kind && kind >= KindMap:
			v.raw += payload
		default:
			v = Value{kind: kind, raw: payload}
		}
		msg = rest
	}
	return v
}

// Format prints only the kind, since a Value may be a Secret.
func (v Value) Format(f fmt.State, _ rune) { _, _ = fmt.Fprint(f, v.kind) }

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// Size returns about how many bytes v adds to a response.
func (v Value) Size() int { return len(v.raw) }

// Exists reports whether v is present and not null.
func (v Value) Exists() bool { return v.kind > KindNull }

// Get follows a path of field names.
func (v Value) Get(path ...string) Value {
	for _, name := range path {
		v = v.field(name)
	}
	return v
}

func (v Value) field(name string) Value {
	if v.kind != KindMap {
		return Value{}
	}
	// Of a name that comes twice, the last holds.
	var last string
	for msg := v.raw; msg != ""; {
		key, value, rest, found := cutMember(msg)
		if found && key == name {
			last = value
		}
		msg = rest
	}
	return decodeValue(last)
}

// Text returns the string at path, or "" if there is none.
func (v Value) Text(path ...string) string {
	if v = v.Get(path...); v.kind != KindString {
		return ""
	}
	return v.raw
}

// Bool reports whether v is true.
func (v Value) Bool() bool {
	number, _ := varint(v.raw)
	return v.kind == KindBool && number != 0
}

// Number returns v as a number, or zero.
func (v Value) Number() float64 {
	if v.kind != KindNumber {
		return 0
	}
	bits, _ := protowire.ConsumeFixed64([]byte(v.raw))
	return math.Float64frombits(bits)
}

// Scalar returns a string, number or boolean as text.
func (v Value) Scalar() (string, bool) {
	switch v.kind {
	case KindString:
		return v.raw, true
	case KindNumber:
		return strconv.FormatFloat(v.Number(), 'f', -1, 64), true
	case KindBool:
		return strconv.FormatBool(v.Bool()), true
	default:
		return "", false
	}
}

// Members yields the members of an object as they are encoded. A name can come again, and its last
// value holds, so this suits a caller that assigns each value to a place.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for msg := v.raw; v.kind == KindMap && msg != ""; {
			name, value, rest, found := cutMember(msg)
			if !found || !yield(name, decodeValue(value)) {
				return
			}
			msg = rest
		}
	}
}

// Fields is Members with each name once.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		var few [16]Field
		for _, f := range v.appendFields(few[:0]) {
			if !yield(f.Name, f.Value) {
				return
			}
		}
	}
}

func (v Value) appendFields(fields []Field) []Field {
	few := cap(fields)
	// Few fields are searched faster than a map is made.
	var indexes map[string]int
	for name, value := range v.Members() {
		if len(fields) == few && indexes == nil {
			indexes = make(map[string]int, v.Len())
			for i, f := range fields {
				indexes[f.Name] = i
			}
		}
		i, isRepeated := indexes[name]
		if indexes == nil {
			i = slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
			isRepeated = i >= 0
		}
		if isRepeated {
			fields[i].Value = value
			continue
		}
		if indexes != nil {
			indexes[name] = len(fields)
		}
		fields = append(fields, Field{Name: name, Value: value})
	}
	return fields
}

// Len returns how many members an object or list has. A name that comes twice counts twice.
func (v Value) Len() int {
	count := 0
	if v.kind >= KindMap {
		for range v.elements(v.kind) {
			count++
		}
	}
	return count
}

// Items returns the items of a list.
func (v Value) Items() []Value {
	var items []Value
	for item := range v.EachItem() {
		items = append(items, item)
	}
	return items
}

// EachItem is Items for a caller that keeps few of them.
func (v Value) EachItem() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for payload := range v.elements(KindList) {
			if !yield(decodeValue(payload)) {
				return
			}
		}
	}
}

func (v Value) elements(kind Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for msg := v.raw; v.kind == kind && msg != ""; {
			t, payload, rest := cut(msg)
			if t == onlyField && !yield(payload) {
				return
			}
			msg = rest
		}
	}
}
