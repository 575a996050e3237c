package credential

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// Package function tests the shapes through the whole function.
func FuzzMaterial(f *testing.F) {
	f.Add("token", "t\r\n", "User-Name", "u")
	f.Add("json", `{"url": "https://h.test", "password": "p", "app_id": 1, "x": null}`, ".git-credentials",
		"https://u:p@h.test")
	f.Fuzz(func(t *testing.T, key1, value1, key2, value2 string) {
		m, err := newMaterial(nil, data{key1: secret.New(value1), key2: secret.New(value2)}, nil)
		if err != nil {
			return
		}
		if m.Kind() == "" {
			t.Error("accepted a credential with no way to log in")
		}
		for _, part := range []Part{Username, Password, BearerToken, GitHubAppID} {
			if v := m.Get(part); strings.ContainsAny(v.Reveal(), "\r\n\x00") || v.IsPlaceholder() ||
				v.IsSet() && strings.TrimSpace(v.Reveal()) == "" {
				t.Errorf("passed on %q as %s", v.Reveal(), part)
			}
		}
	})
}
