package wire

import (
	"fmt"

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
}

// Encode returns the response in its protobuf encoding.
func (r Response) Encode() ([]byte, error) {
	stateSize := r.Desired.size()
	b := make([]byte, 0, proto.Size(r.Head)+framed(stateSize)+framed(len(r.Context.raw)))
	b, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(b, r.Head)
	if err != nil {
		return nil, fmt.Errorf("cannot encode the response: %w", err)
	}
	b = r.Desired.append(appendHeader(b, responseDesired, stateSize))
	if r.Context.Exists() {
		b = appendString(b, responseContext, r.Context.raw)
	}
	return b, nil
}

func (s State) size() int {
	size := len(s.unknown)
	if s.Composite != (Resource{}) {
		size += framed(s.Composite.size())
	}
	for key, r := range s.Resources {
		size += framed(framed(len(key)) + framed(r.size()))
	}
	return size
}

func (s State) append(b []byte) []byte {
	if s.Composite != (Resource{}) {
		b = s.Composite.append(b, stateComposite)
	}
	for key, r := range s.Resources {
		b = appendHeader(b, stateResources, framed(len(key))+framed(r.size()))
		b = r.append(appendString(b, entryKey, key), entryValue)
	}
	return append(b, s.unknown...)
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
	if r.Ready != fnv1.Ready_READY_UNSPECIFIED {
		b = protowire.AppendVarint(append(b, byte(resourceReady)), uint64(r.Ready))
	}
	return append(b, r.others...)
}
