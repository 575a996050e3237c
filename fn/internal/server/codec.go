package server

import (
	"strings"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// These are messages that stay encoded.
type (
	rawRequest  struct{ encoded string }
	rawResponse struct {
		encoded []byte
		// sent is closed once a large response has left the process.
		sent chan struct{}
	}
)

// Put is called when gRPC is done with the response's buffer.
func (r rawResponse) Put(*[]byte) { close(r.sent) }

// Get completes mem.BufferPool.
func (rawResponse) Get(length int) *[]byte { return new(make([]byte, length)) }

// rawCodec passes raw messages through, and leaves the health service's to the
// standard codec. gRPC's interface has no type for a message.
type rawCodec struct{ encoding.CodecV2 }

func newCodec() rawCodec { return rawCodec{CodecV2: encoding.GetCodecV2(proto.Name)} }

func (c rawCodec) Marshal(message any) (mem.BufferSlice, error) {
	if raw, ok := message.(rawResponse); ok {
		return mem.BufferSlice{mem.NewBuffer(&raw.encoded, raw)}, nil
	}
	return c.CodecV2.Marshal(message)
}

func (c rawCodec) Unmarshal(data mem.BufferSlice, message any) error {
	raw, ok := message.(*rawRequest)
	if !ok {
		return c.CodecV2.Unmarshal(data, message)
	}
	var b strings.Builder
	b.Grow(data.Len())
	for _, buffer := range data {
		b.Write(buffer.ReadOnlyData())
	}
	raw.encoded = b.String()
	return nil
}
