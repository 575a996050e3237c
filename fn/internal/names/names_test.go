package names

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	"github.com/function-git-access/function-git-access/test/rig"
)

// These are in users' clusters. If this test fails, the change deletes
// resources or loses state.
func TestNamesArePermanent(t *testing.T) {
	o := Owner{Group: "example.org", Kind: "Platform", Name: "demo"}
	key := Key("repo", "apps", "repository", "https://gitlab.com/acme/apps", "", "argocd", "")
	for got, want := range map[string]string{
		key: "gitaccess-repo-apps-noejugsdx4rj",
		o.Object("apps", "gitaccess-repo-apps-noejugsdx4rj"): "demo-apps-aqwcwqmncoct",
		o.StateSuffix("tf.upbound.io", ""):                   "demo-otjdk235zxpp-state",
	} {
		if got != want {
			t.Errorf("want %s, got %s", want, got)
		}
	}
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z0-9./_-]{0,100}`))
	rig.Check(t, func(t *rapid.T) {
		a, b, hint := text.Draw(t, "a"), text.Draw(t, "b"), text.Draw(t, "hint")
		seen := map[string]bool{}
		for _, o := range []Owner{
			{Namespace: a, Name: "x" + b}, {Namespace: a + "x", Name: b},
			{Kind: "K", Namespace: a, Name: "x" + b},
		} {
			for _, name := range []string{
				o.Object(hint, "k"), o.Object(hint, "l"),
				o.StateSuffix("g", ""), o.StateSuffix("g", "ns"),
			} {
				if errs := validation.IsDNS1123Label(name); len(errs) > 0 || seen[name] {
					t.Fatalf("%q is taken or invalid: %v", name, errs)
				}
				seen[name] = true
			}
		}
	})
}
