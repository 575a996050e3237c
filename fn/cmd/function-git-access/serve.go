package main

import (
	"context"
	"errors"
	"time"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/function-git-access/function-git-access/fn/internal/function"
	"github.com/function-git-access/function-git-access/fn/internal/server"
)

type serveCommand struct {
	Debug    bool `help:"Log each call. No secret is logged." short:"d"`
	Insecure bool `help:"Serve without TLS, as crossplane render needs."`

	TLSCertsDir string `env:"TLS_SERVER_CERTS_DIR" help:"A directory with tls.crt, tls.key and ca.crt." placeholder:"DIR"`

	Address        string `default:":9443" help:"Where to serve gRPC."`
	MetricsAddress string `default:":8080" help:"Where to serve Prometheus metrics. Empty turns them off."`

	MaxRecvMessageSize int `default:"16" help:"The largest request, in MiB."`
	MaxConcurrentCalls int `default:"8" help:"How many calls are read and worked on at once. Others wait."`

	TTL time.Duration `default:"1m" help:"How soon Crossplane calls again, and so sees a rotated step credential."`
}

func (c *serveCommand) Validate() error {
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

func (c *serveCommand) Run(ctx context.Context) error {
	log, err := logging.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	f := &function.Function{Log: log, TTL: c.TTL}
	s, err := server.Listen(ctx, server.Options{
		Address: c.Address, MetricsAddress: c.MetricsAddress, Insecure: c.Insecure, TLSCertsDir: c.TLSCertsDir,
		MaxRecvMessageSize: c.MaxRecvMessageSize << 20, MaxConcurrentCalls: c.MaxConcurrentCalls, Log: log,
	}, f.Run)
	if err != nil {
		return err
	}
	log.Info("Serving", "address", s.Address(), "tls", !c.Insecure, "version", build())
	return s.Serve(ctx)
}
