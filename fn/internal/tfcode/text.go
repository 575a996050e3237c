package tfcode

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
)

// Quote returns s as an HCL string.
func Quote(s string) string { return `"` + escape(s) + `"` }

// escape is safe whatever stands on either side in the string. hclwrite's is
// not: a value that ends in $ would open a template before a literal {.
func escape(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '{', r == '$', r == '%' && i == len(s)-1, unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// A place is the syntax around a reference.
type place struct {
	quoted bool
	// prose is true in a heredoc or a comment, which have no escapes.
	prose bool
}

// A layout is the places of a template's references.
type layout struct {
	places []place
	// markers has the words that end the template's heredocs.
	markers string
	err     error
}

var (
	layouts = memo.New[layout](1 << 20)

	numberOrBool = regexp.MustCompile(`^(?:-?\d+(?:\.\d+)?|true|false)$`)
	plainProse   = regexp.MustCompile(`^[\pL\pN ._:@=,+/-]*$`)
)

// standIn takes a reference's place while the template is lexed. It is a valid
// identifier, and after a backslash an invalid escape.
const standIn = "GitAccessReference"

// Interpolate joins expanded HCL. Text inside a string is escaped. Outside
// one, a tenant's text must be too plain to change the code.
func Interpolate(text ref.Text) (string, error) {
	if len(text.Parts) == 0 {
		return text.Value, nil
	}
	l := layoutOf(text.Parts)
	if l.err != nil {
		return "", l.err
	}
	var b strings.Builder
	places := l.places
	for _, part := range text.Parts {
		if part.Reference == "" {
			b.WriteString(part.Value)
			continue
		}
		at := places[0]
		places = places[1:]
		switch {
		case at.quoted:
			b.WriteString(escape(part.Value))
		case !part.Tenant, numberOrBool.MatchString(part.Value), at.prose && isPlainProse(part.Value, l.markers):
			b.WriteString(part.Value)
		default:
			return "", fmt.Errorf(
				`has $(%[1]s) outside a quoted string, where its value could be code; `+
					`write "$(%[1]s)", or ${"$(%[1]s)"} in a heredoc, or trust the field with trustedPaths`,
				part.Reference,
			)
		}
	}
	return b.String(), nil
}

func isPlainProse(value, markers string) bool {
	word := strings.TrimSpace(value)
	return plainProse.MatchString(value) && !strings.HasPrefix(value, "/") && word != "" &&
		!strings.Contains(markers, word)
}

func layoutOf(parts []ref.Part) layout {
	var skeleton strings.Builder
	var offsets []int
	for _, part := range parts {
		if part.Reference == "" {
			skeleton.WriteString(part.Value)
			continue
		}
		offsets = append(offsets, skeleton.Len())
		skeleton.WriteString(standIn)
	}
	id := memo.KeyOf(skeleton.String(), fmt.Sprint(offsets))
	l, ok := layouts.Get(id)
	if !ok {
		l = findPlaces(skeleton.String(), offsets)
		layouts.Put(id, l, 2*len(l.places)+len(l.markers))
	}
	return l
}

func findPlaces(skeleton string, offsets []int) layout {
	tokens, _ := hclsyntax.LexConfig([]byte(skeleton), "", hcl.InitialPos)
	l := layout{places: make([]place, len(offsets))}
	next := 0
	for _, t := range tokens {
		if t.Type == hclsyntax.TokenOHeredoc {
			l.markers += string(t.Bytes)
		}
		for ; next < len(offsets) && offsets[next] < t.Range.End.Byte; next++ {
			l.places[next] = place{
				quoted: t.Type == hclsyntax.TokenQuotedLit,
				prose:  t.Type == hclsyntax.TokenStringLit || t.Type == hclsyntax.TokenComment,
			}
			before := skeleton[:offsets[next]]
			if backslashes := len(before) - len(strings.TrimRight(before, `\`)); l.places[next].quoted && backslashes%2 == 1 {
				l.err = fmt.Errorf("has a backslash before a reference on line %d; double it", t.Range.Start.Line)
			}
		}
	}
	return l
}
