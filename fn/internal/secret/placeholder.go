package secret

import (
	"regexp"
	"strings"
)

// PlaceholderPattern matches what a template, a secret injector or SOPS leaves behind
// when it does not resolve a value.
const PlaceholderPattern = `<path:|<no value>|` +
	`^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|` +
	`^(ENC\[|op://|ref\+[a-z0-9]+://)`

var placeholder = regexp.MustCompile(PlaceholderPattern)

// IsPlaceholder reports whether v matches PlaceholderPattern.
func (v Value) IsPlaceholder() bool {
	s := strings.TrimSpace(v.Reveal())
	// Most values cannot match, and the pattern is slow on long ones.
	return (s == "null" || strings.ContainsAny(s, "<${%#[:")) && placeholder.MatchString(s)
}
