package rig

import (
	"encoding/base64"
	"net/url"
	"strings"
)

// Marker starts every secret in the tests, so that one search finds any leak.
const Marker = "m4rk3rS3cr3t"

// Leaks reports whether text reveals a secret that starts with Marker.
func Leaks(text string) bool { return Reveals(text, Marker) }

// Reveals reports whether text has a secret: raw, URL-encoded, or in base64 at
// any offset.
func Reveals(text, secret string) bool {
	if unescaped, err := url.PathUnescape(text); err == nil && strings.Contains(unescaped, secret) {
		return true
	}
	const group = 3 // base64 encodes three bytes at a time
	for offset := range group {
		whole := secret[offset:]
		if strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(whole[:len(whole)/group*group]))) {
			return true
		}
	}
	return strings.Contains(text, secret)
}
