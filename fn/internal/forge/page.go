package forge

import (
	"slices"
	"strings"
)

// An Address is an HTTP address that may have been copied from a browser.
type Address struct {
	Host     string
	Segments []string
	// Parameter returns the value of a query parameter.
	Parameter func(name string) string
	// Shorthand is true if it was typed with no scheme.
	Shorthand bool
	// Downloads is true if it works as a git address as it stands. Then only a
	// path that no repository can have counts as a page.
	Downloads bool

	// forge is what the host's name shows, and public whether it is that forge's own service.
	forge  *Forge
	public bool
}

// Shows says what a page is about, and so what its Path means.
type Shows int

// What a page can show.
const (
	// NoPage is for an address that is none.
	NoPage Shows = iota
	// CloneAddress is for a forge whose first page is also where git clones from.
	CloneAddress
	// Directory has the directory as its Path, at Ref if that is set.
	Directory
	// Tree has a ref and then a directory, with nothing to show where the ref ends.
	Tree
	// Ref has the ref as its Path.
	Ref
	// File has a ref and then a file.
	File
	// Other is a pull request, or another page that shows no code.
	Other
	// PageOrDirectory has as its Path a name that could be either.
	PageOrDirectory
)

// A Page is what a forge shows at an address.
type Page struct {
	Shows Shows
	// Host is set if git clones from another than the page's.
	Host string
	// Repository has the segments of the path that git clones from.
	Repository []string
	Ref        string
	Path       []string
	// NeverAFile is true where the forge has other addresses for files.
	NeverAFile bool
	// Used has the query parameters that were read.
	Used []string
	// Err is a predicate of an address that is a page, but not a valid one.
	Err error
}

// ReadPage reads an address as each forge would, since a host's name often
// does not show which one it is.
func ReadPage(a Address) Page {
	if a.forge, a.public = Of(a.Host), Public(a.Host) != nil; a.forge.HostsOnlyGit {
		return Page{}
	}
	for _, f := range all {
		if f.readPage == nil {
			continue
		}
		if page := f.readPage(a); page.Shows != NoPage {
			return page
		}
	}
	return Page{}
}

// at reports whether the segments from index i on start with these names.
func (a Address) at(i int, names ...string) bool {
	return i >= 0 && i+len(names) <= len(a.Segments) && slices.Equal(a.Segments[i:i+len(names)], names)
}

// page returns a page of the repository in the first n segments.
func (a Address) page(shows Shows, n int, path []string) Page {
	return Page{Shows: shows, Repository: a.Segments[:n], Path: path}
}

// An Archive is the address of one, with the path that it has on its host.
type Archive struct {
	Host, Path string
	// ServesGit reports whether something other than the host's name shows a
	// repository at a path.
	ServesGit func(path string) bool

	forge    *Forge
	segments []string
}

// IsSourceArchive reports whether a forge makes an archive from a commit. Such
// an archive unpacks one level down.
func IsSourceArchive(a Archive) bool {
	a.forge, a.segments = Of(a.Host), strings.Split(a.Path, "/")
	return slices.ContainsFunc(all, func(f *Forge) bool { return f.isSourceArchive != nil && f.isSourceArchive(a) })
}

// folder returns the segment after owner/name, if a file follows it.
func (a Archive) folder() string {
	if len(a.segments) <= OwnerAndName+1 {
		return ""
	}
	return a.segments[OwnerAndName]
}

// IsCommitID reports whether a ref is a commit's ID, whole or short.
func IsCommitID(ref string) bool {
	const sha1Length, sha256Length = 40, 64
	return (len(ref) == sha1Length || len(ref) == sha256Length) && strings.Trim(ref, "0123456789abcdefABCDEF") == ""
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
