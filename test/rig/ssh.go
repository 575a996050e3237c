package rig

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
)

// A Key is an SSH key pair, in OpenSSH's text forms.
type Key struct{ Private, Public string }

// NewKey runs ssh-keygen. With no flags it makes an ED25519 key.
func NewKey(tb testing.TB, flags ...string) Key {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "key")
	Must(tb, exec.Command(Need(tb, "ssh-keygen"),
		append([]string{"-q", "-t", "ed25519", "-N", "", "-C", "", "-f", path}, flags...)...))
	return Key{Private: ReadFile(tb, path), Public: strings.TrimSpace(ReadFile(tb, path+".pub"))}
}

// An SSHServer is a real sshd in front of a Forge's repositories.
type SSHServer struct {
	// URL is ssh://USER@127.0.0.1:PORT.
	URL        string
	KnownHosts string
}

// ServeSSH starts sshd. Each key is a deploy key: it logs in, and then reads
// only the paths that start with its prefix.
func (f *Forge) ServeSSH(keys map[string]Key) SSHServer {
	tb := f.tb
	tb.Helper()
	sshd, dir, host, address := Need(tb, "sshd"), tb.TempDir(), NewKey(tb), FreeAddress()
	me, err := user.Current()
	if err != nil {
		tb.Fatal(err)
	}
	// Only root can use PAM, and without it sshd refuses root's locked password.
	pam := "no"
	if os.Geteuid() == 0 {
		pam = "yes"
		if err := os.MkdirAll("/run/sshd", 0o755); err != nil {
			tb.Fatal(err)
		}
	}
	shell := WriteFile(tb, dir, "serve", `path=$(echo "$SSH_ORIGINAL_COMMAND" | cut -d"'" -f2)
case $path in /"$1"*) exec git upload-pack "`+f.Dir+`$path";; esac
echo "repository not found" >&2; exit 1
`)
	var authorized strings.Builder
	for prefix, key := range keys {
		fmt.Fprintf(&authorized, "restrict,command=\"sh %s %s\" %s\n", shell, prefix, key.Public)
	}
	config := WriteFile(tb, dir, "sshd_config", fmt.Sprintf(
		"ListenAddress %s\nHostKey %s\nAuthorizedKeysFile %s\nPidFile none\nStrictModes no\nPasswordAuthentication no\n"+
			"KbdInteractiveAuthentication no\nUsePAM %s\n",
		address,
		WriteFile(tb, dir, "host", host.Private),
		WriteFile(tb, dir, "authorized", authorized.String()),
		pam,
	))
	Serve(tb, exec.Command(sshd, "-D", "-e", "-f", config), address)
	_, port, _ := net.SplitHostPort(address)
	return SSHServer{
		URL:        "ssh://" + me.Username + "@" + address,
		KnownHosts: "[127.0.0.1]:" + port + " " + host.Public + "\n",
	}
}
