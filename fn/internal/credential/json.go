package credential

import (
	"encoding/json"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// unpackJSON opens the one key that holds a JSON object of parts, as AWS
// Secrets Manager stores them. The other keys stay beside its members.
func unpackJSON(d data, keys keyMap) data {
	var packed []string
	var inner data
	for key, value := range d {
		if part, known := partByKey[fold(key)]; known && part == GCPServiceAccountKey {
			continue
		}
		if object := jsonObject(value, keys); object != nil {
			packed, inner = append(packed, key), object
		}
	}
	if len(packed) != 1 {
		return d
	}
	for key, value := range d {
		if member, both := inner[key]; key != packed[0] && both && member.Reveal() != value.Reveal() {
			return d
		} else if key != packed[0] {
			inner[key] = value
		}
	}
	return inner
}

// jsonObject returns the members of an object that has any part.
func jsonObject(value secret.Value, keys keyMap) data {
	text := unquoted(trim(URL, "", value).Reveal())
	if !strings.HasPrefix(text, "{") || len(text) > MaxValueLength || isServiceAccountKey(text) {
		return nil
	}
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &members) != nil {
		return nil
	}
	object, relevant := data{}, false
	for key, raw := range members {
		member := textOf(raw)
		part, known := partByKey[fold(key)]
		if known && part != AzureWorkloadIdentity && strings.ContainsAny(string(raw[:1]), "tf[") {
			member = "" // a boolean or a list
		}
		object[key], relevant = secret.New(member), relevant || known
	}
	for _, key := range keys {
		value, _ := object.valueAt(key)
		relevant = relevant || value.IsSet()
	}
	if !relevant {
		return nil
	}
	return object
}
