package giturl

import (
	"net/url"
	"path"
	"strings"
	"testing"
)

func TestCovers(t *testing.T) {
	for _, tc := range []struct {
		scope, url string
		want       bool
	}{
		{"https://h.test/a", "https://H.TEST:443/a/r.git", true},
		{"https://h.test/a/r.git", "https://u@h.test/a/r/", true},
		{"https://h.test/My%20Project/", "https://h.test/My Project/r", true},
		{"git@h.test:a", "ssh://deploy@h.test:22/a/r", true},
		{"https://[::1]:8443", "https://[::1]:8443/r", true},
		{"https://h.test/a", "https://h.test/a-evil", false},
		{"https://h.test/a", "https://h.test/a.git-evil/r", false},
		{"https://h.test/a", "https://h.test/A", false},
		{"https://h.test/a/r", "https://h.test/a", false},
		{"https://h.test", "http://h.test/a", false},
		{"https://h.test", "oci://h.test/a", false},
		{"https://h.test", "https://h.test@evil.test/a", false},
		{"ssh://h.test", "ssh://git@h.test:2222/a", false},
	} {
		scope, err := ParseScope(tc.scope)
		u, err2 := Parse(tc.url)
		if err != nil || err2 != nil || scope.Covers(u) != tc.want {
			t.Errorf("%s covers %s: want %t; %v, %v", tc.scope, tc.url, tc.want, err, err2)
		}
	}
}

func TestQuoteHidesSecrets(t *testing.T) {
	for _, s := range []string{
		"https://u:SECRET@h/r", "https://u:a/b?SECRET#@h/r", "SECRET@h:r",
		"git::https://SECRET@h", "h/r?ref=v1&token=SECRET", "h/r?SECRET", "a {\nSECRET",
	} {
		if quoted := Quote(s); strings.Contains(quoted, "SECRET") {
			t.Errorf("%s is shown as %s", s, quoted)
		}
	}
}

// A URL must lead, for Go's own parser too, where its scope says.
func FuzzParse(f *testing.F) {
	for _, s := range []string{
		"https://u@H.test:8443/a%20b/r.git/", "git@h.test:a/r", "oci://[::1]/a",
		"https://h.test/a/%2e%2e/b", "https://a\\@b/c",
	} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		u, err := Parse(s)
		if err != nil {
			return
		}
		theirs, err := url.Parse(u.String())
		if err != nil || theirs.Host != u.Host || theirs.Path != "" && path.Clean(theirs.Path) != theirs.Path ||
			!strings.HasPrefix(theirs.Path, u.segments) {
			t.Fatalf("%q is %+v, but Go reads %+v, %v", s, u, theirs, err)
		}
		for p := range u.Prefixes() {
			if !(URL{Scheme: p.scheme, Host: p.host, segments: p.segments}).Covers(u) {
				t.Fatalf("%+v does not cover %q", p, s)
			}
		}
	})
}

func TestCutSCP(t *testing.T) {
	for address, want := range map[string]SCP{
		"git@h.test:o/r":       {"git@h.test", "o/r"},
		"git@h.test:":          {"git@h.test", ""},
		"git@[::1]:o/r":        {"git@[::1]", "o/r"},
		"u:p@h.test:o":         {"u:p@h.test", "o"},
		"git@h.test/o:r":       {},
		"h.test:o/r":           {},
		"ssh://git@h.test:2/r": {},
	} {
		if got, ok := CutSCP(address); got != want || ok != (want != SCP{}) {
			t.Errorf("%s: got %v, %t; want %v", address, got, ok, want)
		}
	}
}
