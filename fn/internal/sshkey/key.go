// Package sshkey repairs private keys that quoting has mangled, so that both
// Go and OpenSSH read them. Errors are predicates, and quote nothing.
package sshkey

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// Limits on the work that one key can cause.
const (
	// MaxLength admits a 16,384-bit RSA key in two extra layers of base64.
	MaxLength = 32 << 10
	// MaxRounds bounds an encrypted key's KDF. ssh-keygen's default is 16.
	MaxRounds = 256
)

const (
	openSSHType  = "OPENSSH PRIVATE KEY"
	dsaType      = "DSA PRIVATE KEY"
	openSSHMagic = "openssh-key-v1\x00"
)

type outcome struct {
	key secret.Value
	err error
}

// Checking a key takes milliseconds, and decrypting one far longer.
var outcomes = memo.New[outcome](8 << 20)

// ErrPending is the error for a key that waits for its turn in the slow lane.
var ErrPending = errors.New("is still being checked or decrypted; the next reconcile goes on")

// Repair returns the key unencrypted and in its usual form. The result is the
// same on each call.
func Repair(m *budget.Meter, text, passphrase secret.Value) (secret.Value, error) {
	o := repairOnce(m, "ssh", text.Reveal(), passphrase.Reveal(), forSSH)
	return o.key, o.err
}

// RepairRSA is Repair for a GitHub App's key, which must be RSA in PEM.
func RepairRSA(m *budget.Meter, text secret.Value) (secret.Value, error) {
	o := repairOnce(m, "rsa", text.Reveal(), "", forJWT)
	return o.key, o.err
}

// An encoder gets the key, and its block unless that was encrypted.
type encoder func(key crypto.PrivateKey, plain *pem.Block) (*pem.Block, error)

func repairOnce(m *budget.Meter, use, text, passphrase string, encode encoder) outcome {
	if len(text) > MaxLength {
		return outcome{err: fmt.Errorf("is longer than the limit of %d bytes; store one key alone", MaxLength)}
	}
	id := memo.KeyOf(use, text, passphrase)
	if o, ok := outcomes.Get(id); ok {
		return o
	}
	m.Spend(budget.Secrets, len(text), 100*time.Nanosecond)
	block, err := unarmor(text)
	cost := time.Second
	if err == nil && !isEncrypted(block) {
		cost, err = costOf(block)
	}
	if err != nil {
		outcomes.Put(id, outcome{err: err}, 0)
		return outcome{err: err}
	}
	return inTurn(m, id, cost, func() (o outcome) {
		o.key, o.err = repair(block, passphrase, encode)
		return o
	})
}

func inTurn(m *budget.Meter, id memo.Key, cost time.Duration, work func() outcome) outcome {
	o, isDone := budget.Remember(m, outcomes, id, cost, func() (outcome, int) {
		o := work()
		return o, len(o.key.Reveal())
	})
	if !isDone {
		o.err = ErrPending
	}
	return o
}

func isEncrypted(block *pem.Block) bool {
	c, isOpenSSH := openContainer(block)
	return len(block.Headers) > 0 || isOpenSSH && (c.Cipher != "none" || c.KDF != "none")
}

func repair(block *pem.Block, passphrase string, encode encoder) (secret.Value, error) {
	var key crypto.PrivateKey
	var err error
	if isEncrypted(block) {
		if key, err = decrypt(block, passphrase); err != nil {
			return secret.Value{}, err
		}
		block = nil
	} else {
		key, err = ssh.ParseRawPrivateKey(pem.EncodeToMemory(block))
	}
	if err != nil || !signs(key) {
		return secret.Value{}, errTruncated
	}
	if block, err = encode(key, block); err != nil {
		return secret.Value{}, err
	}
	return secret.New(armor(block)), nil
}

// A container is the outer structure of an OpenSSH private key.
type container struct {
	Cipher, KDF, KDFOptions string
	Count                   uint32
	Public, Private         []byte
	// Tag follows only with an authenticating cipher.
	Tag []byte `ssh:"rest"`
}

func openContainer(block *pem.Block) (c container, ok bool) {
	ok = block.Type == openSSHType && len(block.Bytes) > len(openSSHMagic) &&
		ssh.Unmarshal(block.Bytes[len(openSSHMagic):], &c) == nil
	return c, ok
}

var errWrongPassphrase = errors.New(
	"is encrypted, and the passphrase does not open it; correct the passphrase, or remove it with ssh-keygen -p",
)

func decrypt(block *pem.Block, passphrase string) (crypto.PrivateKey, error) {
	c, isOpenSSH := openContainer(block)
	var err error
	switch {
	case isOpenSSH && !slices.Contains([]string{"aes256-ctr", "aes256-cbc"}, c.Cipher):
		err = errors.New(
			"is encrypted with a cipher that cannot be read here; encrypt it again with ssh-keygen -p -Z aes256-ctr",
		)
	case passphrase == "":
		err = errors.New("is encrypted; add its passphrase under the key passphrase, or remove it with ssh-keygen -p")
	case isOpenSSH:
		// The library itself bounds the size of the key inside.
		err = checkRounds(c)
	default:
		err = checkSizeInside(block, passphrase)
	}
	if err != nil {
		return nil, err
	}
	key, err := ssh.ParseRawPrivateKeyWithPassphrase(pem.EncodeToMemory(block), []byte(passphrase))
	if err != nil {
		return nil, errWrongPassphrase
	}
	return key, nil
}

func checkRounds(c container) error {
	var options struct {
		Salt   string
		Rounds uint32
	}
	if ssh.Unmarshal([]byte(c.KDFOptions), &options) != nil {
		return errTruncated
	}
	if options.Rounds > MaxRounds {
		return fmt.Errorf("is encrypted with more than the limit of %d rounds; encrypt it again with ssh-keygen -p -a 16",
			MaxRounds)
	}
	return nil
}

func checkSizeInside(block *pem.Block, passphrase string) error {
	der, err := x509.DecryptPEMBlock(block, []byte(passphrase)) //nolint:staticcheck // Such keys are still stored.
	if err != nil {
		return errWrongPassphrase
	}
	_, err = costOf(&pem.Block{Type: block.Type, Bytes: der})
	return err
}

// signs catches damage that parsing does not.
func signs(key crypto.PrivateKey) bool {
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return false
	}
	message := []byte("integrity check")
	signature, err := signer.Sign(rand.Reader, message)
	return err == nil && signer.PublicKey().Verify(message, signature) == nil
}

func forSSH(key crypto.PrivateKey, plain *pem.Block) (*pem.Block, error) {
	// OpenSSH before 10 cannot read ED25519 in PKCS#8.
	if _, pkcs8ED25519 := key.(ed25519.PrivateKey); plain != nil && !pkcs8ED25519 {
		return plain, nil
	}
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		return nil, errors.New("is of a type that cannot be decrypted here; use an ED25519, RSA or ECDSA key")
	}
	// The two check words are random, and would rewrite the Secret forever.
	const checkWords = 8
	c, _ := openContainer(block)
	clear(c.Private[:checkWords])
	block.Bytes = append([]byte(openSSHMagic), ssh.Marshal(c)...)
	return block, nil
}

func forJWT(key crypto.PrivateKey, _ *pem.Block) (*pem.Block, error) {
	k, ok := key.(*rsa.PrivateKey)
	if !ok {
		return nil, errors.New("is not an RSA key; store the .pem file that GitHub generated for the App")
	}
	return &pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(k)}, nil
}
