package server

import (
	"context"
	"encoding/binary"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
)

// A transportStream is what gRPC's own stream is built on. Only it tells the size of a
// message before it reads that.
type transportStream interface {
	ReadMessageHeader(header []byte) error
	Read(size int) (mem.BufferSlice, error)
	WriteStatus(*status.Status) error
}

// An intake reads requests. The large ones share some room, and wait for it unread.
type intake struct {
	room       *semaphore.Weighted
	maxMessage int
	// patience is how long a client that holds room may take to send, or to receive.
	patience time.Duration
	metrics  *metrics
}

// receive returns a call's request, and a function that gives its room back.
func (in *intake) receive(ctx context.Context) (request string, release func(), err error) {
	stream := grpc.ServerTransportStreamFromContext(ctx).(transportStream)
	size, err := in.readSize(stream)
	if err != nil {
		return "", nil, err
	}
	release = func() {}
	// A small request is in gRPC's buffers already.
	if size > streamWindow {
		if release, err = in.takeRoom(ctx, size); err != nil {
			return "", nil, err
		}
		// Ending the stream also ends the read.
		defer time.AfterFunc(in.patience, func() { _ = stream.WriteStatus(in.stalled()) }).Stop()
	}
	data, err := stream.Read(size)
	if err != nil {
		release()
		return "", nil, err
	}
	defer data.Free()
	var b strings.Builder
	b.Grow(size)
	for _, buffer := range data {
		b.Write(buffer.ReadOnlyData())
	}
	return b.String(), release, nil
}

func (in *intake) readSize(stream transportStream) (int, error) {
	// The first byte says whether the message is compressed, and the others are its size.
	var header [5]byte
	if err := stream.ReadMessageHeader(header[:]); err != nil {
		return 0, err
	}
	size := int(binary.BigEndian.Uint32(header[1:]))
	switch {
	case header[0] != 0:
		return 0, status.Error(codes.Unimplemented, "the request is compressed; send it as it is")
	case size > in.maxMessage:
		in.metrics.turnedAway.WithLabelValues(tooLarge).Inc()
		return 0, status.Errorf(codes.ResourceExhausted,
			"the request has %d bytes, past the limit of %d; raise --max-recv-message-size", size, in.maxMessage)
	}
	return size, nil
}

func (in *intake) takeRoom(ctx context.Context, size int) (release func(), err error) {
	in.metrics.waitingForRoom.Inc()
	defer in.metrics.waitingForRoom.Dec()
	if err := in.room.Acquire(ctx, int64(size)); err != nil {
		return nil, status.FromContextError(err).Err()
	}
	return func() { in.room.Release(int64(size)) }, nil
}

func (in *intake) stalled() *status.Status {
	in.metrics.turnedAway.WithLabelValues(stalled).Inc()
	return status.Newf(codes.DeadlineExceeded, "the client took more than %s over one message", in.patience)
}
