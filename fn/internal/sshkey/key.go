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

	"golang.org/x/crypto/ssh"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// Limits on the work that one key can cause.
const (
	// MaxLength admits a 16,384-bit RSA key in two extra layers of base64.
	MaxLength = 32 << 10
	// MaxRounds bounds an encrypted key's KDF. ssh-keygen's default is 16.
	MaxRounds  = 256
	maxRSABits = 16384
)

const (
	openSSHType  = "OPENSSH PRIVATE KEY"
	openSSHMagic = "openssh-key-v1\x00"
)

type outcome struct {
	key secret.Value
	err error
}

// Checking a key takes milliseconds, and decrypting one far longer.
var repaired = memo.New[outcome](8 << 20)

// Repair returns the key unencrypted and in its usual form. The result is the
// same on each call.
func Repair(text, passphrase secret.Value) (secret.Value, error) {
	return remember("ssh", text, passphrase, forSSH)
}

// RepairRSA is Repair for a GitHub App's key, which must be RSA in PEM.
func RepairRSA(text secret.Value) (secret.Value, error) {
	return remember("rsa", text, secret.Value{}, forJWT)
}

// An encoder gets the key, and its block unless that was encrypted.
type encoder func(key crypto.PrivateKey, plain *pem.Block) (*pem.Block, error)

func remember(use string, text, passphrase secret.Value, encode encoder) (secret.Value, error) {
	if len(text.Reveal()) > MaxLength {
		return secret.Value{}, fmt.Errorf("is longer than the limit of %d bytes; store one key alone", MaxLength)
	}
	id := memo.KeyOf(use, text.Reveal(), passphrase.Reveal())
	o, ok := repaired.Get(id)
	if !ok {
		o.key, o.err = repair(text.Reveal(), passphrase.Reveal(), encode)
		repaired.Put(id, o, len(o.key.Reveal()))
	}
	return o.key, o.err
}

func repair(text, passphrase string, encode encoder) (secret.Value, error) {
	block, err := unarmor(text)
	if err != nil {
		return secret.Value{}, err
	}
	if c, ok := openContainer(block); ok && !slices.Contains([]string{"none", "aes256-ctr", "aes256-cbc"}, c.Cipher) {
		return secret.Value{}, errors.New(
			"is encrypted with a cipher that cannot be read here; encrypt it again with ssh-keygen -p -Z aes256-ctr",
		)
	}
	key, err := ssh.ParseRawPrivateKey(pem.EncodeToMemory(block))
	if _, encrypted := errors.AsType[*ssh.PassphraseMissingError](err); encrypted {
		if key, err = decrypt(block, passphrase); err != nil {
			return secret.Value{}, err
		}
		block = nil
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

func decrypt(block *pem.Block, passphrase string) (crypto.PrivateKey, error) {
	if passphrase == "" {
		return nil, errors.New("is encrypted; add its passphrase under the key passphrase, or remove it with ssh-keygen -p")
	}
	if block.Type == openSSHType {
		var options struct {
			Salt   string
			Rounds uint32
		}
		c, ok := openContainer(block)
		if !ok || ssh.Unmarshal([]byte(c.KDFOptions), &options) != nil {
			return nil, errTruncated
		}
		if options.Rounds > MaxRounds {
			return nil, fmt.Errorf(
				"is encrypted with more than the limit of %d rounds; encrypt it again with ssh-keygen -p -a 16",
				MaxRounds,
			)
		}
	}
	key, err := ssh.ParseRawPrivateKeyWithPassphrase(pem.EncodeToMemory(block), []byte(passphrase))
	if err != nil {
		return nil, errors.New(
			"is encrypted, and the passphrase does not open it; correct the passphrase, or remove it with ssh-keygen -p",
		)
	}
	return key, nil
}

// signs catches damage that parsing does not.
func signs(key crypto.PrivateKey) bool {
	if k, ok := key.(*rsa.PrivateKey); ok && k.N.BitLen() > maxRSABits {
		return false
	}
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
