package modsource

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
)

// pageIndex is where a page's name follows owner/repository.
const pageIndex = 2

// branchPrefixes usually start a longer branch name.
var branchPrefixes = []string{
	"feature", "features", "feat", "fix", "fixes", "bugfix", "bug", "hotfix", "release", "releases", "chore",
	"refactor", "dependabot", "renovate", "topic", "user", "users", "wip", "support", "task", "issue",
}

// readPage reads an address copied from a browser. Where the source works as
// typed, only paths that no repository can have count as pages.
func (d *draft) readPage(works bool) (found bool, err error) {
	if isCodeCommit(d.Repo) {
		// Its pages are on another host.
		return false, nil
	}
	readers := []func() (bool, error){d.registryPage, d.azurePage, d.codeCommitPage, func() (bool, error) { return d.gitLabPage(works) }}
	if !works {
		readers = append(readers, d.bitbucketPage, d.dataCenterPage, d.giteaPage, d.gitHubPage)
	}
	for _, read := range readers {
		if found, err = read(); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (d *draft) registryPage() (bool, error) {
	if d.Repo.Host == "registry.terraform.io" || d.Repo.Host == "search.opentofu.org" {
		return true, errors.New("is a registry's web page; use source: Inline with a module block that has the module's registry address")
	}
	return false, nil
}

// at reports whether the segments from index i on start with these names.
func (d *draft) at(i int, names ...string) bool {
	return i >= 0 && i+len(names) <= len(d.segments) && slices.Equal(d.segments[i:i+len(names)], names)
}

// accept records a page of the repository in the first n segments.
func (d *draft) accept(n int, ref string, dir []string) (bool, error) {
	d.segments, d.page = slices.Clone(d.segments[:n]), true
	if last := &d.segments[n-1]; !strings.HasSuffix(*last, ".git") && !d.at(n-2, "_git") && !isCodeCommit(d.Repo) {
		*last += ".git"
	}
	d.note("read the repository, ref and directory from a browser address")
	// go-getter takes a subdirectory as it stands, as a glob.
	subdir, err := url.PathUnescape(strings.Join(dir, "/"))
	if err != nil || strings.ContainsAny(subdir, "*[") || strings.ContainsFunc(subdir, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return true, d.refuse("has a directory that a source cannot spell", n, "?ref=REF and set the Workspace's entrypoint")
	}
	if d.subdir = subdir; ref == "" {
		return true, nil
	}
	return true, d.setRef(ref)
}

// acceptTree reads REF/DIRECTORY, where only the forge knows where the ref
// ends. A wrong one-segment ref fails loudly, as git cannot have both a
// branch a and a branch a/b.
func (d *draft) acceptTree(n int, rest []string) (bool, error) {
	if len(rest) > 2 && rest[0] == "refs" && (rest[1] == "heads" || rest[1] == "tags") {
		rest = rest[2:]
	}
	switch {
	case len(rest) == 0:
		return d.accept(n, "", nil)
	case len(rest) > 1 && slices.Contains(branchPrefixes, strings.ToLower(rest[0])):
		dir := ""
		if len(rest) > 2 {
			dir = "//" + strings.Join(rest[2:], "/")
		}
		return true, d.refuse("does not show where the ref ends and the directory starts", n, dir+"?ref="+rest[0]+"/"+rest[1]+", if that is the ref")
	}
	return d.accept(n, rest[0], rest[1:])
}

// acceptRef reads a page whose remaining segments are all the ref.
func (d *draft) acceptRef(n int, rest []string) (bool, error) {
	if len(rest) == 0 {
		return d.refusePage(n)
	}
	return d.accept(n, strings.Join(rest, "/"), nil)
}

// refuseFile reads REF/DIRECTORY/FILE for the remedy.
func (d *draft) refuseFile(n int, rest []string) (bool, error) {
	explicit := "//DIRECTORY?ref=REF"
	if len(rest) > 1 {
		explicit = strings.TrimSuffix("//"+path.Dir(strings.Join(rest[1:], "/")), "//.") + "?ref=" + rest[0]
	}
	return true, d.refuse("names a file, not a module directory", n, explicit)
}

func (d *draft) refusePage(n int) (bool, error) {
	return true, d.refuse("is a pull request or another page that shows no directory", n, "//DIRECTORY?ref=REF")
}
