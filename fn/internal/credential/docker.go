package credential

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A dockerFile is Docker's config.json, as a kubernetes.io/dockerconfigjson Secret has it.
type dockerFile struct {
	Auths map[string]struct {
		Username string `json:"username"`
		Password string `json:"password"`
		// Auth is USERNAME:PASSWORD in base64. It wins, as it does for Docker.
		Auth          string `json:"auth"`
		IdentityToken string `json:"identitytoken"`
	} `json:"auths"`
}

// oldDockerKey is that of a kubernetes.io/dockercfg Secret, which has only the entries.
const oldDockerKey = "dockercfg"

func isDockerConfig(text string) bool {
	var file dockerFile
	return strings.Contains(text, `"auths"`) && json.Unmarshal([]byte(text), &file) == nil && file.Auths != nil
}

// dockerHub has the names of one registry, which Docker stores under the first.
var dockerHub = []string{"index.docker.io", "docker.io", "registry-1.docker.io"}

// readDockerConfig returns a login for each entry that has one. Each origin is an oci:// URL,
// and a longer one comes later. An error is a predicate of the source.
func readDockerConfig(content secret.Value) ([]gitconfig.Login, error) {
	if !content.IsSet() {
		return nil, nil
	}
	var file dockerFile
	if json.Unmarshal([]byte(content.Reveal()), &file) != nil || len(file.Auths) > v1alpha1.MaxScopes {
		return nil, fmt.Errorf("has a Docker config that is broken, or past the limit of %d registries; "+
			"make it with kubectl create secret docker-registry", v1alpha1.MaxScopes)
	}
	var logins []gitconfig.Login
	for _, address := range sorted.Keys(file.Auths) {
		entry := file.Auths[address]
		if pair, err := base64.StdEncoding.DecodeString(entry.Auth); err == nil && entry.Auth != "" {
			entry.Username, entry.Password, _ = strings.Cut(string(pair), ":")
		}
		if entry.Password == "" && (entry.Auth == "" || entry.IdentityToken != "") {
			// A credential helper keeps this one, or it has no password.
			continue
		}
		login := gitconfig.Login{Username: secret.New(entry.Username), Password: secret.New(oneLine(entry.Password))}
		registries, err := registriesAt(address)
		if err != nil || !login.Username.IsSet() || !login.Password.IsSet() || !isWhole(login) {
			return nil, errors.New("has a Docker config with a damaged entry for " + giturl.Quote(address) +
				"; give it a host, a username and a password")
		}
		for _, login.Origin = range registries {
			logins = append(logins, login)
		}
	}
	if len(logins) == 0 {
		return nil, errors.New("has a Docker config with no login, as when a credential helper keeps them; " +
			"make it with kubectl create secret docker-registry")
	}
	slices.SortStableFunc(logins, func(a, b gitconfig.Login) int { return len(a.Origin.Path) - len(b.Origin.Path) })
	return logins, nil
}

func registriesAt(address string) ([]giturl.URL, error) {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	// These are versions of the API, and no repositories.
	address = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/v1"), "/v2")
	u, err := giturl.ParseScope("oci://" + address)
	if !slices.Contains(dockerHub, u.Host) {
		return []giturl.URL{u}, err
	}
	var all []giturl.URL
	for _, u.Host = range dockerHub {
		all = append(all, u)
	}
	return all, nil
}

// oneLine takes the layout out of a service account's key, and the final line break off any other password.
func oneLine(password string) string {
	if isServiceAccountKey(password) {
		return strings.NewReplacer("\r", "", "\n", "", "\t", "").Replace(password)
	}
	return strings.TrimRight(password, "\r\n")
}
