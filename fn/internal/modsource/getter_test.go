package modsource

import (
	"maps"
	"slices"
	"strings"
	"testing"

	getter "github.com/hashicorp/go-getter"
	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/test/rig"
)

func TestNamesAreGoGetters(t *testing.T) {
	if want := slices.Sorted(maps.Keys(getter.Getters)); !slices.Equal(want, getterNames) {
		t.Errorf("the getters are %v", want)
	}
	if want := slices.Sorted(maps.Keys(getter.Decompressors)); !slices.Equal(want, archiveTypes) {
		t.Errorf("the archives are %v", want)
	}
}

func textOf(pieces ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 10),
		func(drawn []string) string { return strings.Join(drawn, "") })
}

func TestSubdirIsGoGetters(t *testing.T) {
	rig.Check(t, func(t *rapid.T) {
		text := textOf("https", ":", "/", "//", "://", "?", "a", "=", "#", "*").Draw(t, "text")
		wantAddress, wantSubdir := getter.SourceDirSubdir(text)
		if address, subdir := cutSubdir(text); address != wantAddress || subdir != wantSubdir {
			t.Fatalf("got %q and %q, want %q and %q", address, subdir, wantAddress, wantSubdir)
		}
	})
}

func TestBucketsAreGoGetters(t *testing.T) {
	rig.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"s3", "b", "eu-1"}), 1, 4).Draw(t, "labels"), ".") +
			rapid.SampledFrom([]string{".amazonaws.com", ".googleapis.com", ".example.com"}).Draw(t, "domain") +
			textOf("/storage", "/v1", "/b", "/m.zip", "//dir", "/%zz").Draw(t, "path") +
			rapid.SampledFrom([]string{"", "/?archive=zip"}).Draw(t, "query")
		// The address alone is detected, whatever its subdirectory is.
		address, _ := getter.SourceDirSubdir(text)
		_, err := getter.Detect(address, "", []getter.Detector{new(getter.S3Detector), new(getter.GCSDetector)})
		if isDetectedAsBucket(text) != (err == nil) {
			t.Fatalf("for %q go-getter says %v", text, err)
		}
	})
}
