package modsource

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// A param is a query parameter, still escaped.
type param struct{ name, value string }

func (p param) checkSecret() error {
	switch p.name {
	case "aws_access_key_secret", "aws_access_token":
		return errors.New("embeds cloud credentials; remove them, and give the provider's pod an identity")
	case "private_token", "access_token", "job_token", "token":
		return errors.New("embeds a token; remove it, and use the repository's git:: URL with a credential")
	case "sshkey":
		return errors.New("embeds a private key; remove sshkey, and put the key in a credential")
	}
	return nil
}

// browserParams are added by forges' pages, and say nothing about the module.
var browserParams = []string{"tab", "ref_type", "_a", "anchor", "region", "plain", "w"}

// splitQuery also splits at a second "?", which no ref can contain.
func splitQuery(query string) []param {
	var params []param
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == '?' }) {
		name, value, _ := strings.Cut(pair, "=")
		params = append(params, param{name: name, value: value})
	}
	return params
}

func valueOf(params []param, name string) string {
	for _, p := range params {
		if p.name == name {
			return p.value
		}
	}
	return ""
}

func without(params []param, name string) []param {
	return slices.DeleteFunc(params, func(p param) bool { return p.name == name })
}

func (d *draft) param(name string) string      { return valueOf(d.params, name) }
func (d *draft) dropParam(name string)         { d.params = without(d.params, name) }
func (d *draft) queryValue(name string) string { return valueOf(d.query, name) }

func (d *draft) readQuery() error {
	for _, p := range d.query {
		if value, dir, misplaced := strings.Cut(p.value, "//"); misplaced && (p.name == "ref" || p.name == "depth") {
			if d.typed.subdir != "" {
				return errors.New("names two subdirectories; write one, before the ?")
			}
			p.value, d.typed.subdir = value, dir
			d.note("moved the subdirectory before the ?")
		}
		if err := d.readParam(p); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) readParam(p param) error {
	if err := p.checkSecret(); err != nil {
		return err
	}
	switch {
	case p.name == "ref":
		return d.setRef(p.value)
	case p.name == "depth" && !isNumber(p.value):
		return errors.New("has a depth that is not a number; write depth=1, or remove it")
	case p.name == "depth":
		if d.param("depth") == "" {
			d.params = append(d.params, p)
		}
	case p.name == "checksum":
		return errors.New("has a checksum, which is not valid for a git source; remove it, and pin a commit with ref=")
	case slices.Contains(browserParams, p.name) || strings.HasPrefix(p.name, "utm_"):
		d.note("dropped the browser's parameter " + p.name)
	case p.value == "":
		// A bare word may be a token.
		return errors.New("has a query parameter with no value; a git source takes only ref= and depth=")
	default:
		return fmt.Errorf("has the unknown query parameter %q (did you mean ref?); a git source takes only ref= and depth=",
			p.name)
	}
	return nil
}

// readFragment takes #x for a ref where the address is plainly one for git,
// and for a page's anchor elsewhere.
func (d *draft) readFragment() error {
	a := d.typed
	switch {
	case a.fragment == "":
		return nil
	case d.page || !a.forced && d.Repo.IsHTTP() && !strings.HasSuffix(d.Repo.Path, ".git") &&
		a.subdir == "" && (!a.shorthand || a.fragment == "readme"):
		d.note("dropped the browser's anchor")
		return nil
	case a.subdir != "" || d.subdir != "" || a.query != "" ||
		strings.ContainsAny(a.fragment, "=:?&#") || strings.Contains(a.fragment, "//"):
		return errors.New(
			"has a # that could be a ref or part of a name; write //DIRECTORY?ref=REF, with %23 for a # in the ref",
		)
	}
	d.note("moved the ref after # into ?ref=")
	return d.setRef(a.fragment)
}

var refEscaper = strings.NewReplacer("+", "%2B", ";", "%3B", "&", "%26")

// setRef takes a ref that is percent-encoded, but for any plus sign.
func (d *draft) setRef(escaped string) error {
	if fixed := refEscaper.Replace(escaped); fixed != escaped {
		escaped = fixed
		d.note("escaped the ref")
	}
	ref, err := url.PathUnescape(escaped)
	if err != nil {
		return errors.New("has a % in its ref that starts no escape; write it as %25")
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		ref, escaped = branch, escapeRef(branch)
		d.note("dropped refs/heads/, which the provider cannot check out")
	}
	earlier, _ := url.PathUnescape(d.param("ref"))
	switch {
	case ref == "":
		return errors.New(
			"has an empty ref, usually from a value that is not set; name one, or write ref=HEAD for the default branch",
		)
	case ref[0] == '-':
		return errors.New(
			"has a ref that starts with a dash, which git would read as an option; name a branch, tag or commit",
		)
	case !validRef(ref):
		return errors.New("has a ref that git does not allow; name a branch, tag or commit")
	case earlier == "":
		d.params = append(d.params, param{name: "ref", value: escaped})
	case earlier != ref:
		return errors.New("names two different refs; keep one")
	}
	return nil
}

func escapeRef(ref string) string { return strings.ReplaceAll(url.QueryEscape(ref), "%2F", "/") }

func validRef(ref string) bool {
	return !strings.ContainsAny(ref, `?*[\:`) && !strings.Contains(ref, "..") && !strings.Contains(ref, "//") &&
		!strings.HasPrefix(ref, "refs/heads/") &&
		!strings.ContainsFunc(ref, func(r rune) bool { return isBlank(r) || unicode.IsControl(r) })
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
