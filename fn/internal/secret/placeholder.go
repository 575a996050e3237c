package secret

import "strings"

// IsPlaceholder reports whether v is what a template or a secret injector
// leaves behind when it does not resolve a value.
func (v Value) IsPlaceholder() bool {
	s := strings.TrimSpace(v.Reveal())
	if strings.Contains(s, "<path:") || strings.Contains(s, "<no value>") || s == "<nil>" {
		return true
	}
	for _, pair := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}, {"%!", ")"}} {
		if strings.HasPrefix(s, pair[0]) && strings.HasSuffix(s, pair[1]) {
			return true
		}
	}
	return false
}
