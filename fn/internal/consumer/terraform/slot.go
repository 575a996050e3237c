package terraform

import (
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
	// origin is the scheme and host of a token. It is empty for a key or certificate.
	origin     string
	credential string
	// nested is true if the credential is there whatever the Workspaces' sources are.
	nested bool
}

// A filledSlot has the value to write, and that value's source if it was read now.
type filledSlot struct {
	slot
	value  secret.Value
	source *credential.Source
}

// slotsAnnotation has a line for each slot: KEY ORIGIN source|nested CREDENTIAL.
// It is a stored format.
const slotsAnnotation = names.Domain + "slots"

const (
	noOrigin  = "-"
	forNested = "nested"
	forSource = "source"
)

func formatSlots(slots []filledSlot) string {
	lines := make([]string, len(slots))
	for i, s := range slots {
		origin, reason := noOrigin, forSource
		if s.origin != "" {
			origin = s.origin
		}
		if s.nested {
			reason = forNested
		}
		lines[i] = s.key + " " + origin + " " + reason + " " + s.credential
	}
	return strings.Join(lines, "\n")
}

func parseSlots(annotation string) []slot {
	var slots []slot
	for line := range strings.SplitSeq(annotation, "\n") {
		const words = 4
		if f := strings.SplitN(line, " ", words); len(f) == words {
			origin := strings.TrimPrefix(f[1], noOrigin)
			slots = append(slots, slot{key: f[0], origin: origin, nested: f[2] == forNested, credential: f[3]})
		}
	}
	return slots
}

// isVariable reports whether a Workspace reads the slot through its env, and not as a file.
func (s slot) isVariable() bool { return strings.HasPrefix(s.key, gitconfig.VariablePrefix) }

func isLoginFile(name string) bool { return name == gitconfig.StoreFile || isCLIConfig(name) }

func isCLIConfig(name string) bool { return name == api.TerraformRC || name == api.TofuRC }

// mayServe reports whether the slot is for a URL's host.
func (s slot) mayServe(u giturl.URL) bool { return s.origin == "" || s.origin == overHTTPS(u).Origin() }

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

func (f certificateFile) nameFor(credential string) string {
	return ".git-access-" + strings.ToLower(f.setting) + "-" + names.Tag(credential) + ".pem"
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
		if s.key == file.nameFor(s.credential) {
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
		return secret.New(login.Line())
	case isCLIConfig(s.key):
		return secret.New(s.blockStart() + "  token = " + tfcode.Quote(login.Password.Reveal()) + blockEnd)
	case strings.HasPrefix(s.key, gitconfig.UsernameVariable):
		return login.Username
	}
	return login.Password
}

const blockEnd = "\n}\n"

func (s slot) blockStart() string {
	_, host, _ := strings.Cut(s.origin, "://")
	return "credentials " + tfcode.Quote(host) + " {\n"
}

// cut splits the text of the slot's key around the slot's value. If that is
// absent, the cut is where it would go.
func (s slot) cut(text string) (before, value, after string) {
	switch {
	case s.key == gitconfig.StoreFile:
		// Ours is the only line for its origin.
		start := 0
		for line := range strings.Lines(text) {
			if logins := gitconfig.ParseStore(secret.New(line)); len(logins) > 0 && logins[0].Origin.Origin() == s.origin {
				return text[:start], line, text[start+len(line):]
			}
			start += len(line)
		}
		return "", "", text
	case isCLIConfig(s.key):
		// Ours is the last block for its host.
		start := strings.LastIndex(text, s.blockStart())
		length := strings.Index(text[max(start, 0):], blockEnd)
		if start < 0 || length < 0 {
			return text, "", ""
		}
		end := start + length + len(blockEnd)
		return text[:start], text[start:end], text[end:]
	}
	return "", text, ""
}

// contents is the data of a config's Secret.
type contents map[string]secret.Value

func (c contents) get(s slot) secret.Value {
	_, value, _ := s.cut(c[s.key].Reveal())
	return secret.New(value)
}

// replace leaves the key there even if nothing is left, as the provider fails on a missing one.
func (c contents) replace(s filledSlot) {
	before, _, after := s.cut(c[s.key].Reveal())
	c[s.key] = secret.New(before + s.value.Reveal() + after)
}

// contentsOf returns the data that some slots come to, and the names of the files among it.
func contentsOf(slots []filledSlot) (c contents, files []string) {
	c = make(contents, len(slots))
	for _, s := range slots {
		sofar, seen := c[s.key]
		if !seen && !s.isVariable() {
			files = append(files, s.key)
		}
		c[s.key] = secret.New(sofar.Reveal() + s.value.Reveal())
	}
	return c, files
}
