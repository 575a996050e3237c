package argocd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// externalTemplate returns the template with which External Secrets makes
// Argo CD's Secret at the far end. This function never sees the values, so the
// template checks them, and fails before it writes a bad one.
func externalTemplate(r *repository, labels []wire.Field) wire.Value {
	var data []wire.Field
	for _, s := range r.settings() {
		data = append(data, wire.S(s.key, literal(s.value)))
	}
	for i, part := range externalParts(r) {
		data = append(data, wire.S(r.keyOf(part), lookUp(r, part, i == 0)))
	}
	return wire.Map(wire.S("engineVersion", "v2"), wire.M("metadata", wire.M("labels", labels...)), wire.M("data", data...))
}

// literal keeps text from being read as a template.
func literal(text string) string {
	if strings.Contains(text, "{{") {
		return "{{ " + strconv.Quote(text) + " }}"
	}
	return text
}

// externalParts returns the method that the credential's keys name, or else
// the usual one for the URL.
func externalParts(r *repository) []credential.Part {
	if r.address.url.Scheme == giturl.SSH {
		return sshMethod
	}
	unnamed := func(part credential.Part) bool {
		_, named := r.credential.KeysOf(part)
		return !named
	}
	parts := passwordMethod
	suitable, _ := r.methods()
	if i := slices.IndexFunc(suitable, func(m method) bool { return !unnamed(m[0]) }); i >= 0 && unnamed(credential.Password) {
		parts = slices.DeleteFunc(slices.Clone(suitable[i]), func(part credential.Part) bool { return unnamed(part) && slices.Contains(optionalParts, part) })
	}
	if parts[0] != credential.TLSClientCert && !unnamed(credential.TLSClientCert) {
		parts = slices.Concat(parts, clientTLSMethod)
	}
	return parts
}

var optionalParts = []credential.Part{credential.GitHubAppInstallationID, credential.GitHubAppBaseURL, credential.AzureEndpoint}

const (
	wholeNumber = `^[0-9]{1,18}$`
	oneLine     = `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$`
	// plainKey is PEM with no headers, or OpenSSH's format with the cipher "none".
	plainKey = `^-----BEGIN (OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU|(RSA |EC )?PRIVATE KEY-----\n)[A-Za-z0-9+/=\n]+-----END [A-Z ]+-----$`
	// notAToken is a placeholder, a key or JSON.
	notAToken = secret.PlaceholderPattern + `|PRIVATE KEY|^LS0tLS1CRUdJT|^\{\s*"`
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

func lookUp(r *repository, part credential.Part, principal bool) string {
	if part == credential.Username && r.credential.Username != "" {
		return literal(r.credential.Username)
	}
	keys, _ := r.credential.KeysOf(part)
	if principal && r.credential.Travels().Plain {
		keys = []string{credential.PlainKey}
	}
	var b strings.Builder
	b.WriteString("{{ $v := or")
	for _, key := range keys {
		b.WriteString(" (index . " + strconv.Quote(key) + ")")
	}
	fallback := ""
	if part == credential.Username {
		fallback = credential.DefaultUsername(r.address.url, secret.Value{})
	}
	b.WriteString(" " + strconv.Quote(fallback) + ` | replace "\r" ""`)
	switch part {
	case credential.Password:
		b.WriteString(` | trimAll "\n" }}`)
	case credential.SSHPrivateKey, credential.GitHubAppPrivateKey:
		b.WriteString(` | replace "\\n" "\n" | trim }}`)
	default:
		b.WriteString(" | trim }}")
	}
	forbidden := secret.PlaceholderPattern
	if formats[part] == oneLine {
		forbidden = notAToken
	}
	bad := "or (not (regexMatch `" + cmp.Or(formats[part], ".") + "` $v)) (regexMatch `" + forbidden + "` $v)"
	message := "the store has no valid " + part.String() + " under " + strings.Join(keys, " or ") + "; correct it, or set the credential's keys"
	return b.String() + "{{ if " + bad + " }}{{ fail " + strconv.Quote(message) + " }}{{ end }}{{ $v }}"
}
