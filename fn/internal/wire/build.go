package wire

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Field is a named member of an object.
type Field struct {
	Name  string
	Value Value
}

// F returns a field.
func F(name string, v Value) Field { return Field{Name: name, Value: v} }

// S returns a string field, which is absent if s is empty.
func S(name, s string) Field {
	if s == "" {
		return Field{Name: name}
	}
	return Field{Name: name, Value: String(s)}
}

// M returns an object field, which is absent if it has no members.
func M(name string, fields ...Field) Field {
	if v := Map(fields...); v.raw != "" {
		return Field{Name: name, Value: v}
	}
	return Field{Name: name}
}

// String returns a string Value.
func String(s string) Value { return Value{kind: KindString, raw: validUTF8(s)} }

// One invalid string would make Crossplane reject the whole response.
func validUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, string(utf8.RuneError))
}

// Bool returns a boolean Value.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, raw: "\x01"}
	}
	return Value{kind: KindBool, raw: "\x00"}
}

// Map returns an object of the fields that are not absent.
func Map(fields ...Field) Value { return Value{}.Set(fields...) }

// List returns a list of the items that are not absent.
func List(items ...Value) Value {
	return BuildList(func(w *Writer) {
		for _, v := range items {
			w.Item(v)
		}
	})
}

// Set returns the object v with these fields replaced. An absent field is
// removed.
func (v Value) Set(fields ...Field) Value {
	return Build(func(w *Writer) { w.Replace(v, fields...) })
}

// Edit returns v's object field of this name with the given fields replaced,
// for use in Set. An absent field stays absent if nothing is added to it.
func (v Value) Edit(name string, fields ...Field) Field {
	old := v.field(name)
	if !old.Exists() {
		return M(name, fields...)
	}
	return F(name, old.Set(fields...))
}

// SetIn is Set on the object at path.
func (v Value) SetIn(path []string, fields ...Field) Value {
	if len(path) == 0 {
		return v.Set(fields...)
	}
	return v.Set(F(path[0], v.field(path[0]).SetIn(path[1:], fields...)))
}

func (k Kind) isDelimited() bool { return k == KindString || k == KindMap || k == KindList }

// framed returns the size of a google.protobuf.Value whose content has this size.
func (k Kind) framed(size int) int {
	if k.isDelimited() {
		return framed(size)
	}
	return 1 + size
}

// appendHeader appends what comes before that content.
func (k Kind) appendHeader(b []byte, size int) []byte {
	if k.isDelimited() {
		return appendHeader(b, k.tag(), size)
	}
	return append(b, byte(k.tag()))
}

// FromJSON converts a JSON document.
func FromJSON(data []byte) (Value, error) {
	v := &structpb.Value{}
	if err := v.UnmarshalJSON(data); err != nil {
		return Value{}, fmt.Errorf("cannot parse JSON: %w", err)
	}
	msg, err := proto.MarshalOptions{Deterministic: true}.Marshal(v)
	if err != nil {
		return Value{}, fmt.Errorf("cannot encode JSON: %w", err)
	}
	return decodeValue(string(msg)), nil
}
