package modsource

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
)

// branchPrefixes usually start a longer branch name.
var branchPrefixes = []string{
	"feature", "features", "feat", "fix", "fixes", "bugfix", "bug", "hotfix", "release", "releases", "chore",
	"refactor", "dependabot", "renovate", "topic", "user", "users", "wip", "support", "task", "issue",
}

var errRegistryPage = errors.New("is a registry's web page; " +
	"use source: Inline with a module block that has the module's registry address")

// readPage reads an address copied from a browser, and reports whether it is one.
func (d *draft) readPage(downloads bool) (found bool, err error) {
	if d.Repo.Host == "registry.terraform.io" || d.Repo.Host == "search.opentofu.org" {
		return true, errRegistryPage
	}
	// Passing d.queryValue would put every draft on the heap.
	query := d.query
	page := forge.ReadPage(forge.Address{
		Host: d.Repo.Host, Segments: d.segments, Parameter: func(name string) string { return valueOf(query, name) },
		Shorthand: d.typed.shorthand, Downloads: downloads,
	})
	if page.Shows == forge.NoPage || page.Err != nil {
		return page.Err != nil, page.Err
	}
	for _, name := range page.Used {
		d.query = without(d.query, name)
	}
	d.Repo.Host, d.segments = cmp.Or(page.Host, d.Repo.Host), slices.Clone(page.Repository)
	d.pageShowsDirectory = page.NeverAFile
	return true, d.takePage(page)
}

func (d *draft) takePage(page forge.Page) error {
	n := len(d.segments)
	switch {
	case page.Shows == forge.CloneAddress:
		return nil
	case page.Shows == forge.Directory:
		return d.accept(page.Ref, page.Path)
	case page.Shows == forge.Tree:
		return d.acceptTree(page.Path)
	case page.Shows == forge.Ref && len(page.Path) > 0:
		return d.accept(strings.Join(page.Path, "/"), nil)
	case page.Shows == forge.File:
		return d.refuseFile(page.Path)
	case page.Shows == forge.PageOrDirectory:
		return d.refuse("could be the repository's page or its directory "+page.Path[0], n,
			"//"+page.Path[0]+", or leave that out")
	}
	return d.refuse("is a pull request or another page that shows no directory", n, "//DIRECTORY?ref=REF")
}

// accept records the ref and directory of a page.
func (d *draft) accept(ref string, dir []string) error {
	n := len(d.segments)
	if d.page = true; !strings.HasSuffix(d.segments[n-1], ".git") && forge.TakesSuffix(d.repository(n)) {
		d.segments[n-1] += ".git"
	}
	d.note("read the repository, ref and directory from a browser address")
	// go-getter takes a subdirectory as it stands, as a glob.
	subdir, err := url.PathUnescape(strings.Join(dir, "/"))
	unspellable := func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar || r == '*' || r == '[' }
	if err != nil || strings.ContainsFunc(subdir, unspellable) {
		return d.refuse("has a directory that a source cannot spell", n, "?ref=REF and set the Workspace's entrypoint")
	}
	if d.subdir = subdir; ref == "" {
		return nil
	}
	return d.setRef(ref)
}

// acceptTree reads REF/DIRECTORY, where only the forge knows where the ref
// ends. A wrong one-segment ref fails loudly, as git cannot have both a
// branch a and a branch a/b.
func (d *draft) acceptTree(rest []string) error {
	if len(rest) > 2 && rest[0] == "refs" && (rest[1] == "heads" || rest[1] == "tags") {
		rest = rest[2:]
	}
	switch {
	case len(rest) == 0:
		return d.accept("", nil)
	case len(rest) > 1 && slices.Contains(branchPrefixes, strings.ToLower(rest[0])):
		dir := ""
		if len(rest) > 2 {
			dir = "//" + strings.Join(rest[2:], "/")
		}
		return d.refuse("does not show where the ref ends and the directory starts", len(d.segments),
			dir+"?ref="+rest[0]+"/"+rest[1]+", if that is the ref")
	}
	return d.accept(rest[0], rest[1:])
}

// refuseFile reads REF/DIRECTORY/FILE for the remedy.
func (d *draft) refuseFile(rest []string) error {
	explicit := "//DIRECTORY?ref=REF"
	if len(rest) > 1 {
		explicit = strings.TrimSuffix("//"+path.Dir(strings.Join(rest[1:], "/")), "//.") + "?ref=" + rest[0]
	}
	return d.refuse("names a file, not a module directory", len(d.segments), explicit)
}
