package terraform

import (
	"cmp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// A slot is one credential's place in a config's Secret: a whole key, or one
// host's part of a file. A Secret lists its slots, so that each value can be
// renewed, kept or withdrawn by itself when the config cannot be worked out anew.
type slot struct {
	key string
	// origin is the scheme and host of a token, or a whole OCI scope. It is empty for a key or certificate.
	origin string
	credential.Given
	// nested is true if the credential is there whatever the Workspaces' sources are.
	nested bool
	// emptied is true if the slot has no value. It stays, so that one can come back.
	emptied bool
	// minted is true if the value has stand-ins, which External Secrets replaces.
	minted bool
	// aside is true for a line of git's store that is kept under a made-up host, as its origin has another.
	aside bool
}

// lineOrigin returns the origin that the slot's part of a file names.
func (s slot) lineOrigin() string {
	if s.aside {
		return gitconfig.Aside(s.origin, s.Name).Origin()
	}
	return s.origin
}

func (s slot) hasPlaceOf(other slot) bool {
	return s.key == other.key && s.lineOrigin() == other.lineOrigin()
}

// A filledSlot has the value to write.
type filledSlot struct {
	slot
	value secret.Value
	// credential is nil if the input does not have it now, and source unless the value is new.
	credential *credential.Credential
	source     *credential.Source
	withdrawn  bool
	// recipe is set for a minted slot.
	recipe *credential.Recipe
}

// slotsAnnotation has a line for each slot: KEY ORIGIN source|nested[+minted][+aside] FROM|empty
// CREDENTIAL. It is a stored format.
const slotsAnnotation = names.Domain + "slots"

const (
	noWord    = "-"
	isEmptied = "empty"
	forNested = "nested"
	forSource = "source"
	isMinted  = "+minted"
	isAside   = "+aside"
)

func formatSlots(slots []filledSlot) string {
	lines := make([]string, len(slots))
	for i, s := range slots {
		reason, from := forSource, cmp.Or(s.From, noWord)
		if s.nested {
			reason = forNested
		}
		if s.minted {
			reason += isMinted
		}
		if s.aside {
			reason += isAside
		}
		if s.emptied {
			from = isEmptied
		}
		lines[i] = s.key + " " + cmp.Or(s.origin, noWord) + " " + reason + " " + from + " " + s.Name
	}
	return strings.Join(lines, "\n")
}

func parseSlots(annotation string) []slot {
	var slots []slot
	for line := range strings.SplitSeq(annotation, "\n") {
		const words = 5
		f := strings.SplitN(line, " ", words)
		if len(f) != words {
			continue
		}
		s := slot{
			key: f[0], origin: strings.TrimPrefix(f[1], noWord), emptied: f[3] == isEmptied,
			nested: strings.HasPrefix(f[2], forNested),
			minted: strings.Contains(f[2], isMinted), aside: strings.Contains(f[2], isAside),
		}
		s.Name = f[4]
		if !s.emptied {
			s.From = strings.TrimPrefix(f[3], noWord)
		}
		slots = append(slots, s)
	}
	return slots
}

// isVariable reports whether a Workspace reads the slot through its env, and not as a file.
func (s slot) isVariable() bool { return strings.HasPrefix(s.key, gitconfig.VariablePrefix) }

func isLoginFile(name string) bool { return name == gitconfig.StoreFile || isCLIConfig(name) }

func isCLIConfig(name string) bool { return name == api.TerraformRC || name == api.TofuRC }

// mayServe reports whether the slot is for a URL's host.
func (s slot) mayServe(u giturl.URL) bool { return s.origin == "" || s.origin == u.Origin() }

// isOnOrigin reports whether a scope is on the slot's host.
func (s slot) isOnOrigin(scope giturl.URL) bool {
	return s.origin == "" || s.origin == scope.Origin() || strings.HasPrefix(s.origin+"/", scope.String()+"/")
}

type certificateFile struct {
	part credential.Part
	// setting is git's, in its http section.
	setting string
}

var certificateFiles = []certificateFile{
	{part: credential.CA, setting: "sslCAInfo"},
	{part: credential.TLSClientCert, setting: "sslCert"},
	{part: credential.TLSClientKey, setting: "sslKey"},
}

func (f certificateFile) prefix() string { return ".git-access-" + strings.ToLower(f.setting) + "-" }

func (f certificateFile) nameFor(owner string) string {
	return f.prefix() + names.Tag(owner) + ".pem"
}

// filledFrom returns the slot with a credential's value, which is unset if it has nothing for it.
func (s slot) filledFrom(c *credential.Credential) filledSlot {
	s.Given, s.emptied, s.minted = c.Given(), false, c.Recipe != nil && s.origin != ""
	filled := filledSlot{slot: s, credential: c, source: c.Source}
	if s.minted {
		filled.recipe = c.Recipe
	}
	// A variable would tie a Workspace that is held, or dropped, to the Secret that External Secrets makes.
	if !s.minted || !s.isVariable() {
		filled.value = s.valueFrom(c.Material)
	}
	return filled
}

// valueFrom returns what a credential puts in the slot, which is unset if it has nothing for it.
func (s slot) valueFrom(m *credential.Material) secret.Value {
	if s.origin != "" {
		return s.tokenFrom(m)
	}
	switch {
	case strings.HasPrefix(s.key, gitconfig.SSHKeyVariable):
		return m.Get(credential.SSHPrivateKey)
	case strings.HasPrefix(s.key, gitconfig.KnownHostsVariable):
		return m.Get(credential.KnownHosts)
	}
	for _, file := range certificateFiles {
		if strings.HasPrefix(s.key, file.prefix()) {
			return m.Get(file.part)
		}
	}
	return secret.Value{}
}

func (s slot) tokenFrom(m *credential.Material) secret.Value {
	origin, err := giturl.Parse(s.origin)
	login, hasToken := m.Token(origin)
	switch {
	case err != nil || !hasToken:
		return secret.Value{}
	case s.key == gitconfig.StoreFile:
		if s.aside {
			login.Origin = gitconfig.Aside(s.origin, s.Name)
		}
		return secret.New(login.Line())
	case s.key == netrcFile && fitsNetrc(login.Username.Reveal()+login.Password.Reveal()):
		return secret.New(s.partStart() + login.Username.Reveal() + " password " + login.Password.Reveal() + s.partEnd())
	case s.key == netrcFile:
		return secret.Value{}
	case origin.Scheme == giturl.OCI:
		return secret.New(s.partStart() + "  username = " + tfcode.Quote(login.Username.Reveal()) +
			"\n  password = " + tfcode.Quote(login.Password.Reveal()) + s.partEnd())
	case isCLIConfig(s.key):
		return secret.New(s.partStart() + "  token = " + tfcode.Quote(login.Password.Reveal()) + s.partEnd())
	case strings.HasPrefix(s.key, gitconfig.UsernameVariable):
		return login.Username
	}
	return login.Password
}

// partStart and partEnd frame a host's part of a .netrc or CLI configuration.
func (s slot) partStart() string {
	switch scheme, host, _ := strings.Cut(s.origin, "://"); {
	case s.key == netrcFile:
		return "machine " + host + " login "
	case scheme == giturl.OCI:
		return "oci_credentials " + tfcode.Quote(host) + " {\n"
	default:
		return "credentials " + tfcode.Quote(host) + " {\n"
	}
}

func (s slot) partEnd() string {
	if s.key == netrcFile {
		return "\n"
	}
	return "\n}\n"
}
