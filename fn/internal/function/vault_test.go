package function_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

// A vault is the Secrets of the namespace vault, each named for an owner of
// repositories on h.test. The value is the end of the owner's token.
type vault map[string]string

func tokenOf(owner, version string) string { return rig.Marker + "-" + owner + "-" + version }

func repositoryOf(owner string) string { return "https://h.test/" + owner + "/r.git" }

func (v vault) String() string {
	var secrets strings.Builder
	for owner, version := range v {
		secrets.WriteString(rig.SecretManifest("namespace: vault, name: "+owner, keys{"token": tokenOf(owner, version)}))
	}
	return secrets.String()
}

// credentialsOf returns the input's credentials for owners. More entries may follow.
func credentialsOf(owners ...string) string {
	list := "credentials:\n"
	for _, owner := range owners {
		list += "- {name: " + owner + ", scopes: ['https://h.test/" + owner + "/'], shareWithXRNamespace: true, " +
			"from: {secret: {namespace: vault, name: " + owner + "}}}\n"
	}
	return list
}

// tokensIn returns the tokens that objects hold, each as OWNER-VERSION.
func tokensIn(objects ...rig.Object) []string {
	found := map[string]bool{}
	for _, o := range objects {
		if o.Text("kind") == "Object" {
			o = o.At("spec.forProvider.manifest")
		}
		for _, value := range o.Data() {
			for _, rest := range strings.Split(value, rig.Marker+"-")[1:] {
				found[strings.FieldsFunc(rest, func(r rune) bool { return r == '@' || r == '"' })[0]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func wantTokens(t *testing.T, objects []rig.Object, want ...string) {
	t.Helper()
	wantEqual(t, "tokens", want, tokensIn(objects...))
}

// drop takes a resource out of the observed state, as Crossplane does once it has
// deleted it, and leaves it in the cluster, where its finalizer keeps it.
func drop(c *rig.Composer, key string) {
	c.Objects = append(c.Objects, rig.Object{Struct: c.Observed[key].GetResource()})
	delete(c.Observed, key)
}

// calling returns the Inline Workspace w, with a module of each owner.
func calling(owners ...string) string {
	var sources []string
	for _, owner := range owners {
		sources = append(sources, "git::"+repositoryOf(owner))
	}
	return fixture.Inline("w", fixture.ModuleBlocks(sources...))
}
