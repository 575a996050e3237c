package secret

import (
	"regexp"
	"strings"
)

var unresolved = regexp.MustCompile(`^(?:<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|vault:\S+#\S+|null)$`)

// IsPlaceholder reports whether v is what a template or a secret injector
// leaves behind when it does not resolve a value.
func (v Value) IsPlaceholder() bool {
	s := strings.TrimSpace(v.Reveal())
	if strings.Contains(s, "<path:") || strings.Contains(s, "<no value>") || s != "" && strings.ContainsAny(s[:1], "<$vn") && unresolved.MatchString(s) {
		return true
	}
	for _, pair := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}, {"%!", ")"}} {
		if strings.HasPrefix(s, pair[0]) && strings.HasSuffix(s, pair[1]) {
			return true
		}
	}
	return false
}
