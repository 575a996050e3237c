package server

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
)

// mutualTLS reads the certificates for each new connection, of which
// Crossplane makes few. While the files are half replaced, it uses the last
// that were whole.
func mutualTLS(dir string, log *slog.Logger) (*tls.Config, error) {
	if dir == "" {
		return nil, errors.New(
			"no certificates: give --tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure for crossplane render",
		)
	}
	first, err := loadTLS(dir)
	if err != nil {
		return nil, err
	}
	var last atomic.Pointer[tls.Config]
	last.Store(first)
	return &tls.Config{MinVersion: tls.VersionTLS12, GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		if config, err := loadTLS(dir); err == nil {
			last.Store(config)
		} else {
			log.Warn("Cannot reload the certificates, so using the last good ones", "error", err)
		}
		return last.Load(), nil
	}}, nil
}

func loadTLS(dir string) (*tls.Config, error) {
	pair, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
	if err != nil {
		return nil, fmt.Errorf("cannot load tls.crt and tls.key from %s: %w", dir, err)
	}
	ca, err := os.ReadFile(filepath.Join(dir, "ca.crt"))
	if err != nil {
		return nil, fmt.Errorf("cannot load ca.crt: %w", err)
	}
	clients := x509.NewCertPool()
	if !clients.AppendCertsFromPEM(ca) {
		return nil, fmt.Errorf("cannot load ca.crt from %s: it has no PEM certificate", dir)
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS12, Certificates: []tls.Certificate{pair},
		ClientCAs: clients, ClientAuth: tls.RequireAndVerifyClientCert,
		// A resumed session would outlive a change of CA.
		SessionTicketsDisabled: true,
	}, nil
}
