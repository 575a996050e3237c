package server

import (
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// A rawResponse is a message that is encoded already.
type rawResponse struct {
	encoded []byte
	// sent, unless nil, is closed once the response has left the process.
	sent chan struct{}
}

// Put is called when gRPC is done with the response's buffer.
func (r rawResponse) Put(*[]byte) { close(r.sent) }

// Get completes mem.BufferPool.
func (rawResponse) Get(length int) *[]byte { return new(make([]byte, length)) }

// rawCodec passes raw messages through, and leaves the health service's to the
// standard codec. gRPC's interface has no type for a message.
type rawCodec struct{ encoding.CodecV2 }

func newCodec() rawCodec { return rawCodec{CodecV2: encoding.GetCodecV2(proto.Name)} }

func (c rawCodec) Marshal(message any) (mem.BufferSlice, error) {
	raw, isRaw := message.(rawResponse)
	switch {
	case !isRaw:
		return c.CodecV2.Marshal(message)
	case raw.sent == nil:
		return mem.BufferSlice{mem.SliceBuffer(raw.encoded)}, nil
	}
	return mem.BufferSlice{mem.NewBuffer(&raw.encoded, raw)}, nil
}
