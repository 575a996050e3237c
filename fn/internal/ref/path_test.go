package ref

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/test/rig"
)

func crossplanesPath(text string) Path {
	segments, _ := fieldpath.Parse(text)
	var path Path
	for _, s := range segments {
		if s.Type == fieldpath.SegmentIndex {
			s.Field = strconv.FormatUint(uint64(s.Index), 10)
		}
		path = append(path, s.Field)
	}
	return path
}

func TestPathsAreCrossplanes(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", ".b", "[0]", "[007]", "['c.d']", "é", ".", "[", "]", `"`, "1", "*"})
	rig.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "")
		if got, want := ParsePath(text), crossplanesPath(text); !slices.Equal(got, want) {
			t.Fatalf("%q is %q, and for Crossplane %q", text, got, want)
		}
	})
}

func FuzzParsePath(f *testing.F) {
	f.Add("xr.spec['a.b'][0].c")
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := ParsePath(text), crossplanesPath(text); !slices.Equal(got, want) {
			t.Fatalf("%q is %q, and for Crossplane %q", text, got, want)
		}
	})
}
