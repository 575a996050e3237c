package credential

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// Material is the checked and repaired content of a credential.
type Material struct {
	parts  [partCount]secret.Value
	logins []gitconfig.Login
	// hasURLKey is true even if that key is empty.
	hasURLKey bool
}

// Get returns a part, which may be unset.
func (m *Material) Get(p Part) secret.Value { return m.parts[p] }

// Has reports whether a part is set.
func (m *Material) Has(p Part) bool { return m.parts[p].IsSet() }

// Login returns the username and password for an HTTP or OCI host.
func (m *Material) Login(u giturl.URL) (gitconfig.Login, bool) {
	login := gitconfig.Login{Origin: u, Password: m.parts[Password]}
	for _, l := range m.logins {
		if !m.Has(Password) && serves(l.Origin, u) {
			login.Username, login.Password = l.Username, l.Password
		}
	}
	takesKey := u.Scheme == giturl.OCI || m.Get(Username).Reveal() == forge.JSONKeyUser
	if !login.Password.IsSet() && takesKey && m.IsGCPServiceAccount() {
		login.Username, login.Password = secret.New(forge.JSONKeyUser),
			secret.New(oneLine(m.Get(GCPServiceAccountKey).Reveal()))
	}
	return m.withUsername(login), login.Password.IsSet()
}

// serves reports whether a file's entry is for a URL. A host's registry takes the login of its other services.
func serves(entry, u giturl.URL) bool {
	if u.Scheme == giturl.OCI || entry.Scheme == giturl.OCI && u.Scheme == giturl.HTTPS {
		entry.Scheme = u.Scheme
	}
	return entry.Covers(u)
}

// Token is Login for a consumer that has only basic authentication, in which
// forges also take a bearer token.
func (m *Material) Token(u giturl.URL) (gitconfig.Login, bool) {
	if login, ok := m.Login(u); ok {
		return login, true
	}
	return m.withUsername(gitconfig.Login{Origin: u, Password: m.parts[BearerToken]}), m.Has(BearerToken)
}

func (m *Material) withUsername(l gitconfig.Login) gitconfig.Login {
	if m.Has(Username) {
		l.Username = m.parts[Username]
	} else if !l.Username.IsSet() {
		l.Username = secret.New(forge.Username(l.Origin.Host, l.Password.Reveal()))
	}
	return l
}

// checkUsername returns an error, a predicate of the source, if a token needs a username that is not known.
func (m *Material) checkUsername(scopes []giturl.URL) error {
	if m.Has(Username) {
		return nil
	}
	for _, scope := range scopes {
		if login, ok := m.Login(scope); ok && scope.Scheme != giturl.SSH && !login.Username.IsSet() {
			return errors.New("has a token or password of a kind that works only with its own username; " +
				"add a username key, or set the credential's username")
		}
	}
	return nil
}

// A kind is one way to log in, shown by a part.
type kind struct {
	part  Part
	name  string
	needs []Part
}

var kinds = []kind{
	{part: Password, name: "a token or password"},
	{part: BearerToken, name: "a bearer token"},
	{part: GitCredentials, name: "a .git-credentials file with no line for this host"},
	{part: DockerConfig, name: "a Docker config with no entry for this registry"},
	{part: SSHPrivateKey, name: "an SSH key"},
	{part: GitHubAppPrivateKey, name: "a GitHub App", needs: []Part{GitHubAppID}},
	{part: GCPServiceAccountKey, name: "a GCP service account key"},
	{part: AzureWorkloadIdentity, name: "an Azure workload identity"},
	{part: AzureClientSecret, name: "an Azure service principal", needs: []Part{AzureClientID, AzureTenantID}},
	{part: TLSClientCert, name: "a TLS client certificate", needs: []Part{TLSClientKey}},
}

// Kind says what the credential is, for a consumer that cannot use it.
func (m *Material) Kind() string {
	var held []string
	for _, k := range kinds {
		if m.Has(k.part) {
			held = append(held, k.name)
		}
	}
	return strings.Join(held, " and ")
}

// newMaterial reads a source's data. An error is a predicate of the source.
func newMaterial(meter *budget.Meter, d data, keys keyMap) (*Material, error) {
	f, err := findParts(d, keys)
	if err != nil {
		return nil, err
	}
	if err := f.settleRoles(d, keys); err != nil {
		return nil, err
	}
	m := &Material{hasURLKey: f[URL].key != ""}
	for part := range partCount {
		if !f.has(part) {
			continue
		}
		if m.parts[part], err = f.check(meter, part); err != nil {
			return nil, fmt.Errorf("has a value under %q that %w", f[part].key, err)
		}
	}
	if m.logins, err = readStore(m.parts[GitCredentials]); err != nil {
		return nil, err
	}
	registries, err := readDockerConfig(m.parts[DockerConfig])
	if err != nil {
		return nil, err
	}
	m.logins = append(registries, m.logins...)
	return m, m.checkComplete(f, d)
}

// checkComplete makes sure that there is a way to log in. Beside one that is
// whole, the pieces of another are dropped.
func (m *Material) checkComplete(f *found, d data) error {
	var incomplete error
	whole := false
	for _, k := range kinds {
		if !m.Has(k.part) {
			continue
		}
		if i := slices.IndexFunc(k.needs, func(p Part) bool { return !m.Has(p) }); i >= 0 {
			incomplete = fmt.Errorf("has %s without %s; add that key, or name it with keys. Its keys are %s", k.name, k.needs[i],
				d.keyList())
			m.parts[k.part] = secret.Value{}
			continue
		}
		whole = true
	}
	if whole {
		return nil
	}
	for _, k := range kinds {
		if f[k.part].key != "" && !f.has(k.part) {
			return fmt.Errorf("has an empty value under %q; store the credential there", f[k.part].key)
		}
	}
	if incomplete != nil {
		return incomplete
	}
	return fmt.Errorf(
		"has no key that is known to hold a password, token or private key; "+
			"say which with keys: {password: KEY}. Its keys are %s",
		d.keyList(),
	)
}

// IsGCPServiceAccount reports whether the GCP key holds a private key of its own.
func (m *Material) IsGCPServiceAccount() bool {
	return isServiceAccountKey(m.Get(GCPServiceAccountKey).Reveal())
}

// withUsernameOf returns the material with the input's username, if there is one.
func (m *Material) withUsernameOf(username string) *Material {
	if username == "" {
		return m
	}
	renamed := *m
	renamed.parts[Username] = secret.New(username)
	return &renamed
}

// materials has what was read from each source in one call.
type materials map[string]*sourceContent

type sourceContent struct {
	material *Material
	stated   stated
	err      error
}

func (all materials) read(meter *budget.Meter, s *Source, keys keyMap) *sourceContent {
	id := s.Label
	if s.External != nil {
		id = s.External.Key
	}
	if len(keys) > 0 {
		id += fmt.Sprint(keys)
	}
	content, ok := all[id]
	if ok {
		return content
	}
	s.data.spendOnReading(meter, keys)
	content = &sourceContent{}
	content.material, content.err = newMaterial(meter, s.data, keys)
	content.stated = statedBy(s, content.material)
	spendOnScopes(meter, content.stated.scopes)
	all[id] = content
	return content
}
