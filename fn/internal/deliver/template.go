package deliver

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// A LoginKey is a key of a Secret that gets one part of a credential.
type LoginKey struct {
	Key  string
	Part credential.Part
}

// AtFarEnd returns an ExternalSecret that makes a Secret, and adds a login for a
// URL to it. The first login key is the one that a plain value fills. This
// function never sees the values, so the template checks them, and fails before
// it writes a bad one.
func AtFarEnd(s api.Secret, c *credential.Credential, u giturl.URL, login []LoginKey) api.ExternalSecret {
	template := &api.SecretTemplate{Labels: s.Labels}
	for _, d := range s.Data {
		template.Data = append(template.Data, api.Pair{Name: d.Key, Value: literal(d.Value.Reveal())})
	}
	for i, l := range login {
		template.Data = append(template.Data, api.Pair{Name: l.Key, Value: partTemplate(c, u, l.Part, i == 0)})
	}
	return api.ExternalSecret{
		Header: api.Header{ID: api.ExternalSecretID(s.ID.Namespace, s.ID.Name), Meta: api.Meta{Annotations: s.Annotations}},
		Entry:  c.Source.External.Entry, Template: template,
	}
}

// literal keeps text from being read as a template.
func literal(text string) string {
	if strings.Contains(text, "{{") {
		return "{{ " + strconv.Quote(text) + " }}"
	}
	return text
}

const (
	wholeNumber = `^[0-9]{1,18}$`
	oneLine     = `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$`
	// plainKey is PEM with no headers, or OpenSSH's format with the cipher "none".
	plainKey = `^-----BEGIN (OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU|(RSA |EC )?PRIVATE KEY-----\n)` +
		`[A-Za-z0-9+/=\n]+-----END [A-Z ]+-----$`
	// notAToken is a placeholder, a key or JSON.
	notAToken = secret.PlaceholderPattern + `|PRIVATE KEY|^LS0tLS1CRUdJT|^\{\s*"`
	// brokenBase64 is true of an OpenSSH key that has lost a line, as those have 70 characters.
	brokenBase64 = "(mod (len (regexReplaceAll `-----[A-Z ]+-----|\\n` $v \"\")) 4)"
)

// formats has what each part must look like. Any other must only not be empty.
var formats = map[credential.Part]string{
	credential.Username:                `^[^:\x00-\x1f]+$`,
	credential.Password:                oneLine,
	credential.BearerToken:             oneLine,
	credential.GitHubAppID:             wholeNumber,
	credential.GitHubAppInstallationID: wholeNumber,
	credential.AzureWorkloadIdentity:   `^(true|false)$`,
	credential.SSHPrivateKey:           plainKey,
	credential.GitHubAppPrivateKey:     plainKey,
}

func partTemplate(c *credential.Credential, u giturl.URL, part credential.Part, principal bool) string {
	if part == credential.Username && c.Username != "" {
		return literal(c.Username)
	}
	keys, _ := c.KeysOf(part)
	if principal && c.Source.External.Entry.Plain {
		keys = []string{api.PlainKey}
	}
	fallback := ""
	if part == credential.Username {
		fallback = credential.DefaultUsername(u, secret.Value{})
	}
	var choices strings.Builder
	for _, key := range keys {
		choices.WriteString(valueUnder(key, part) + " ")
	}
	message := "the store has no valid " + part.String() + " under " + strings.Join(keys, " or ") +
		"; correct it, or set the credential's keys"
	return "{{ $v := or " + choices.String() + strconv.Quote(fallback) + repairOf(part) + " }}" +
		"{{ if " + isInvalid(part) + " }}{{ fail " + strconv.Quote(message) + " }}{{ end }}{{ $v }}"
}

// valueUnder drops a byte order mark, and the quotes round a token, as package credential does.
func valueUnder(key string, part credential.Part) string {
	value := `(trimPrefix "\ufeff" (index . ` + strconv.Quote(key) + "))"
	if credential.IsToken(part, key) {
		return "(regexReplaceAll `^\"(.*)\"$|^'(.*)'$` (trim " + value + `) "$1$2")`
	}
	return value
}

func repairOf(part credential.Part) string {
	const unixLines = ` | replace "\r" ""`
	switch {
	case part == credential.Password:
		return unixLines + ` | trimAll "\n"`
	case formats[part] == plainKey:
		return unixLines + ` | replace "\\n" "\n" | trim`
	}
	return unixLines + " | trim"
}

func isInvalid(part credential.Part) string {
	forbidden := secret.PlaceholderPattern
	if formats[part] == oneLine {
		forbidden = notAToken
	}
	test := "or (not (regexMatch `" + cmp.Or(formats[part], ".") + "` $v)) (regexMatch `" + forbidden + "` $v)"
	if formats[part] == plainKey {
		test += " " + brokenBase64
	}
	return test
}
