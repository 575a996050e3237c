package problem

import "strconv"

// A Place is an entry of the input. Its paths are spelled out only when there
// is a problem to report, as a forEach can make thousands.
type Place struct {
	// Entry is the path of the entry, such as argocd.repositories[0].
	Entry string
	// List is the entry's forEach, if it has one, and Item the index in that.
	List string
	Item int
}

// Path returns the path of a field, or of the entry if field is empty.
func (p Place) Path(field string) string {
	path := p.Entry
	if path != "" && field != "" {
		path += "."
	}
	path += field
	if p.List != "" {
		path += " (for " + Index(p.List, p.Item) + ")"
	}
	return path
}

// Index returns the path of a list's element.
func Index(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }
