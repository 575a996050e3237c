package rig

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"testing"
	"time"
)

// A CA issues certificates for loopback.
type CA struct {
	PEM  string
	cert *x509.Certificate
	key  *ecdsa.PrivateKey
}

// NewCA makes a CA.
func NewCA(tb testing.TB) *CA {
	tb.Helper()
	ca := &CA{
		cert: &x509.Certificate{
			Subject:               pkix.Name{CommonName: "ca"},
			IsCA:                  true,
			BasicConstraintsValid: true,
			KeyUsage:              x509.KeyUsageCertSign,
		},
	}
	ca.PEM, ca.key = ca.sign(tb, ca.cert)
	return ca
}

func (ca *CA) sign(tb testing.TB, template *x509.Certificate) (string, *ecdsa.PrivateKey) {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		tb.Fatal(err)
	}
	signer := ca.key
	if signer == nil {
		signer = key
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, template, ca.cert, key.Public(), signer)
	if err != nil {
		tb.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})), key
}

// Issue returns a certificate and key that serve as a server's or as a cluster
// administrator's.
func (ca *CA) Issue(tb testing.TB) (cert, key string) {
	tb.Helper()
	cert, private := ca.sign(tb, &x509.Certificate{
		Subject:     pkix.Name{CommonName: "test", Organization: []string{"system:masters"}},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, KeyUsage: x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	})
	der, err := x509.MarshalECPrivateKey(private)
	if err != nil {
		tb.Fatal(err)
	}
	return cert, string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}))
}

// WriteDir writes ca.crt, tls.crt and tls.key into dir, and returns dir.
func (ca *CA) WriteDir(tb testing.TB, dir string) string {
	tb.Helper()
	cert, key := ca.Issue(tb)
	for name, content := range map[string]string{"ca.crt": ca.PEM, "tls.crt": cert, "tls.key": key} {
		WriteFile(tb, dir, name, content)
	}
	return dir
}

// Client returns a client's configuration that trusts the CA and has a
// certificate from it.
func (ca *CA) Client(tb testing.TB) *tls.Config {
	tb.Helper()
	cert, key := ca.Issue(tb)
	pair, err := tls.X509KeyPair([]byte(cert), []byte(key))
	if err != nil {
		tb.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(ca.PEM))
	return &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots, Certificates: []tls.Certificate{pair}}
}
