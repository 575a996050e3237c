package credential

import (
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/sshkey"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// check returns a part's value in the form that its consumers need.
func (f *found) check(m *budget.Meter, part Part) (secret.Value, error) {
	v := f[part].value
	text := v.Reveal()
	switch {
	case len(text) > MaxValueLength:
		return v, fmt.Errorf("is longer than the limit of %d bytes; store the credential alone", MaxValueLength)
	case part != DockerConfig && v.IsPlaceholder():
		return v, errPlaceholder
	}
	switch part {
	case SSHPrivateKey:
		return sshkey.Repair(m, v, f[Passphrase].value)
	case GitHubAppPrivateKey:
		return sshkey.RepairRSA(m, v)
	case GitHubAppID, GitHubAppInstallationID:
		if id, err := strconv.ParseInt(text, 10, 64); err != nil || id <= 0 {
			return v, errors.New("is not a whole number; use the numeric ID, not the client ID")
		}
	case AzureWorkloadIdentity:
		use, err := strconv.ParseBool(text)
		if err != nil {
			return v, errors.New("is not a boolean; write true or false")
		}
		return secret.New(strings.TrimSuffix(strconv.FormatBool(use), "false")), nil
	case GCPServiceAccountKey:
		if !json.Valid([]byte(text)) {
			return v, errors.New("is not JSON; store the key file as Google gave it")
		}
	case CA, TLSClientCert, TLSClientKey:
		return f.checkPEM(m, part)
	case Password, BearerToken:
		return repairToken(v, IsToken(part, f[part].key), f[part].isNamed)
	case DockerConfig:
		if fold(f[part].key) == oldDockerKey && !isDockerConfig(text) {
			return secret.New(`{"auths":` + text + "}"), nil
		}
	case KnownHosts, GitCredentials:
		return unixLines(v), nil
	default:
		return v, checkOneLine(v)
	}
	return v, nil
}

var errPlaceholder = errors.New("is a placeholder that nothing resolved; store the value itself")

func checkOneLine(v secret.Value) error {
	if !v.IsOneLine() {
		return errors.New("has a line break or another control character inside; store it as one line of UTF-8")
	}
	return nil
}

func unixLines(v secret.Value) secret.Value {
	return secret.New(strings.ReplaceAll(v.Reveal(), "\r\n", "\n") + "\n")
}

func (f *found) checkPEM(m *budget.Meter, part Part) (secret.Value, error) {
	v := unixLines(f[part].value)
	if block, _ := pem.Decode([]byte(v.Reveal())); block == nil {
		return v, errors.New("is not PEM; store the whole file, with its line breaks")
	}
	if part != TLSClientKey || !f.has(TLSClientCert) {
		return v, nil
	}
	return v, sshkey.CheckPair(m, f[TLSClientCert].value, v)
}

// readStore takes a file only if every line is whole. Skipping one would take
// its host out of the credential's scopes, and delete what uses it.
func readStore(file secret.Value) ([]gitconfig.Login, error) {
	var logins []gitconfig.Login
	first := map[string]string{}
	for i, line := range strings.Split(file.Reveal(), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parsed := gitconfig.ParseStore(secret.New(line))
		if len(parsed) == 0 || !isWhole(parsed[0]) {
			return nil, fmt.Errorf("has a .git-credentials file whose line %d is damaged; write https://USER:TOKEN@HOST", i+1)
		}
		if len(logins) == v1alpha1.MaxScopes {
			return nil, fmt.Errorf("has a .git-credentials file past the limit of %d lines; split it", v1alpha1.MaxScopes)
		}
		login := parsed[0]
		if before, ok := first[login.Origin.Origin()]; ok && before != login.Line() {
			return nil, fmt.Errorf(
				"has a .git-credentials file whose line %d is a second login for its host; give each a credential of its own",
				i+1,
			)
		}
		first[login.Origin.Origin()], logins = login.Line(), append(logins, login)
	}
	return logins, nil
}

func isWhole(l gitconfig.Login) bool {
	// A word alone before the @ is a token, or a user whose token is missing.
	if !l.Username.IsSet() && !errors.Is(giturl.CheckUser(l.Password.Reveal()), giturl.ErrToken) {
		return false
	}
	return !l.Username.IsPlaceholder() && !l.Password.IsPlaceholder() && l.Username.IsOneLine() && l.Password.IsOneLine()
}
