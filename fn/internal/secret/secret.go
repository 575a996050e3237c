// Package secret holds text that must not be printed.
package secret

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

const redacted = "[redacted]"

// A Value is secret text. It prints and marshals as "[redacted]".
type Value struct {
	// fmt ignores the methods of unexported fields, but shows only the
	// address of a pointer to a string.
	text *string
}

// New wraps s.
func New(s string) Value {
	if s == "" {
		return Value{}
	}
	return Value{text: &s}
}

// Reveal returns the text.
func (v Value) Reveal() string {
	if v.text == nil {
		return ""
	}
	return *v.text
}

// IsSet reports whether the text is not empty.
func (v Value) IsSet() bool { return v.text != nil }

// IsOneLine reports whether the text has no ASCII control character.
func (v Value) IsOneLine() bool {
	return !strings.ContainsFunc(v.Reveal(), func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsControl(r) })
}

// Format implements fmt.Formatter for every verb.
func (Value) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText covers JSON, YAML and structured logs.
func (Value) MarshalText() ([]byte, error) { return []byte(redacted), nil }
