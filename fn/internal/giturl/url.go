// Package giturl parses repository URLs and scopes, and says which covers
// which.
package giturl

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"
)

// The schemes that a URL can have.
const (
	HTTPS = "https"
	HTTP  = "http"
	SSH   = "ssh"
	OCI   = "oci"
	Git   = "git"
)

// MaxLength is the longest URL or module source accepted, in bytes.
const MaxLength = 2048

// usualLength is room for a URL that need not be allocated.
const usualLength = 128

// Errors that callers tell apart. No error of this package quotes its input.
var (
	ErrNoScheme = errors.New("has no scheme; start it with https://, ssh:// or oci://, or write git@host:path")
	ErrTooLong  = fmt.Errorf("is longer than the limit of %d bytes", MaxLength)
	ErrPassword = errors.New("embeds a password; remove it, and put it in a credential whose scope covers this URL")
	ErrToken    = errors.New(
		"has a user part that looks like a token; remove it, and put it in a credential whose scope covers this URL",
	)
)

// A URL is a repository, or a prefix of repositories.
type URL struct {
	Scheme string
	User   string
	// Host is lower case. It has a port only if that is not the default.
	Host string
	// Path is as written, without outer slashes.
	Path string
	// Directory is true if the URL was written as a prefix: with a final
	// slash, or with no path.
	Directory bool
	// segments is the decoded path without ".git", with a slash before each
	// segment.
	segments string
}

// Parse reads a URL with a scheme, or scp-style user@host:path.
func Parse(s string) (URL, error) {
	s = strings.TrimSpace(s)
	switch {
	case s == "":
		return URL{}, errors.New("is empty; give a URL such as https://gitlab.com/acme/")
	case len(s) > MaxLength:
		return URL{}, ErrTooLong
	}
	scheme, authority, path, err := split(s)
	if err != nil {
		return URL{}, err
	}
	u, err := ParseAuthority(scheme, authority)
	if err != nil {
		return URL{}, err
	}
	return u.WithPath(path)
}

func split(s string) (scheme, authority, path string, err error) {
	if scheme, rest, ok := strings.Cut(s, "://"); ok {
		authority, path, _ = strings.Cut(rest, "/")
		return strings.ToLower(scheme), authority, path, nil
	}
	scp, ok := CutSCP(s)
	switch {
	case !ok:
		return "", "", "", ErrNoScheme
	case scp.StartsWithPort():
		return "", "", "", errors.New("has a port, which scp syntax reads as a directory; " +
			"write ssh://user@host:port/path, or ssh://user@host/path if the number is a directory")
	}
	return SSH, scp.Authority, strings.TrimPrefix(scp.Path, "/"), nil
}

// ParseAuthority reads [user@]host[:port].
func ParseAuthority(scheme, authority string) (URL, error) {
	defaultPort, err := defaultPortOf(scheme)
	if err != nil {
		return URL{}, err
	}
	u := URL{Scheme: scheme, Directory: true}
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		u.User, authority = authority[:at], authority[at+1:]
		if err := CheckUser(u.User); err != nil {
			return URL{}, err
		}
	}
	host, port := SplitPort(authority)
	if port != "" && !IsPort(port[1:]) {
		return URL{}, errors.New("has a colon after the host but no port number; write a slash there")
	}
	if !validHost(host) {
		return URL{}, errors.New("has no valid host; a host is ASCII letters, digits, dots and dashes, with no wildcard")
	}
	if u.Host = strings.ToLower(host); port != "" && port[1:] != defaultPort {
		u.Host += port
	}
	return u, nil
}

func defaultPortOf(scheme string) (string, error) {
	switch scheme {
	case HTTPS, OCI:
		return "443", nil
	case HTTP:
		return "80", nil
	case SSH:
		return "22", nil
	case Git:
		return "9418", nil
	}
	return "", errors.New("has an unknown scheme; use https://, http://, ssh:// or oci://, with no git:: before it")
}

// SplitPort cuts [user@]host:port before the colon, if it has one. It checks
// neither part.
func SplitPort(authority string) (host, colonAndPort string) {
	if i := strings.LastIndexByte(authority, ':'); i >= 0 && !strings.ContainsAny(authority[i:], "]@") {
		return authority[:i], authority[i:]
	}
	return authority, ""
}

// IsPort reports whether s is a TCP port number.
func IsPort(s string) bool {
	if s == "" || s[0] < '1' || s[0] > '9' {
		return false
	}
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

func validHost(host string) bool {
	if inner, ok := strings.CutPrefix(host, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		addr, err := netip.ParseAddr(inner)
		return closed && err == nil && addr.Is6() && addr.Zone() == ""
	}
	return host != "" && isAlphanumeric(rune(host[0])) && consistsOf(host, ".-_")
}

// WithPath returns u with another path.
func (u URL) WithPath(path string) (URL, error) {
	u.Directory = path == "" || strings.HasSuffix(path, "/")
	u.Path, u.segments = strings.TrimRight(path, "/"), ""
	if u.Path == "" {
		return u, nil
	}
	decoded := u.Path
	// Nearly every path has only characters that need no second look.
	if !consistsOf(u.Path, "/.-_") {
		var err error
		if decoded, err = decodePath(u.Path); err != nil {
			return URL{}, err
		}
	}
	if err := checkSegments(decoded); err != nil {
		return URL{}, err
	}
	u.segments = strings.TrimSuffix(strings.TrimSuffix("/"+decoded, ".git"), "/")
	return u, nil
}

// decodePath and checkSegments refuse every path that a server might resolve to somewhere else.
func decodePath(path string) (string, error) {
	decoded, err := url.PathUnescape(path)
	switch {
	case strings.ContainsAny(path, "?#"):
		return "", errors.New("has a query or a fragment; give only the repository, without ? or #")
	case err != nil:
		return "", errors.New("has a % that starts no escape; write it as %25")
	case strings.Contains(path, "api/v4/projects/") && strings.Contains(strings.ToUpper(path), "%2F"):
		return "", errors.New("names a GitLab project with an escaped /, which no scope can cover; " +
			"write the project's number in its place")
	case strings.Count(decoded, "/") != strings.Count(path, "/") || strings.ContainsAny(decoded, `\%`) ||
		strings.ContainsFunc(decoded, unicode.IsControl):
		return "", errors.New("has a backslash, a control character, or an escaped / or % in its path; write the plain path")
	case strings.ContainsAny(decoded, "{<"):
		return "", errors.New("holds a placeholder that nothing resolved; a reference is written $(xr.spec.name)")
	}
	return decoded, nil
}

func checkSegments(decoded string) error {
	for segment := range strings.SplitSeq(decoded, "/") {
		switch {
		case segment == "":
			return errors.New("has an empty path segment; remove the doubled slash")
		case segment == "." || strings.HasPrefix(segment, ".."):
			return errors.New("has . or .. in its path, which could leave a scope; write the plain path")
		}
	}
	return nil
}

// String returns the URL with its scheme, and no final slash.
func (u URL) String() string { return string(u.AppendTo(make([]byte, 0, usualLength))) }

// AppendTo appends what String returns.
func (u URL) AppendTo(b []byte) []byte {
	b = append(append(b, u.Scheme...), "://"...)
	if u.User != "" {
		b = append(append(b, u.User...), '@')
	}
	b = append(b, u.Host...)
	if u.Path != "" {
		b = append(append(b, '/'), u.Path...)
	}
	return b
}

// Origin returns the scheme, host and port.
func (u URL) Origin() string { return u.Scheme + "://" + u.Host }

// IsHTTP reports whether the scheme is https or http.
func (u URL) IsHTTP() bool { return u.Scheme == HTTPS || u.Scheme == HTTP }

// Name returns the last path segment without ".git", or else the host.
func (u URL) Name() string {
	if u.segments == "" {
		return u.Host
	}
	return u.segments[strings.LastIndexByte(u.segments, '/')+1:]
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// consistsOf reports whether s has only ASCII letters, digits and extra.
func consistsOf(s, extra string) bool {
	for i := range len(s) {
		if !isAlphanumeric(rune(s[i])) && strings.IndexByte(extra, s[i]) < 0 {
			return false
		}
	}
	return true
}
