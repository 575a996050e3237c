package deliver

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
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
	// notAToken is a placeholder, an encoded key, or what a shell or a web page has added to.
	notAToken = secret.PlaceholderPattern + `|^LS0tLS1CRUdJT|^-n |\\n$|^\\"|[\x{200b}-\x{200d}\x{2060}\x{feff}]`
	// keyOrJSON is no token either, but for a service account's key at a registry.
	keyOrJSON = `PRIVATE KEY|^"?\{\s*\\*"`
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
	keys := keysOf(c, part, principal)
	fallback, repair, test := `""`, repairOf(part), isInvalid(part)
	switch {
	case part == credential.Username:
		fallback = defaultUsername(u, firstOf(keysOf(c, credential.Password, true), credential.Password, `""`))
	case part == credential.Password && (u.Scheme == giturl.OCI || c.Username == forge.JSONKeyUser):
		const isKey = "(regexMatch `(?s)^\\s*\\{.*\"service_account\"` $v)"
		repair += " }}{{ if " + isKey + ` }}{{ $v = replace "\n" "" $v }}{{ end`
		test += " (and (regexMatch `" + keyOrJSON + "` $v) (not " + isKey + "))"
	case formats[part] == oneLine:
		test += " (regexMatch `" + keyOrJSON + "` $v)"
	}
	if _, isNamed := c.KeysOf(part); formats[part] == oneLine && !isNamed {
		test += " (regexMatch `" + credential.NoTokenPattern + "` $v)"
	}
	message := "the store has no valid " + part.String() + " under " + strings.Join(keys, " or ") +
		"; correct it, or set the credential's keys"
	return "{{ $v := " + firstOf(keys, part, fallback) + repair + " }}" +
		"{{ if " + test + " }}{{ fail " + strconv.Quote(message) + " }}{{ end }}{{ $v }}"
}

func keysOf(c *credential.Credential, part credential.Part, principal bool) []string {
	if principal && c.Source.External.Entry.Plain {
		return []string{api.PlainKey}
	}
	keys, _ := c.KeysOf(part)
	return keys
}

// firstOf is a template's expression for the first of some keys that has a value.
func firstOf(keys []string, part credential.Part, fallback string) string {
	var choices strings.Builder
	for _, key := range keys {
		choices.WriteString(valueUnder(key, part) + " ")
	}
	return "or " + choices.String() + fallback
}

// defaultUsername is forge.Username as a template's expression. A name that cannot be known is empty, and so fails.
func defaultUsername(u giturl.URL, token string) string {
	rules := forge.UsernameRules(u.Host)
	// The rules are the keys of a dictionary, and the token is cut to the one that it starts with.
	var prefixes, pairs []string
	for _, rule := range rules {
		prefixes = append(prefixes, regexp.QuoteMeta(rule.Prefix))
		pairs = append(pairs, strconv.Quote(rule.Prefix), strconv.Quote(rule.Name))
	}
	start := "(regexFind `^(" + strings.Join(prefixes, "|") + ")` (trim (" + token + ")))"
	return "(get (dict " + strings.Join(pairs, " ") + ") " + start + ")"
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
