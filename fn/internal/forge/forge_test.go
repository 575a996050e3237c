package forge

import (
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

func TestUsername(t *testing.T) {
	for name, tc := range map[string]struct{ host, token, want string }{
		"UnknownHost":        {"git.test", "t", "x-access-token"},
		"GitLab":             {"gitlab.example.com", "t", "oauth2"},
		"JobTokenOnAnyHost":  {"git.test", "glcbt-t", "gitlab-ci-token"},
		"Bitbucket":          {"bitbucket.org", "t", "x-token-auth"},
		"AtlassianAPIToken":  {"bitbucket.org", "ATATTt", "x-bitbucket-api-token-auth"},
		"FirstLabelDecides":  {"github.gitlab.test", "t", "x-access-token"},
		"AtlassianElsewhere": {"git.test", "ATATTt", "x-access-token"},
	} {
		if got := Username(tc.host, tc.token); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestHTTPSOf(t *testing.T) {
	for ssh, want := range map[string]string{
		"git@git.test:o/r.git":           "https://git.test/o/r.git",
		"git@ssh.dev.azure.com:v3/o/p/r": "https://dev.azure.com/o/p/_git/r",
		"git@ssh.dev.azure.com:v3/o":     "",
		"ssh://git@git.test:2222/o/r":    "",
		"https://git.test/o/r":           "",
	} {
		u, err := giturl.Parse(ssh)
		if got, ok := HTTPSOf(u); err != nil || ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s: got %v, %t, %v; want %q", ssh, got, ok, err, want)
		}
	}
}

// Package modsource tests many more pages, as whole sources.
func TestReadPage(t *testing.T) {
	path := func(p string) []string { return strings.Split(p, "/") }
	for address, want := range map[string]Page{
		"git.test/o/r":                {},
		"github.com/o/r/tree/v1/a":    {Shows: Tree, Repository: path("o/r"), Path: path("v1/a"), NeverAFile: true},
		"git.test/g/s/r/-/tags/v1":    {Shows: Ref, Repository: path("g/s/r"), Path: path("v1")},
		"gitlab.test/g/r/pull/1":      {},
		"git.test/o/r/raw/tag/v1/a":   {Shows: File, Repository: path("o/r"), Path: path("v1/a")},
		"bitbucket.org/o/r/branch/b":  {Shows: Ref, Repository: path("o/r"), Path: path("b")},
		"git.test/o/p/_git/r/pushes":  {Shows: Other, Repository: path("o/p/_git/r")},
		"git.test/users/U/repos/r/xy": {Shows: Other, Repository: path("scm/~u/r")},
		"eu-west-1.console.aws.amazon.com/codesuite/codecommit/repositories/r/browse/v1/--/a": {
			Shows: Directory, Host: "git-codecommit.eu-west-1.amazonaws.com", Repository: path("v1/repos/r"),
			Ref: "v1", Path: path("a"), Used: []string{"region"},
		},
	} {
		segments := path(address)
		got := ReadPage(Address{Host: segments[0], Segments: segments[1:], Parameter: url.Values{}.Get})
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", address, diff)
		}
	}
}
