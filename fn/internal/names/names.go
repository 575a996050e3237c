// Package names makes the names and keys that live in clusters. Its output is
// a stored format: a change renames, and so deletes, users' resources.
package names

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"strings"
)

// Domain prefixes every label and annotation of this function.
const Domain = "gitaccess.fn.crossplane.io/"

// KeyPrefix starts every composition resource name of this function.
const KeyPrefix = "gitaccess-"

const (
	maxName = 63
	// Sixty bits: too many for a tenant to search for another XR's name.
	hashLength    = 12
	maxHint       = 24
	stateEnding   = "-state"
	maxStateOwner = maxName - hashLength - len(stateEnding) - 1
)

var hashEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// An Owner identifies an XR. It has no UID, which a restore changes.
type Owner struct {
	Group, Kind, Namespace, Name string
}

// Key returns a composition resource name. The role and identity decide it;
// the hint, which must follow from them, makes it readable.
func Key(role, hint string, identity ...string) string {
	return join(KeyPrefix+role, slug(hint, maxHint), hash(role, identity...))
}

// RoleOf returns the role for which Key made a key, or "" if it did not.
func RoleOf(key string) string {
	rest, ours := strings.CutPrefix(key, KeyPrefix)
	if role, _, ok := strings.Cut(rest, "-"); ours && ok {
		return role
	}
	return ""
}

// Object returns a DNS label, unique to the owner and the key.
func (o Owner) Object(hint, key string) string {
	hint = slug(hint, maxHint)
	return join(slug(o.Name, maxName-hashLength-len(hint)-2), hint, o.hash(key))
}

// StateSuffix returns the secret_suffix of a Kubernetes state backend.
// Workspaces of different groups or namespaces can share a name, and must
// not share a state.
func (o Owner) StateSuffix(group, namespace string) string {
	return join(slug(o.Name, maxStateOwner), "", o.hash(group+"/"+namespace)) + stateEnding
}

func (o Owner) hash(key string) string { return hash(key, o.Group, o.Kind, o.Namespace, o.Name) }

func hash(first string, more ...string) string {
	b := make([]byte, 0, 256)
	b = append(binary.AppendUvarint(b, uint64(len(first))), first...)
	for _, part := range more {
		b = append(binary.AppendUvarint(b, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(b)
	var text [16]byte
	hashEncoding.Encode(text[:], sum[:10])
	return string(text[:hashLength])
}

func join(first, second, last string) string {
	switch {
	case first == "" && second == "":
		return last
	case first == "" || second == "":
		return first + second + "-" + last
	default:
		return first + "-" + second + "-" + last
	}
}

// Label returns a DNS label for s. If that has to be cut, it ends in a hash.
func Label(s string) string {
	if len(s) <= maxName {
		return slug(s, maxName)
	}
	return join(slug(s, maxName-hashLength-1), "", hash(s))
}

// slug reduces s to at most limit lower-case letters, digits and inner dashes.
func slug(s string, limit int) string {
	b := make([]byte, 0, maxName)
	for i := 0; i < len(s) && len(b) < limit; i++ {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			b = append(b, c)
		case 'A' <= c && c <= 'Z':
			b = append(b, c+'a'-'A')
		case len(b) > 0 && b[len(b)-1] != '-':
			b = append(b, '-')
		}
	}
	return strings.TrimSuffix(string(b), "-")
}

// Tag returns upper-case letters and digits that stand for an identity, for the
// end of a variable's name.
func Tag(first string, more ...string) string { return strings.ToUpper(hash(first, more...)) }
