package wire

import (
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// A Response is a RunFunctionResponse.
type Response struct {
	// Head holds every field but the desired state and the context.
	Head    *fnv1.RunFunctionResponse
	Desired State
	Context Value
	// Resources, unless nil, writes the desired resources in place of those in Desired.
	Resources func(ResourceWriter)
}

// responseWriters are apart from those of Build, whose buffers stay small.
var responseWriters writerPool

// Encode returns the response in its protobuf encoding. Calling release, at most once, lets a later
// response use the same memory.
func (r Response) Encode() (encoded []byte, release func(), err error) {
	head, err := proto.Marshal(r.Head)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot encode the response: %w", err)
	}
	if r.Context.Exists() {
		head = appendString(head, responseContext, r.Context.raw)
	}
	w := responseWriters.get()
	r.writeDesired(w)
	w.b = slices.Insert(w.b, 0, appendHeader(head, responseDesired, len(w.b))...)
	if len(w.b) < cap(w.b)/2 {
		// A small response for a slow client must not hold on to a large buffer.
		defer responseWriters.put(w)
		return slices.Clone(w.b), func() {}, nil
	}
	return w.b, func() { responseWriters.put(w) }, nil
}

func (r Response) writeDesired(w *Writer) {
	if r.Desired.Composite != (Resource{}) {
		w.b = r.Desired.Composite.append(w.b, stateComposite)
	}
	w.b = append(w.b, r.Desired.unknown...)
	resources := ResourceWriter{w: w}
	if r.Resources != nil {
		r.Resources(resources)
		return
	}
	for key, resource := range r.Desired.Resources {
		resources.Keep(key, resource)
	}
}

// A ResourceWriter writes desired resources, so that a new body need not be a Value first.
type ResourceWriter struct{ w *Writer }

// Size returns how many bytes the desired state has so far.
func (rw ResourceWriter) Size() int { return len(rw.w.b) }

// Keep writes a resource as it is.
func (rw ResourceWriter) Keep(key string, r Resource) {
	rw.w.b = r.append(appendKey(rw.w.b, key, r.size()), entryValue)
}

// Write writes a resource with another body, whose members a function writes.
func (rw ResourceWriter) Write(key string, r Resource, members func(*Writer)) {
	w, start := rw.w, rw.Size()
	members(w)
	bodySize := len(w.b) - start
	w.b = r.appendAfterBody(w.b)
	size := framed(bodySize) + len(w.b) - start - bodySize
	var scratch [128]byte
	header := appendHeader(appendKey(scratch[:0], key, size), entryValue, size)
	w.b = slices.Insert(w.b, start, appendHeader(header, resourceBody, bodySize)...)
}

// appendKey starts the entry of a resource that has this size.
func appendKey(b []byte, key string, size int) []byte {
	return appendString(appendHeader(b, stateResources, framed(len(key))+framed(size)), entryKey, key)
}

func (r Resource) size() int {
	size := len(r.others)
	if r.Body.Exists() {
		size += framed(len(r.Body.raw))
	}
	if r.Ready != fnv1.Ready_READY_UNSPECIFIED {
		size += 1 + protowire.SizeVarint(uint64(r.Ready))
	}
	return size
}

func (r Resource) append(b []byte, t tag) []byte {
	b = appendHeader(b, t, r.size())
	if r.Body.Exists() {
		b = appendString(b, resourceBody, r.Body.raw)
	}
	return r.appendAfterBody(b)
}

func (r Resource) appendAfterBody(b []byte) []byte {
	if r.Ready != fnv1.Ready_READY_UNSPECIFIED {
		b = protowire.AppendVarint(append(b, byte(resourceReady)), uint64(r.Ready))
	}
	return append(b, r.others...)
}
