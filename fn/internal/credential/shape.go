package credential

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// MaxValueLength bounds one value of a credential, in bytes. It admits a whole
// CA bundle.
const MaxValueLength = 256 << 10

// maxKeyLength is that of a Secret's key, and bounds a path too.
const maxKeyLength = 253

// data is the keys and values of a source.
type data map[string]secret.Value

// A keyMap is the input's keys: which key holds which part.
type keyMap map[Part]string

func readKeyMap(e spec.Entry, keys map[string]string) (keyMap, *problem.Problem) {
	m := keyMap{}
	for _, name := range sorted.Keys(keys) {
		part, known := partByKey[fold(name)]
		if _, taken := m[part]; !known || taken {
			return nil, e.Problem(problem.InvalidValue, "keys["+name+"]", "is no part of a credential, or repeats one",
				"write PART: KEY, with a part such as username, password, sshPrivateKey or githubAppID")
		}
		if len(keys[name]) > maxKeyLength {
			return nil, e.Problem(problem.InvalidValue, "keys["+name+"]",
				fmt.Sprintf("is longer than the limit of %d bytes", maxKeyLength), "name a key, or a path into one")
		}
		m[part] = keys[name]
	}
	return m, nil
}

// found is the value of each part, and the key that it came from.
type found [partCount]struct {
	key   string
	value secret.Value
	// isNamed is true if the input's keys chose it, and isInJSON if they did so by a path.
	isNamed, isInJSON bool
}

func (f *found) has(p Part) bool { return f[p].value.IsSet() }

// findParts sorts a source's values into parts. It checks none of them.
func findParts(d data, keys keyMap) (*found, error) {
	if len(d) == 0 {
		return nil, errors.New("has no keys yet (in a fixture for crossplane render, use data and not stringData)")
	}
	stored := d
	d = unpackJSON(d, keys)
	f := &found{}
	var named []string
	for _, part := range sorted.Keys(keys) {
		key := keys[part]
		value, holder := d.valueAt(key)
		if !value.IsSet() {
			value, holder = stored.valueAt(key)
		}
		if !value.IsSet() {
			return nil, fmt.Errorf("has no value under %q, which keys names for %s; its keys are %s", key, part,
				stored.keyList())
		}
		f[part].key, f[part].value, f[part].isNamed = key, trim(part, key, value), true
		f[part].isInJSON, named = holder != key, append(named, holder)
	}
	for _, key := range sorted.Keys(d) {
		part, known := recognize(key, d[key])
		if _, chosen := keys[part]; !known || chosen || slices.Contains(named, key) {
			continue
		}
		switch value := trim(part, key, d[key]); {
		case !f.has(part):
			f[part].key, f[part].value = key, value
		case value.IsSet() && value.Reveal() != f[part].value.Reveal():
			return nil, d.ambiguous(f[part].key, key, part)
		}
	}
	return f, nil
}

// base64Begin is how "-----BEGIN" starts once it is encoded.
const base64Begin = "LS0tLS1CRUdJT"

func recognize(key string, value secret.Value) (Part, bool) {
	part, known := partByKey[fold(key)]
	switch text := value.Reveal(); {
	case known && part != Password:
		return part, true
	case isDockerConfig(text):
		return DockerConfig, true
	case isServiceAccountKey(text):
		return GCPServiceAccountKey, true
	case known && (strings.Contains(text, "PRIVATE KEY-----") || strings.HasPrefix(text, base64Begin)):
		// A plain key in a store arrives under the name token.
		return SSHPrivateKey, true
	}
	return part, known
}

func isServiceAccountKey(text string) bool {
	var key struct {
		Type string `json:"type"`
	}
	return strings.Contains(text, "service_account") && json.Unmarshal([]byte(text), &key) == nil &&
		key.Type == "service_account"
}

// IsToken reports whether the value under a key is a token, and no password.
func IsToken(part Part, key string) bool {
	return part == BearerToken || part == Password && strings.HasSuffix(fold(key), "token")
}

// trim drops what editors and echo add. A password may have outer spaces or
// quotes, and a token does not.
func trim(part Part, key string, v secret.Value) secret.Value {
	text := strings.TrimPrefix(v.Reveal(), "\ufeff")
	trimmed := strings.TrimSpace(text)
	switch last := len(trimmed) - 1; {
	case IsToken(part, key):
		if last > 0 && trimmed[0] == trimmed[last] && strings.ContainsAny(trimmed[:1], `"'`) {
			trimmed = trimmed[1:last]
		}
	case trimmed != "" && (part == Password || part == Passphrase):
		trimmed = strings.Trim(text, "\r\n")
	}
	return secret.New(trimmed)
}

func (d data) ambiguous(first, second string, part Part) error {
	return fmt.Errorf("has both %q and %q, with different values; choose one with keys: {%s: KEY}. Its keys are %s", first,
		second, part, d.keyList())
}

func (d data) keyList() string {
	const most = 20
	keys := sorted.Keys(d)
	if len(keys) > most {
		keys = append(keys[:most], "…")
	}
	return strings.Join(keys, ", ")
}
