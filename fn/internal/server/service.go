package server

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"runtime/debug"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// serviceNames are the protocol's versions, which have the same messages.
var serviceNames = []string{
	"apiextensions.fn.proto.v1.FunctionRunnerService",
	"apiextensions.fn.proto.v1beta1.FunctionRunnerService",
}

const methodName = "RunFunction"

// A Handler answers an encoded RunFunctionRequest. Its release may be called once the response is no longer needed.
type Handler func(ctx context.Context, request string) (response []byte, release func(), err error)

type service struct {
	handler Handler
	log     *slog.Logger
	metrics *metrics
	intake  *intake
	cores   coreSwitch
}

// register serves RunFunction as a stream, which on the wire is the same as a
// unary call. gRPC reads a unary request before any of our code runs, so only
// a stream can wait for room with its request still unread.
func (s *service) register(server *grpc.Server) {
	for _, name := range serviceNames {
		observe := s.metrics.observer(name)
		handle := func(_ any, stream grpc.ServerStream) error {
			start := time.Now()
			err := s.serve(stream)
			observe(status.Code(err), time.Since(start))
			return err
		}
		server.RegisterService(
			&grpc.ServiceDesc{ServiceName: name, Streams: []grpc.StreamDesc{{StreamName: methodName, Handler: handle}}},
			nil,
		)
	}
}

func (s *service) serve(stream grpc.ServerStream) (err error) {
	defer s.recoverInto(&err)
	s.metrics.inFlight.Inc()
	defer s.metrics.inFlight.Dec()
	s.cores.beginCall()
	defer s.cores.endCall()

	request, leaveRoom, err := s.intake.receive(stream.Context())
	if err != nil {
		return err
	}
	defer leaveRoom()
	response, release, err := s.handler(stream.Context(), request)
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	case err != nil:
		return status.Error(codes.InvalidArgument, err.Error())
	}
	return s.send(stream, response, release)
}

// send keeps the call's room while a large response is queued. gRPC would otherwise
// hold one for each caller that is slow to read.
func (s *service) send(stream grpc.ServerStream, encoded []byte, release func()) error {
	if len(encoded) <= streamWindow {
		return stream.SendMsg(rawResponse{encoded: encoded, done: release})
	}
	sent := make(chan struct{})
	response := rawResponse{encoded: encoded, done: func() {
		release()
		close(sent)
	}}
	if err := stream.SendMsg(response); err != nil {
		return err
	}
	select {
	case <-sent:
	case <-stream.Context().Done():
	case <-time.After(s.intake.patience):
		return s.intake.stalled().Err()
	}
	return nil
}

// recoverInto makes a panic fail one call. Only the runtime's own panics are
// known to hold no secret.
func (s *service) recoverInto(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	text := "not shown"
	if known, ok := cause.(runtime.Error); ok {
		text = known.Error()
	}
	s.log.Error("Recovered from a panic", "cause", text, "stack", string(debug.Stack()))
	*err = status.Error(codes.Internal, "function-git-access hit a bug; its log has the stack to report")
}
