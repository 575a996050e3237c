package modsource

import (
	"fmt"
	"strings"
	"testing"

	getter "github.com/hashicorp/go-getter"
	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/test/rig"
)

var offlineDetectors = []getter.Detector{
	new(getter.GitHubDetector),
	new(getter.GitLabDetector),
	new(getter.GitDetector),
	new(getter.S3Detector),
	new(getter.GCSDetector),
}

func FuzzNormalize(f *testing.F) {
	for i, r := range rows(f) {
		f.Add(r.input, false)
		f.Add(r.input, i%3 == 0)
	}
	f.Fuzz(func(t *testing.T, input string, block bool) {
		if err := checkProperties(input, block); err != nil {
			t.Fatal(err)
		}
	})
}

// Random bytes seldom spell an address, so this joins the pieces of real ones.
func TestProperties(t *testing.T) {
	from := func(pieces string) *rapid.Generator[string] { return rapid.SampledFrom(strings.Split(pieces, "|")) }
	start := from("||git::|git::https://|git::https://|https://|http://|ssh://git@|git@|git://|git+ssh://u@| GIT::u@")
	host := from("github.com|gitlab.com|bitbucket.org|h.test|h.test|H.test:443|h.test:8|gitlab.h.test|dev.azure.com|" +
		"www.github.com|git-codecommit.r.amazonaws.com")
	piece := from(
		"/o|/o|/r|/r.git|:o|/|//|//d|/.|/..|/-|/tree|/main|/src|/branch|/_git|/archive|/projects|/repos|/browse|.zip|" +
			".git|@v1|%20|%2F| |*|+|" +
			"?ref=v1|?ref=HEAD|&ref=v1|?ref=refs/heads/a|?depth=1|&depth=1|?path=/d|&version=GBa|?at=a|#|#a",
	)
	rig.Check(t, func(t *rapid.T) {
		input := start.Draw(t, "start") + host.Draw(t, "host") + from("/o/r|/o/r.git|:o/r|/o").Draw(t, "repo") + strings.Join(
			rapid.SliceOfN(piece, 0, 6).Draw(t, "rest"),
			"",
		)
		if err := checkProperties(input, rapid.Bool().Draw(t, "block")); err != nil {
			t.Fatal(err)
		}
	})
}

func checkProperties(input string, block bool) error {
	options := Options{Block: block}
	if once, err := Normalize(input, options); err == nil {
		return checkAccepted(input, once, options)
	}
	return nil
}

func checkAccepted(input string, once Source, options Options) error {
	if twice, err := Normalize(once.String(), options); err != nil || twice.String() != once.String() {
		return fmt.Errorf("%q became %q and then %q, %s", input, once, twice, fmt.Sprint(err))
	}
	if once.Kind != Git {
		return nil
	}
	if detected, err := getter.Detect(once.String(), "", offlineDetectors); err != nil || detected != once.String() {
		return fmt.Errorf("%q became %q, which go-getter reads as %q, %s", input, once, detected, fmt.Sprint(err))
	}
	after, ok := readAsGoGetter(once.String())
	if !ok || after.repo != once.Repo.Prefix() {
		return fmt.Errorf("%q became %q, in which go-getter finds another repository than %s", input, once, once.Repo)
	}
	if before, ok := readAsGoGetter(input); ok && mayDownload(input, before) && before != after {
		return fmt.Errorf("%q meant %+v, but %q means %+v", input, before, once, after)
	}
	return nil
}
