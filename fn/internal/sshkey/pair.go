package sshkey

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

var errNoPair = errors.New("is not the unencrypted key of the client certificate; store the matching pair")

// CheckPair returns an error unless a key in PEM is that of a TLS certificate.
func CheckPair(m *budget.Meter, certificate, key secret.Value) error {
	id := memo.KeyOf("tls", certificate.Reveal(), key.Reveal())
	if o, ok := outcomes.Get(id); ok {
		return o.err
	}
	// Like crypto/tls, this takes the first key.
	block, rest := pem.Decode([]byte(key.Reveal()))
	for block != nil && !strings.HasSuffix(block.Type, "PRIVATE KEY") {
		block, rest = pem.Decode(rest)
	}
	if block == nil {
		return errNoPair
	}
	cost, err := costOf(&pem.Block{Bytes: block.Bytes})
	if err != nil {
		return err
	}
	return inTurn(m, id, cost, func() outcome {
		if _, err := tls.X509KeyPair([]byte(certificate.Reveal()), []byte(key.Reveal())); err != nil {
			return outcome{err: errNoPair}
		}
		return outcome{}
	}).err
}
