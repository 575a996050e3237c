package giturl

import (
	"errors"
	"iter"
	"strings"
)

// A Prefix identifies a scope. Equal prefixes cover the same repositories.
type Prefix struct {
	scheme, host, segments string
}

// ParseScope is Parse for a URL that a credential is bound to.
func ParseScope(s string) (URL, error) {
	u, err := Parse(s)
	switch {
	case err != nil:
		return URL{}, err
	case u.Scheme == Git:
		return URL{}, errors.New("uses git://, which cannot log in; use https:// or ssh://")
	case strings.Contains(u.Path, "*"):
		return URL{}, errors.New("has a wildcard; a scope already covers everything below it, so end it before the *")
	case strings.HasSuffix("/"+strings.ToLower(u.Path), "/.git"):
		return URL{}, errors.New("ends in /.git, which names no repository; remove that")
	}
	return u, nil
}

// Prefix returns u as a scope.
func (u URL) Prefix() Prefix { return Prefix{scheme: u.Scheme, host: u.Host, segments: u.segments} }

// Prefixes yields every scope that covers u, longest first.
func (u URL) Prefixes() iter.Seq[Prefix] {
	return func(yield func(Prefix) bool) {
		for p := u.Prefix(); yield(p) && p.segments != ""; {
			p.segments = p.segments[:strings.LastIndexByte(p.segments, '/')]
		}
	}
}

// Folded returns p with its path in lower case.
func (p Prefix) Folded() Prefix {
	p.segments = strings.ToLower(p.segments)
	return p
}

// Depth returns the number of path segments.
func (p Prefix) Depth() int { return strings.Count(p.segments, "/") }

// Covers reports whether other is u or lies below it.
func (u URL) Covers(other URL) bool {
	rest, ok := strings.CutPrefix(other.segments, u.segments)
	return ok && u.Scheme == other.Scheme && u.Host == other.Host && (rest == "" || rest[0] == '/')
}

// Intersect returns the scopes that lie inside both lists.
func Intersect(as, bs []URL) []URL {
	var both []URL
	for _, a := range as {
		for _, b := range bs {
			if b.Covers(a) {
				both = append(both, a)
				break
			}
			if a.Covers(b) {
				both = append(both, b)
			}
		}
	}
	return both
}
