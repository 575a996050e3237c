package credential

import (
	"fmt"
	"regexp"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// settleRoles resolves the keys whose meaning depends on the others.
func (f *found) settleRoles(d data, keys keyMap) error {
	_, passwordChosen := keys[Password]
	if fold(f[SSHPrivateKey].key) == "identity" && !passwordChosen && fold(f[Password].key) == "password" {
		// In Flux's Secrets it is the passphrase.
		f.move(Password, Passphrase)
	}
	if fold(f[SSHPrivateKey].key) == "privatekey" && f.has(GitHubAppID) {
		f.move(SSHPrivateKey, GitHubAppPrivateKey)
	}
	// Even a key that the input names as the password can hold a whole file.
	if text := f[Password].value.Reveal(); isDockerConfig(text) || fold(f[Password].key) == oldDockerKey {
		f.move(Password, DockerConfig)
	} else if isServiceAccountKey(text) {
		f.move(Password, GCPServiceAccountKey)
	}
	if text := f[Password].value.Reveal(); (!passwordChosen || f[Password].isInJSON) && jsonStart.MatchString(text) {
		return fmt.Errorf(
			"has JSON under %q that is broken or has no known key; correct it, or name the member with keys: {password: KEY}",
			f[Password].key,
		)
	}
	for _, rivals := range [][2]Part{{Password, BearerToken}, {Password, GitCredentials}, {BearerToken, GitCredentials}} {
		if err := f.keepOne(rivals[0], rivals[1], d, keys); err != nil {
			return err
		}
	}
	return nil
}

var jsonStart = regexp.MustCompile(`^\s*"?\{\s*(\\*"[^"]*"\s*:|\}\s*$)`)

// keepOne chooses between two parts that would each be sent as the token.
func (f *found) keepOne(first, second Part, d data, keys keyMap) error {
	_, firstChosen := keys[first]
	_, secondChosen := keys[second]
	switch {
	case !f.has(first) || !f.has(second):
	case secondChosen && !firstChosen:
		f[first].value = secret.Value{}
	case firstChosen && !secondChosen || f[first].value.Reveal() == f[second].value.Reveal():
		f[second].value = secret.Value{}
	default:
		return d.ambiguous(f[first].key, f[second].key, first)
	}
	return nil
}

func (f *found) move(from, to Part) {
	if !f.has(to) {
		f[to] = f[from]
	}
	f[from].value = secret.Value{}
}
