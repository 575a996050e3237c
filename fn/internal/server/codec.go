package server

import (
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// A rawResponse is a message that is encoded already.
type rawResponse struct {
	encoded []byte
	// done is called once gRPC no longer needs the bytes, which it tells only of those over 1 KiB.
	done func()
}

// Put is called when gRPC is done with the response's buffer.
func (r rawResponse) Put(*[]byte) { r.done() }

// Get completes mem.BufferPool.
func (rawResponse) Get(length int) *[]byte { return new(make([]byte, length)) }

// rawCodec passes raw messages through, and leaves the health service's to the
// standard codec. gRPC's interface has no type for a message.
type rawCodec struct{ encoding.CodecV2 }

func newCodec() rawCodec { return rawCodec{CodecV2: encoding.GetCodecV2(proto.Name)} }

func (c rawCodec) Marshal(message any) (mem.BufferSlice, error) {
	raw, isRaw := message.(rawResponse)
	if !isRaw {
		return c.CodecV2.Marshal(message)
	}
	return mem.BufferSlice{mem.NewBuffer(&raw.encoded, raw)}, nil
}
