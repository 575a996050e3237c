// Package names makes the names and keys that live in clusters. Its output is
// a stored format: a change renames, and so deletes, users' resources.
package names

import (
	"bytes"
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

var lowerCase = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// An Owner identifies an XR. It has no UID, which a restore changes.
type Owner struct {
	Group, Kind, Namespace, Name string
}

// Key returns a composition resource name. The role and identity decide it;
// the hint, which must follow from them, makes it readable.
func Key(role, hint string, identity ...string) string {
	name := append(append(newName(), KeyPrefix...), role...)
	return string(appendHash(appendSlug(endPart(name), hint, maxHint), role, identity...))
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
	hintPart := appendSlug(newName(), hint, maxHint)
	hintLength := len(bytes.TrimSuffix(hintPart, []byte("-")))
	name := appendSlug(newName(), o.Name, maxName-hashLength-hintLength-2)
	return string(o.appendHash(append(name, hintPart...), key))
}

// StateSuffix returns the secret_suffix of a Kubernetes state backend.
// Workspaces of different groups or namespaces can share a name, and must
// not share a state.
func (o Owner) StateSuffix(group, namespace string) string {
	return string(o.appendHash(appendSlug(newName(), o.Name, maxStateOwner), group+"/"+namespace)) + stateEnding
}

// Label returns a DNS label for s. If that has to be cut, it ends in a hash.
func Label(s string) string {
	if len(s) <= maxName {
		return strings.TrimSuffix(string(appendSlug(newName(), s, maxName)), "-")
	}
	return string(appendHash(appendSlug(newName(), s, maxName-hashLength-1), s))
}

// Tag returns upper-case letters and digits that stand for an identity, for the
// end of a variable's name.
func Tag(first string, more ...string) string {
	return string(appendEncodedHash(newName(), base32.StdEncoding, first, more...))
}

// newName returns room on the stack, in which a name is put together from its parts.
func newName() []byte { return make([]byte, 0, 2*maxName) }

func (o Owner) appendHash(name []byte, key string) []byte {
	return appendHash(name, key, o.Group, o.Kind, o.Namespace, o.Name)
}

func appendHash(name []byte, first string, more ...string) []byte {
	return appendEncodedHash(name, lowerCase, first, more...)
}

func appendEncodedHash(name []byte, encoding *base32.Encoding, first string, more ...string) []byte {
	b := make([]byte, 0, 256)
	b = append(binary.AppendUvarint(b, uint64(len(first))), first...)
	for _, part := range more {
		b = append(binary.AppendUvarint(b, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(b)
	var text [16]byte
	encoding.Encode(text[:], sum[:10])
	return append(name, text[:hashLength]...)
}

// appendSlug reduces s to at most limit lower-case letters, digits and inner dashes. Unless
// that leaves nothing, a dash follows.
func appendSlug(name []byte, s string, limit int) []byte {
	start := len(name)
	for i := 0; i < len(s) && len(name)-start < limit; i++ {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			name = append(name, c)
		case 'A' <= c && c <= 'Z':
			name = append(name, c+'a'-'A')
		default:
			name = endPart(name)
		}
	}
	return endPart(name)
}

func endPart(name []byte) []byte {
	if len(name) == 0 || name[len(name)-1] == '-' {
		return name
	}
	return append(name, '-')
}
