package problem

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestString(t *testing.T) {
	for _, tc := range []struct {
		reason string
		list   List
		want   string
	}{
		{
			reason: "An error of a parser becomes a cause and a remedy.",
			list:   List{FromError(InvalidURL, "a.url", `"x"`, errors.New("has no scheme; add one"))},
			want:   `a.url: "x" has no scheme; add one [InvalidURL]`,
		},
		{
			reason: "Lines are sorted and distinct, with the notes last.",
			list: List{
				New(Unmatched, "a", "note", ""), New(SourceMissing, "c", "gone", ""),
				New(AwaitedValue, "b", "waits", ""), New(SourceMissing, "c", "gone", ""),
			},
			want: "b: waits [AwaitedValue]\nc: gone [SourceMissing]\na: note [Unmatched]",
		},
		{
			reason: "A long line keeps its remedy and its code.",
			list:   List{New(InvalidValue, "p", strings.Repeat("x", 1000), "fix it")},
			want:   "p: " + strings.Repeat("x", 297) + "…" + strings.Repeat("x", 292) + "; fix it [InvalidValue]",
		},
	} {
		if diff := cmp.Diff(tc.want, tc.list.String()); diff != "" {
			t.Errorf("%s\n%s", tc.reason, diff)
		}
	}
}

func TestMessageFitsInACondition(t *testing.T) {
	var list List
	for i := range 1000 {
		list.Add(New(ConflictingRepository, fmt.Sprint(i), strings.Repeat("é", 1000), ""))
	}
	if message := list.String(); len(message) > 32<<10 || !strings.HasSuffix(message, "and 950 more") {
		t.Errorf("the message has %d bytes, and ends in %q", len(message), message[len(message)-20:])
	}
}

func TestThen(t *testing.T) {
	first := List{New(InvalidInput, "a[1]", "", ""), New(AwaitedValue, "b", "", "")}
	for path, kept := range map[string]bool{
		"a[1]": false, "a[1].url": false, "a[1] (for xr.spec.list[0])": false,
		"a[10]": true, "a": true, "b.url": true,
	} {
		if got := len(first.Then(List{New(InvalidURL, path, "", "")})) > len(first); got != kept {
			t.Errorf("a later problem at %s: want it kept %t, got %t", path, kept, got)
		}
	}
}

func TestEachCodeHasASeverityAndARow(t *testing.T) {
	codesIn := func(file, pattern string) map[Code]bool {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		codes := map[Code]bool{}
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			codes[Code(match[1])] = true
		}
		return codes
	}
	declared := codesIn("code.go", `Code = "(\w+)"`)
	for code := range declared {
		if _, ok := severities[code]; !ok {
			t.Errorf("%s has no severity", code)
		}
	}
	if diff := cmp.Diff(declared, codesIn("../../../docs/troubleshooting.md", "(?m)^\\| `\\[(\\w+)\\]` \\|")); diff != "" {
		t.Errorf("-declared +documented:\n%s", diff)
	}
}
