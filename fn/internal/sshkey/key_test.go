package sshkey

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/test/rig"
)

func lineEnds(to string) func(string) string {
	return func(key string) string { return strings.ReplaceAll(key, "\n", to) }
}

func between(before, after string) func(string) string {
	return func(key string) string { return before + key + after }
}

func encoded(key string) string { return base64.StdEncoding.EncodeToString([]byte(key)) }

var damage = map[string]func(string) string{
	"NoFinalNewline": strings.TrimSpace,
	"CRLF":           lineEnds("\r\n"),
	"CR":             lineEnds("\r"),
	"Spaces":         lineEnds(" "),
	"NoNewlines":     lineEnds(""),
	"BlankLines":     lineEnds("\n\n"),
	"Indented":       lineEnds("  \n\t  "),
	"Escaped":        lineEnds(`\n`),
	"EscapedTwice":   lineEnds(`\\n`),
	"EscapedCRLF":    lineEnds(`\r\n`),
	"BOM":            between("\ufeff", ""),
	"Quotes":         between("'", "'"),
	"Prose":          between("\nkey:\n", "that is all"),
	"JSON":           func(key string) string { return strings.ReplaceAll(rig.Quote(key), "/", `\/`) },
	"JSONWithUnicodeEscapes": func(key string) string {
		return strings.NewReplacer("+", `\u002B`, "=", `\u003d`).Replace(rig.Quote(key))
	},
	"Base64":       encoded,
	"Base64Twice":  func(key string) string { return encoded(encoded(key) + "\n") },
	"ECParameters": between("-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n", ""),
}

func pkcs8ED25519(t *testing.T) rig.Key {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	der, err := x509.MarshalPKCS8PrivateKey(private)
	sshPublic, err2 := ssh.NewPublicKey(public)
	if err != nil || err2 != nil {
		t.Fatal(err, err2)
	}
	return rig.Key{
		Private: string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
		Public:  strings.TrimSpace(string(ssh.MarshalAuthorizedKey(sshPublic))),
	}
}

func repairText(text, passphrase string) (secret.Value, error) {
	return Repair(nil, secret.New(text), secret.New(passphrase))
}

func TestRepair(t *testing.T) {
	const passphrase = "pass phrase"
	keys := map[string]rig.Key{"ed25519 PKCS8": pkcs8ED25519(t)}
	for _, flags := range []string{
		"", "-t rsa -b 2048", "-t ecdsa", "-t rsa -b 2048 -m PEM", "-t ecdsa -m PEM",
		"-t rsa -b 2048 -m PKCS8", "-t ecdsa -m PKCS8",
	} {
		keys[flags] = rig.NewKey(t, strings.Fields(flags)...)
		if !strings.Contains(flags, "PKCS8") {
			keys[flags+" encrypted"] = rig.NewKey(t, append(strings.Fields(flags), "-a", "1", "-N", passphrase)...)
		}
	}
	for name, key := range keys {
		t.Run(name, func(t *testing.T) {
			// This goes round the cache, which would hide a result that varies.
			want, err := repairText(key.Private, passphrase)
			if err != nil {
				t.Fatal(err)
			}
			signer, err := ssh.ParsePrivateKey([]byte(want.Reveal()))
			if err != nil || strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey()))) != key.Public {
				t.Fatalf("Go reads another key: %v", err)
			}
			if public := rig.Must(t,
				exec.Command("ssh-keygen", "-y", "-P", "", "-f",
					rig.WriteFile(t, t.TempDir(), "key", want.Reveal()))); strings.TrimSpace(public) != key.Public {
				t.Fatalf("ssh-keygen reads %s", public)
			}
			for form, mangle := range damage {
				if got, err := repairText(mangle(key.Private), passphrase); err != nil || got.Reveal() != want.Reveal() {
					t.Errorf("%s gives another result: %v", form, err)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	key, locked := rig.NewKey(t), rig.NewKey(t, "-a", "1", "-N", "passphrase")
	lines := strings.SplitAfter(key.Private, "\n")
	edit := func(text string, change func(c *container)) string {
		block, _ := pem.Decode([]byte(text))
		c, _ := openContainer(block)
		change(&c)
		return armor(&pem.Block{Type: openSSHType, Bytes: append([]byte(openSSHMagic), ssh.Marshal(c)...)})
	}
	const seedOffset = 70
	for _, tc := range []struct{ text, passphrase, want string }{
		{key.Public, "", "is a public key"},
		{encoded(key.Public), "", "is a public key"},
		{"PuTTY-User-Key-File-3: ssh-ed25519\n", "", "puttygen"},
		{key.Private + key.Private, "", "two keys"},
		{key.Private[:200], "", "truncated"},
		{strings.Replace(key.Private, lines[3], "", 1), "", "truncated"},
		{edit(key.Private, func(c *container) { c.Private[seedOffset] ^= 1 }), "", "damaged"},
		{locked.Private, "", "add its passphrase"},
		{locked.Private, "wrong", "the passphrase does not open it"},
		{
			edit(locked.Private, func(c *container) {
				c.KDFOptions = c.KDFOptions[:len(c.KDFOptions)-4] +
					"\x7f\x00\x00\x00"
			}), "x", "limit of 256 rounds",
		},
		{rig.NewKey(t, "-t", "ecdsa", "-m", "PKCS8", "-N", "passphrase").Private, "passphrase", "PKCS#8"},
		{
			rig.NewKey(t, "-a", "1", "-N", "passphrase", "-Z", "aes256-gcm@openssh.com").Private, "passphrase",
			"a cipher that cannot be read",
		},
		{"hunter2", "", "not a private key"},
		{strings.Repeat("A", MaxLength+1), "", "longer than the limit"},
	} {
		if _, err := repairText(tc.text, tc.passphrase); err == nil ||
			!strings.Contains(err.Error(), tc.want) {
			t.Errorf("want %q, got %v", tc.want, err)
		}
	}
}

func FuzzRepair(f *testing.F) {
	for _, flags := range []string{"", "-t ecdsa -m PEM", "-t ecdsa -m PEM -N passphrase"} {
		key := rig.NewKey(f, strings.Fields(flags)...).Private
		f.Add(key)
		f.Add(rig.Quote(key))
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, err := repairText(text, "passphrase")
		if err != nil {
			return
		}
		twice, err := repairText(once.Reveal(), "")
		if _, unreadable := ssh.ParsePrivateKey([]byte(once.Reveal())); err != nil || unreadable != nil ||
			twice.Reveal() != once.Reveal() {
			t.Errorf("the repaired key is not final: %v, %v", err, unreadable)
		}
	})
}
