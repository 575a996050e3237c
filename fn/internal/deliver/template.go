package deliver

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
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
func AtFarEnd(s api.Secret, c credential.Remote, u giturl.URL, login []LoginKey) api.ExternalSecret {
	template := &api.SecretTemplate{Labels: s.Labels}
	for _, d := range s.Data {
		template.Data = append(template.Data, api.Pair{Name: d.Key, Value: api.TemplateLiteral(d.Value.Reveal())})
	}
	for i, l := range login {
		template.Data = append(template.Data, api.Pair{Name: l.Key, Value: partTemplate(c, u, l.Part, i == 0) + "{{ $v }}"})
	}
	return api.ExternalSecret{
		Header:  api.Header{ID: api.ExternalSecretID(s.ID.Namespace, s.ID.Name), Meta: api.Meta{Annotations: s.Annotations}},
		Entries: []api.StoreEntry{c.Entry}, Template: template,
	}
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

// LoginPart returns a template for a token or its username. The filter, if there is
// one, is the end of a pipeline that escapes the value.
func LoginPart(c credential.Remote, u giturl.URL, part credential.Part, filter string) string {
	return partTemplate(c, u, part, part == credential.Password) + "{{ $v" + filter + " }}"
}

// partTemplate returns the statements that check a part, and leave it in $v.
func partTemplate(c credential.Remote, u giturl.URL, part credential.Part, principal bool) string {
	if part == credential.Username && c.Username != "" {
		return "{{ $v := " + strconv.Quote(c.Username) + " }}"
	}
	keys := keysOf(c, part, principal)
	fallback, repair, test := `""`, repairOf(part), isInvalid(part)
	lookUp, value := firstOf(c, keys, part)
	switch {
	case part == credential.Username:
		lookUpToken, token := firstOf(c, keysOf(c, credential.Password, true), credential.Password)
		lookUp, fallback = lookUp+lookUpToken, defaultUsername(u, token+`""`)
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
	source := "store"
	if c.Entry.IsGenerated() {
		source = "generator"
	}
	message := "the " + source + " has no valid " + part.String() + " under " + strings.Join(keys, " or ") +
		"; correct it, or set the credential's keys"
	return lookUp + "{{ $v := " + value + fallback + repair + " }}" +
		"{{ if " + test + " }}{{ fail " + strconv.Quote(message) + " }}{{ end }}"
}

func keysOf(c credential.Remote, part credential.Part, principal bool) []string {
	keys, isNamed := c.KeysOf(part)
	if principal && c.Entry.Plain && (!isNamed || len(credential.PathsOf(keys[0])) == 0) {
		return []string{api.PlainKey}
	}
	return keys
}

// firstOf starts a template's expression for the first of some keys that has a value. It
// lacks only a default. The statements have to come before it.
func firstOf(c credential.Remote, keys []string, part credential.Part) (statements, expression string) {
	expression = "or "
	for _, key := range keys {
		expression += trimmed("(index . "+strconv.Quote(c.Entry.Prefix+key)+")", key, part) + " "
		paths := credential.PathsOf(key)
		if len(paths) > 0 && c.Entry.Plain {
			paths = append(paths, credential.KeyPath{Key: api.PlainKey, Inside: ref.ParsePath(key)})
		}
		for i, path := range paths {
			variable := "$" + part.String() + strconv.Itoa(i)
			path.Key = c.Entry.Prefix + path.Key
			statements += follow(path, variable)
			expression += trimmed(variable, key, part) + " "
		}
	}
	return statements, expression
}

// follow returns the statements that give a variable the text at a path, or else "". As
// an error of the template could quote the data, each step first checks what it has.
func follow(path credential.KeyPath, variable string) string {
	var code strings.Builder
	fmt.Fprintf(&code, `{{ $n := fromJson (trimPrefix "\ufeff" (index . %q)) }}`, path.Key)
	for _, segment := range path.Inside {
		code.WriteString(`{{ if kindIs "string" $n }}{{ $n = fromJson $n }}{{ end }}`)
		fmt.Fprintf(&code, `{{ if kindIs "map" $n }}{{ $n = get $n %q }}`, segment)
		if index, err := strconv.ParseUint(segment, 10, 31); err == nil {
			fmt.Fprintf(&code, `{{ else if and (kindIs "slice" $n) (gt (len $n) %[1]d) }}{{ $n = index $n %[1]d }}`, index)
		}
		code.WriteString(`{{ else }}{{ $n = "" }}{{ end }}`)
	}
	return code.String() + `{{ if kindIs "invalid" $n }}{{ $n = "" }}{{ else if not (kindIs "string" $n) }}` +
		`{{ $n = toJson $n }}{{ end }}{{ ` + variable + ` := $n }}`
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

// trimmed drops a byte order mark, and the quotes round a token, as package credential does.
func trimmed(value, key string, part credential.Part) string {
	value = `(trimPrefix "\ufeff" ` + value + ")"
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
