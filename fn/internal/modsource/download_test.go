package modsource

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	getter "github.com/hashicorp/go-getter"

	forges "github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/test/rig"
	"github.com/function-git-access/function-git-access/test/rig/gogetter"
)

// A target is what go-getter's git getter would fetch.
type target struct {
	repo     giturl.Prefix
	dir, ref string
}

func readAsGoGetter(source string) (target, bool) {
	detected, err := getter.Detect(source, "", offlineDetectors)
	if err != nil || !strings.HasPrefix(detected, "git:") {
		return target{}, false
	}
	rest, dir := getter.SourceDirSubdir(strings.TrimPrefix(detected, "git::"))
	u, err := url.Parse(rest)
	if err != nil {
		return target{}, false
	}
	base, _, _ := strings.Cut(rest, "?")
	repo, err := giturl.Parse(strings.ReplaceAll(base, " ", "%20"))
	return target{repo: repo.Prefix(), dir: path.Clean("/" + dir), ref: cmp.Or(u.Query().Get("ref"), "HEAD")}, err == nil
}

// mayDownload leaves out the spellings that name no repository or ref on any
// forge, and the shorthands that go-getter is known to misread.
func mayDownload(source string, t target) bool {
	if !strings.HasPrefix(source, "git::") || !strings.Contains(source, "://") ||
		strings.TrimFunc(source, isBlank) != source {
		return false
	}
	base, _ := getter.SourceDirSubdir(source)
	base, query, _ := strings.Cut(base, "?")
	for _, impossible := range []string{
		".git/", ".git@", "/-/", "/tree/", "/_git/", "github.com", "gitlab",
		"bitbucket.org", "console.aws.amazon.com",
	} {
		if strings.Contains(strings.ToLower(base), impossible) {
			return false
		}
	}
	hasRefOrDir := strings.Contains(query, "ref=") || t.dir != "/"
	return hasRefOrDir && validRef(t.ref) && !strings.ContainsAny(query, ";?+") && !strings.Contains(query, "//") &&
		!strings.Contains(source, "#")
}

// TestRewrittenSourcesDownload fetches each rewritten git row as the provider
// does, with the row's repository replaced by one on loopback.
func TestRewrittenSourcesDownload(t *testing.T) {
	forge := rig.NewForge(t)
	repo := forge.AddRepository("org/repo.git", rig.Login{}, nil)
	refs := []string{"dev", "feature/x", "v1", "v1.0", "v1.0.0", "v1.0.0+build.1", "vpc/v1.0.0+1"}
	dirs := []string{"/", "/dir", "/my dir", "/modules/vpc", "/a/b", "/actions/deploy", "/example.com"}
	commit := func(ref string) string {
		files := map[string]string{}
		for _, dir := range dirs {
			files[path.Join(dir, "main.tf")] = ref + ":" + dir
		}
		return repo.Commit(ref, files)
	}
	mainCommit := commit("main")
	for _, ref := range refs {
		commit(ref)
	}
	rig.BecomeProvider(t, forge, "")

	fetched := map[string]bool{}
	for _, r := range rows(t) {
		s, err := Normalize(r.input, Options{})
		if err != nil || s.Kind != Git || s.String() == r.input {
			continue
		}
		want, _ := readAsGoGetter(r.want)
		if want.ref == "HEAD" || forges.IsCommitID(want.ref) {
			want.ref = "main"
		}
		if s.Repo, err = giturl.Parse(forge.URL + "/org/repo.git"); err != nil {
			t.Fatal(err)
		}
		source := strings.ReplaceAll(s.String(), "3f08cfa893765e8867a6b3393c21407ccc924168", mainCommit)
		if fetched[source+want.ref+want.dir] {
			continue
		}
		fetched[source+want.ref+want.dir] = true
		dir, err := gogetter.Download(t, source)
		if err != nil {
			t.Errorf("%q, as %q: %v", r.input, source, err)
			continue
		}
		if got, err := os.ReadFile(filepath.Join(dir, "main.tf")); err != nil || string(got) != want.ref+":"+want.dir {
			t.Errorf("%q, as %q: want %s:%s, got %q, %v", r.input, source, want.ref, want.dir, got, err)
		}
	}
	if len(fetched) < len(refs) {
		t.Errorf("only %d sources were fetched", len(fetched))
	}
}
