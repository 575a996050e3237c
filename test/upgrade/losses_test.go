package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// resources are what an XR composes, by composition resource name.
type resources map[string]rig.Object

func byKey(t *testing.T, rendered string) resources {
	t.Helper()
	all := resources{}
	for _, o := range rig.Objects(t, rig.WithoutXR(rendered)) {
		all[o.Key()] = o
	}
	return all
}

// stored has the fields that say which object this is, where its state is, and
// what it refers to.
var stored = []string{
	"apiVersion", "kind", "metadata.namespace", "metadata.name",
	"metadata.labels[gitaccess.fn.crossplane.io/provider-config]",
	"metadata.annotations[gitaccess.fn.crossplane.io/credentials]",
	"spec.configuration", "spec.backendFile", "spec.credentials", "spec.providerConfigRef", "spec.target.name",
	"metadata.labels[gitaccess.fn.crossplane.io/workspace]",
	"spec.forProvider.manifest.kind", "spec.forProvider.manifest.metadata.namespace",
	"spec.forProvider.manifest.metadata.name", "spec.forProvider.manifest.spec.target.name",
}

// losses says what of the released resources did not survive. Usages hold
// nothing, so others may take their place.
func losses(released, now resources) []string {
	var found []string
	for key, before := range released {
		after, exists := now[key]
		switch {
		case strings.HasSuffix(before.Text("kind"), "Usage"):
		case !exists:
			found = append(found, fmt.Sprintf("%s %s is gone", before.Text("kind"), key))
		default:
			// A dropped Workspace goes on reading the keys that it was given.
			for name := range before.Data() {
				if _, kept := after.Data()[name]; !kept {
					found = append(found, fmt.Sprintf("%s: the key %s is gone", key, name))
				}
			}
			// Git's settings may change. What the env reads from Secrets may not.
			if was, is := secretVariables(before), secretVariables(after); was != is {
				found = append(found, fmt.Sprintf("%s: spec.forProvider.env went from %s to %s", key, was, is))
			}
			for _, field := range stored {
				if was, is := before.Get(field), after.Get(field); was != nil && rig.ToJSON(was) != rig.ToJSON(is) {
					found = append(found, fmt.Sprintf("%s: %s went from %s to %s", key, field, rig.ToJSON(was), rig.ToJSON(is)))
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

func secretVariables(workspace rig.Object) string {
	var variables string
	for _, v := range workspace.Get("spec.forProvider.env").GetListValue().GetValues() {
		if text := rig.ToJSON(v); strings.Contains(text, "secretKeyRef") {
			variables += text
		}
	}
	return variables
}
