package wire

import (
	"encoding/base64"
	"slices"
	"sync"
)

// A Writer writes the members of an object, however deeply nested, into one
// buffer. Building each level as a Value would copy it once for every level above.
type Writer struct{ b []byte }

// A writerPool has writers whose buffers have grown already.
type writerPool struct{ pool sync.Pool }

func (p *writerPool) get() *Writer {
	w, reused := p.pool.Get().(*Writer)
	if !reused {
		return &Writer{}
	}
	w.b = w.b[:0]
	return w
}

// put takes a writer into whose buffer nothing points any more.
func (p *writerPool) put(w *Writer) { p.pool.Put(w) }

var valueWriters writerPool

// Build returns the object whose members a function writes.
func Build(members func(*Writer)) Value {
	w := valueWriters.get()
	members(w)
	built := Value{kind: KindMap, raw: string(w.b)}
	valueWriters.put(w)
	return built
}

// BuildList returns the list whose items a function writes.
func BuildList(items func(*Writer)) Value { return Value{kind: KindList, raw: Build(items).raw} }

// appendMember appends all of a member but the content of its value, which has this size.
func appendMember(b []byte, name string, kind Kind, size int) []byte {
	valueSize := kind.framed(size)
	b = appendHeader(b, onlyField, framed(len(name))+framed(valueSize))
	b = appendString(b, entryKey, name)
	return kind.appendHeader(appendHeader(b, entryValue, valueSize), size)
}

// Value writes a member, unless the value is absent.
func (w *Writer) Value(name string, v Value) {
	if v.kind != Absent {
		w.b = append(appendMember(w.b, name, v.kind, len(v.raw)), v.raw...)
	}
}

// Text writes a string, unless it is empty.
func (w *Writer) Text(name, s string) {
	if s != "" {
		w.Value(name, String(s))
	}
}

// Base64 writes a string in that encoding, even if it is empty.
func (w *Writer) Base64(name, s string) {
	w.b = appendMember(w.b, name, KindString, base64.StdEncoding.EncodedLen(len(s)))
	w.b = base64.StdEncoding.AppendEncode(w.b, []byte(s))
}

// Object writes an object, unless the function gives it no members.
func (w *Writer) Object(name string, members func()) {
	start := len(w.b)
	members()
	if size := len(w.b) - start; size > 0 {
		// The sizes come first, and are known only now.
		var scratch [64]byte
		w.b = slices.Insert(w.b, start, appendMember(scratch[:0], name, KindMap, size)...)
	}
}

// Item writes an item of a list, unless the value is absent.
func (w *Writer) Item(v Value) {
	if v.kind != Absent {
		w.b = append(appendItem(w.b, v.kind, len(v.raw)), v.raw...)
	}
}

// ObjectItem writes an object as an item of a list.
func (w *Writer) ObjectItem(members func()) {
	start := len(w.b)
	members()
	var scratch [2 * (1 + maxVarintLen)]byte
	w.b = slices.Insert(w.b, start, appendItem(scratch[:0], KindMap, len(w.b)-start)...)
}

// appendItem is appendMember for a list.
func appendItem(b []byte, kind Kind, size int) []byte {
	return kind.appendHeader(appendHeader(b, onlyField, kind.framed(size)), size)
}

// CopyExcept writes the members of an object that have none of these names.
func (w *Writer) CopyExcept(object Value, names ...string) {
	w.CopyUnless(object, func(name string) bool { return slices.Contains(names, name) })
}

// Replace writes the members of an object, with these fields replaced. An absent field is removed.
func (w *Writer) Replace(object Value, fields ...Field) {
	w.CopyUnless(object, func(name string) bool {
		return slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name })
	})
	for _, f := range fields {
		w.Value(f.Name, f.Value)
	}
}

// CopyUnless writes the members of an object but for those whose names pass a test. An unknown
// protobuf field goes with the member after it.
func (w *Writer) CopyUnless(object Value, skip func(name string) bool) {
	for msg := object.raw; object.kind == KindMap && msg != ""; {
		name, _, rest, found := cutMember(msg)
		if found && !skip(name) {
			w.b = append(w.b, msg[:len(msg)-len(rest)]...)
		}
		msg = rest
	}
}
