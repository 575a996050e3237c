// Package serve is the command that serves the function. Both programs have it.
package serve

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/function"
	"github.com/function-git-access/function-git-access/fn/internal/server"
)

// A Command has the flags, for kong.
type Command struct {
	Debug    bool `help:"Log each call. No secret is logged." short:"d"`
	Insecure bool `help:"Serve without TLS, as crossplane render needs."`

	TLSCertsDir string `env:"TLS_SERVER_CERTS_DIR" help:"A directory with tls.crt, tls.key and ca.crt." placeholder:"DIR"`

	Address        string `default:":9443" help:"Where to serve gRPC."`
	MetricsAddress string `default:":8080" help:"Where to serve Prometheus metrics. Empty turns them off."`

	MaxRecvMessageSize int `default:"16" help:"The largest request, in MiB."`
	MaxConcurrentCalls int `default:"8" help:"How many light calls are worked on at once. Others wait."`

	TTL time.Duration `default:"1m" help:"How soon Crossplane calls again, and so sees a rotated step credential."`
}

// Validate checks the flags.
func (c *Command) Validate() error {
	const most = 1024
	switch {
	case c.MaxRecvMessageSize < 1 || c.MaxRecvMessageSize > most:
		return errors.New("--max-recv-message-size is in MiB, and must be from 1 to 1024")
	case c.MaxConcurrentCalls < 1 || c.MaxConcurrentCalls > most:
		return errors.New("--max-concurrent-calls must be from 1 to 1024")
	case c.TTL < 0:
		return errors.New("--ttl must not be negative")
	}
	return nil
}

// Run serves until ctx ends.
func (c *Command) Run(ctx context.Context) error {
	level := slog.LevelInfo
	if c.Debug {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	f := function.New(log, c.TTL, budget.NewLanes(c.MaxConcurrentCalls))
	maxMessage := c.MaxRecvMessageSize << 20
	s, err := server.Listen(ctx, server.Options{
		Address: c.Address, MetricsAddress: c.MetricsAddress, Insecure: c.Insecure, TLSCertsDir: c.TLSCertsDir,
		// The largest request fits beside the calls that wait for slow work.
		MaxRecvMessageSize: maxMessage, Room: maxMessage + budget.SlowRoom, Patience: 5 * time.Second,
		Workers: c.MaxConcurrentCalls, Log: log, Metrics: []prometheus.Collector{f.Metrics()},
	}, f.Run)
	if err != nil {
		return err
	}
	log.Info("Serving", "address", s.Address(), "tls", !c.Insecure, "version", Version())
	return s.Serve(ctx)
}
