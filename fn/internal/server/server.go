// Package server serves a function over gRPC, as Crossplane's function
// specification asks.
package server

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
)

const (
	// streamWindow is the most that a waiting call can have sent. gRPC would
	// otherwise grow it to 16 MiB.
	streamWindow     = 64 << 10
	connectionWindow = 16 << 20
	// writeBuffer takes a large response in few system calls. Connections share such buffers.
	writeBuffer = 256 << 10
	// shutdownGrace is inside the 30 seconds that Kubernetes gives a pod.
	shutdownGrace = 25 * time.Second
	// pingAfter ends the calls of a client that vanished.
	pingAfter = time.Minute
)

// Options configure a Server.
type Options struct {
	Address string
	// MetricsAddress may be empty, for no metrics.
	MetricsAddress     string
	Insecure           bool
	TLSCertsDir        string
	MaxRecvMessageSize int
	// Room is how many bytes of large requests are held at once. It is at least MaxRecvMessageSize.
	Room int
	// Patience is how long a client may take to send a large request, or to receive a large response.
	Patience time.Duration
	// Workers is how many goroutines stay, and so keep their grown stacks between calls.
	Workers int
	Log     *slog.Logger
	// Metrics are served beside the server's own.
	Metrics []prometheus.Collector
}

// A Server is listening, but does not yet serve.
type Server struct {
	grpc            *grpc.Server
	health          *health.Server
	metrics         *metrics
	listener        net.Listener
	metricsListener net.Listener
}

// Listen opens the server's ports.
func Listen(ctx context.Context, o Options, handler Handler) (*Server, error) {
	options := []grpc.ServerOption{
		grpc.ForceServerCodecV2(newCodec()),
		grpc.StaticStreamWindowSize(streamWindow), grpc.StaticConnWindowSize(connectionWindow),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: pingAfter}),
		grpc.WriteBufferSize(writeBuffer),
		grpc.NumStreamWorkers(uint32(o.Workers)),
	}
	if !o.Insecure {
		config, err := mutualTLS(o.TLSCertsDir, o.Log)
		if err != nil {
			return nil, err
		}
		options = append(options, grpc.Creds(credentials.NewTLS(config)))
	}
	svc := &service{handler: handler, log: o.Log, metrics: newMetrics(o.Metrics), cores: coreSwitch{use: useCores}}
	svc.intake = &intake{
		room: semaphore.NewWeighted(int64(o.Room)), maxMessage: o.MaxRecvMessageSize, patience: o.Patience,
		metrics: svc.metrics,
	}
	s := &Server{grpc: grpc.NewServer(options...), health: health.NewServer(), metrics: svc.metrics}
	svc.register(s.grpc)
	healthpb.RegisterHealthServer(s.grpc, s.health)
	for _, name := range serviceNames {
		s.health.SetServingStatus(name, healthpb.HealthCheckResponse_SERVING)
	}
	if err := s.listen(ctx, o); err != nil {
		s.grpc.Stop()
		return nil, err
	}
	return s, nil
}

func (s *Server) listen(ctx context.Context, o Options) (err error) {
	var config net.ListenConfig
	if s.listener, err = config.Listen(ctx, "tcp", o.Address); err != nil {
		return fmt.Errorf("cannot listen on --address: %w", err)
	}
	if o.MetricsAddress == "" {
		return nil
	}
	if s.metricsListener, err = config.Listen(ctx, "tcp", o.MetricsAddress); err != nil {
		_ = s.listener.Close()
		return fmt.Errorf(`cannot listen on --metrics-address (give "" for no metrics): %w`, err)
	}
	return nil
}

// Address returns where gRPC is served.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Serve serves until ctx ends, and then lets the calls in flight finish.
func (s *Server) Serve(ctx context.Context) error {
	paceCollector(ctx)
	defer useCores(true)
	failed := make(chan error, 2)
	go func() { failed <- s.grpc.Serve(s.listener) }()
	if s.metricsListener != nil {
		web := s.metrics.server()
		defer func() { _ = web.Close() }()
		go func() { failed <- web.Serve(s.metricsListener) }()
	}
	select {
	case err := <-failed:
		s.grpc.Stop()
		return fmt.Errorf("cannot serve: %w", err)
	case <-ctx.Done():
	}
	s.health.Shutdown()
	defer time.AfterFunc(shutdownGrace, s.grpc.Stop).Stop()
	s.grpc.GracefulStop()
	return nil
}
