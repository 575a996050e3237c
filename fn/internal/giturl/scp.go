package giturl

import "strings"

// SCP is an address in scp syntax, user@host:path, with neither part checked.
type SCP struct{ Authority, Path string }

// CutSCP reports whether an address is in scp syntax. As for git, the colon has
// to come before any slash. One in a password or an IPv6 address does not count.
func CutSCP(address string) (SCP, bool) {
	beforeSlash, _, _ := strings.Cut(address, "/")
	at := strings.LastIndexByte(beforeSlash, '@')
	hostEnd := max(at, strings.LastIndexByte(beforeSlash, ']')) + 1
	colon := strings.IndexByte(beforeSlash[hostEnd:], ':')
	if at < 0 || colon < 0 {
		return SCP{}, false
	}
	return SCP{Authority: address[:hostEnd+colon], Path: address[hostEnd+colon+1:]}, true
}

// StartsWithPort reports whether the path starts with what was likely meant as
// a port, for which the syntax has no place.
func (s SCP) StartsWithPort() bool {
	first, _, _ := strings.Cut(s.Path, "/")
	return IsPort(first)
}
