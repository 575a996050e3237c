// Package modsource turns Terraform module sources, as people type them, into
// ones that download.
//
// A source that resolves to the wrong directory makes Terraform destroy what
// the right one created, so Normalize refuses where it would have to guess.
package modsource

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// Options say where a source is used.
type Options struct {
	// Block selects the grammar of a module block, where registry and local
	// sources are valid and no ref is needed. The default is a Remote
	// Workspace's.
	Block bool
	// Entrypoint is true if the Workspace runs in a subdirectory.
	Entrypoint bool
	// InScope reports whether a credential's scope covers a URL, which shows
	// that it is a git repository. It may be nil.
	InScope func(giturl.URL) bool
}

// Kind says how a source is downloaded.
type Kind int

// The kinds of source.
const (
	Other Kind = iota
	Git
	Registry
)

// A Source is a normalized module source.
type Source struct {
	Kind Kind
	// Repo is the git repository, or the registry module as an https URL.
	Repo giturl.URL
	// Download is the address of an HTTP archive or an OCI artifact, and else zero.
	Download giturl.URL
	// NamesRef is false for a git source that follows the default branch
	// without saying so.
	NamesRef bool
	// Changes says why the source differs from what was typed.
	Changes []string

	prefix string
	subdir string
	params []param
	// verbatim is the whole of a source that is not git.
	verbatim string
}

// usualLength is room for a source's text that need not be allocated.
const usualLength = 256

func (s Source) String() string { return string(s.appendTo(make([]byte, 0, usualLength))) }

func (s Source) appendTo(b []byte) []byte {
	if s.Kind != Git {
		return append(b, s.verbatim...)
	}
	b = s.Repo.AppendTo(append(b, s.prefix...))
	if s.subdir != "" {
		b = append(append(b, "//"...), s.subdir...)
	}
	separator := byte('?')
	for _, p := range s.params {
		b = append(append(b, separator), p.name...)
		b = append(append(b, '='), p.value...)
		separator = '&'
	}
	return b
}

// WithToken returns the source as it must be for a stored token to be sent:
// at the HTTP(S) address of its repository, and with no user.
func (s Source) WithToken(at giturl.URL) Source {
	s.Changes = slices.Clip(s.Changes)
	if s.Repo.Scheme == giturl.SSH && at.IsHTTP() {
		s.Repo = at
		s.note("switched to HTTPS, as a token is in scope")
		s.addForgeSuffix()
	}
	if s.Repo.IsHTTP() && s.Repo.User != "" {
		s.Repo.User = ""
		s.note("dropped the user, which would not match the credential")
	}
	return s
}

func (s *Source) note(change string) { s.Changes = append(s.Changes, change) }

// Normalize corrects a source. An error is a predicate of the source, such as
// "is empty; ...", and quotes no secret.
func Normalize(typed string, o Options) (Source, error) {
	text := strings.TrimFunc(typed, isBlank)
	if err := checkIsAddress(text); err != nil {
		return Source{}, err
	}
	if o.Block && (strings.HasPrefix(text, `.\`) || strings.HasPrefix(text, `..\`)) {
		// Both CLIs read this as a local path, on any system.
		return Source{verbatim: text}, nil
	}
	a, err := splitAddress(text)
	if err != nil {
		return Source{}, err
	}
	s, err := classify(a, o)
	if err != nil {
		return Source{}, err
	}
	switch result := s.appendTo(make([]byte, 0, usualLength)); {
	case string(result) == typed:
		s.Changes = nil
	case len(result) > giturl.MaxLength:
		return Source{}, giturl.ErrTooLong
	case text != typed:
		s.note("removed the surrounding white space")
	case len(s.Changes) == 0:
		s.note("respelled in the usual form")
	}
	return s, nil
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

var fluxReference = regexp.MustCompile(`^(?i:GitRepository|OCIRepository)::`)

func checkIsAddress(text string) error {
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case text == "":
		return errors.New("is empty; set it to a source such as git::https://gitlab.com/acme/network.git?ref=v1")
	case strings.Contains(text, "{{") || strings.Contains(text, "${") && !strings.Contains(text, "\n") ||
		strings.Contains(text, "<no value>"):
		return errors.New("holds a template placeholder that nothing resolved; correct the step that writes it")
	case strings.Contains(text, "{"):
		return errors.New("looks like HCL or JSON; set the Workspace's source to Inline")
	case len(text) > giturl.MaxLength:
		return giturl.ErrTooLong
	case strings.ContainsRune("\"'`“”‘’", first):
		return errors.New("has literal quotes; remove them")
	case strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text):
		return errors.New("has a line break or another control character; write it on one line")
	case strings.HasPrefix(text, "git clone ") && len(strings.Fields(text)) > 3:
		return errors.New("is a git command; keep only its URL, and give a branch as ?ref=")
	case strings.Contains(text, "ory::") && fluxReference.MatchString(text):
		return errors.New("is a Flux reference; set the Workspace's source to Flux")
	}
	return nil
}

func classify(a address, o Options) (Source, error) {
	if a.getter != "" {
		return otherGetter(a)
	}
	if a.scheme == "" {
		s, done, err := schemeless(&a, o)
		if done || err != nil {
			return s, err
		}
	}
	switch a.scheme {
	case giturl.HTTPS, giturl.HTTP:
		if isArchive(a) {
			return archive(a, o)
		}
	case giturl.SSH, giturl.Git:
		if isArchive(a) {
			return unchanged(a)
		}
	default:
		return otherScheme(a, o)
	}
	return gitSource(a, o)
}

func errExplicit(problem string, repo giturl.URL, rest string) error {
	if repo.IsHTTP() {
		repo.User = ""
	}
	return fmt.Errorf("%s; write git::%s%s", problem, repo, rest)
}
