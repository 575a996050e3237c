package sshkey

import (
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"math/big"
	"time"

	"golang.org/x/crypto/ssh"
)

// The time to parse an RSA key and sign with it grows with the cube of its size, and Go's
// parsers check no size. So the numbers are looked at first.

const (
	maxRSABits = 16384
	// usualCost is the time for a 2,048-bit RSA key. Any other type takes less.
	usualCost, usualPrimeBits = 2500 * time.Microsecond, 1024
)

var errTooLarge = fmt.Errorf("is an RSA key past the limit of %d bits; use a smaller one", maxRSABits)

// costOf returns the time that an unencrypted key will take, or why it is not to be parsed.
func costOf(block *pem.Block) (time.Duration, error) {
	numbers, isRSA := rsaNumbersOf(block)
	if !isRSA {
		return usualCost / 5, nil
	}
	if numbers.N == nil {
		return 0, errTruncated
	}
	primeBits := max(numbers.N.BitLen()/2, numbers.D.BitLen()/2, numbers.P.BitLen(), numbers.Q.BitLen())
	if primeBits > maxRSABits/2 {
		return 0, errTooLarge
	}
	scale := time.Duration((primeBits + usualPrimeBits - 1) / usualPrimeBits)
	return usualCost * scale * scale * scale, nil
}

type rsaNumbers struct{ N, D, P, Q *big.Int }

// rsaNumbersOf has no numbers for an RSA key that is not in the form which tools write.
func rsaNumbersOf(block *pem.Block) (numbers rsaNumbers, isRSA bool) {
	if c, ok := openContainer(block); ok {
		var key struct {
			Check               uint64
			Type                string
			N, E, D, Iqmp, P, Q *big.Int
			Rest                []byte `ssh:"rest"`
		}
		if ssh.Unmarshal(c.Private, &key) != nil || key.Type != ssh.KeyAlgoRSA {
			return rsaNumbers{}, false
		}
		return rsaNumbers{N: key.N, D: key.D, P: key.P, Q: key.Q}, true
	}

	// The label is not asked, as crypto/tls does not go by it either.
	der := block.Bytes
	var pkcs8 struct {
		Version   int
		Algorithm pkix.AlgorithmIdentifier
		Key       []byte
	}
	if _, err := asn1.Unmarshal(der, &pkcs8); err == nil {
		der = pkcs8.Key
	}
	var pkcs1 struct {
		Version       int
		N, E, D, P, Q *big.Int
		Dp, Dq, Qinv  *big.Int      `asn1:"optional"`
		MorePrimes    asn1.RawValue `asn1:"optional"`
	}
	if _, err := asn1.Unmarshal(der, &pkcs1); err != nil || block.Type == dsaType {
		return rsaNumbers{}, false
	}
	if pkcs1.Qinv == nil || len(pkcs1.MorePrimes.FullBytes) > maxRSABits/2 {
		return rsaNumbers{}, true
	}
	return rsaNumbers{N: pkcs1.N, D: pkcs1.D, P: pkcs1.P, Q: pkcs1.Q}, true
}
