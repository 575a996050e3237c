package modsource

import (
	"errors"
	"slices"
	"strings"
)

// azurePage reads Azure DevOps' PROJECT/_git/NAME?path=&version=.
func (d *draft) azurePage() (bool, error) {
	marker := slices.Index(d.segments, "_git")
	n := marker + 2
	if marker < 0 || n > len(d.segments) {
		return false, nil
	}
	if d.at(n, "commit") {
		d.takeQuery("refName")
		return d.acceptRef(n, d.segments[n+1:])
	}
	if n < len(d.segments) {
		return d.refusePage(n)
	}
	dir, version := d.takeQuery("path"), d.takeQuery("version")
	if dir == "" && version == "" {
		return true, nil
	}
	// GB is a branch, GT a tag and GC a commit.
	const kindLength = 2
	ref := version[min(kindLength, len(version)):]
	if version != "" && (ref == "" || !slices.Contains([]string{"GB", "GT", "GC"}, version[:kindLength])) {
		return true, errors.New("has a version that names no branch, tag or commit; write ?ref=REF")
	}
	return d.accept(n, ref, []string{strings.ReplaceAll(dir, "+", " ")})
}
