package spec

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Credential is an entry of credentials.
type Credential struct {
	Entry
	// Name is empty if it is not known. NamePrefix is then what it has to start with.
	Name, NamePrefix string
	Username         string
	Registry         bool
	// Consumers is empty for both.
	Consumers []string
	// MintInterval is empty unless the entry has mintToken.
	MintInterval string
	// Scopes is empty if the source states them, or if any is not known.
	Scopes     []Scope
	Source     Source
	SSHToHTTPS []giturl.Rewrite
}

// A Scope is a URL prefix, with how it was written.
type Scope struct {
	URL  giturl.URL
	Text ref.Text
}

// IsWhollyTenants reports whether a tenant chose the host too.
func (s Scope) IsWhollyTenants() bool { return s.Text.Tenant && len(s.Text.Parts) == 1 }

func (r *reader) credentials(in []v1alpha1.Credential) []Credential {
	var all []Credential
	for i, c := range in {
		first := r.entry("credentials", problem.Index("credentials", i))
		unknown := each(first, c.Repeat, &all, func(e *entryReader) Credential { return e.credential(c) })
		if unknown != nil {
			source := unexpandedSource(c.Repeat, *c.From)
			all = append(all, Credential{
				Entry: *unknown, NamePrefix: ref.LiteralPrefix(c.Name), Source: source,
				Consumers: c.Consumers,
			})
		}
	}
	return all
}

func (e *entryReader) credential(in v1alpha1.Credential) Credential {
	c := Credential{
		Name:         e.expand("name", in.Name),
		NamePrefix:   ref.LiteralPrefix(in.Name),
		Username:     strings.TrimSpace(e.expand("username", in.Username)),
		Registry:     in.Registry,
		Consumers:    in.Consumers,
		MintInterval: in.MintInterval,
	}
	const maxName = 253
	if c.Name == "" || len(c.Name) > maxName || strings.ContainsAny(c.Name, ",\n") {
		e.refuse("name", "is empty, too long, or has a comma or a line break", "use one line of 1 to 253 characters")
		c.Name = ""
	}
	username := secret.New(c.Username)
	if !username.IsOneLine() || username.IsPlaceholder() || strings.Contains(c.Username, ":") {
		e.refuse("username", "has a colon, a control character or a placeholder", "give the plain username")
	}
	c.Scopes = e.scopes(in.Scopes)
	c.SSHToHTTPS = e.rewrites(in.SSHToHTTPS)
	c.Source = e.source(in.Repeat, *in.From, in.Keys, in.ShareWithXRNamespace)
	c.Entry = e.done()
	return c
}

func (e *entryReader) scopes(templates []string) []Scope {
	var scopes []Scope
	for i, template := range templates {
		field := problem.Index("scopes", i)
		text := e.text(field, template)
		u, err := giturl.ParseScope(text.Value)
		switch {
		case err == nil:
			scopes = append(scopes, Scope{URL: u, Text: text})
		case !e.hasFailed(field):
			e.fail(field, problem.FromError(problem.InvalidURL, e.At.Path(field), giturl.Quote(text.Value), err))
		}
	}
	if len(scopes) < len(templates) {
		return nil
	}
	return scopes
}

func (e *entryReader) rewrites(in []v1alpha1.SSHToHTTPS) []giturl.Rewrite {
	var rewrites []giturl.Rewrite
	for i, mapping := range in {
		at := problem.Index("sshToHTTPS", i)
		from, isSSH := e.prefixWith(giturl.SSH, at+".from", mapping.From)
		to, isHTTPS := e.prefixWith(giturl.HTTPS, at+".to", mapping.To)
		if isSSH && isHTTPS {
			rewrites = append(rewrites, giturl.Rewrite{From: from, To: to})
		}
	}
	return rewrites
}

func (e *entryReader) prefixWith(scheme, field, template string) (giturl.URL, bool) {
	text := e.required(field, template)
	u, err := giturl.ParseScope(text)
	switch {
	case e.hasFailed(field):
	case err != nil:
		e.fail(field, problem.FromError(problem.InvalidURL, e.At.Path(field), giturl.Quote(text), err))
	case u.Scheme != scheme:
		e.refuse(field, "has the wrong scheme", "write from: git@HOST:PATH/ and to: https://HOST/PATH/")
	default:
		return u, true
	}
	return giturl.URL{}, false
}
