package function_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

// A platform is the XR that composes shared configs, and the cluster that it shares with tenants.
type platform struct {
	*rig.Composer
	t *testing.T
	// original is the spec of the ClusterProviderConfig default, and others what else the cluster has.
	original, others string
	vault            vault
	tenants          []*rig.Composer
}

const copyOfDefault = "copyOf: {apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, name: default}"

// sharing returns an input's terraform section. Each entry is the inside of a flow mapping, but for its copyOf.
func sharing(entries ...string) string {
	section := "terraform:\n  sharedConfigs:\n"
	for _, entry := range entries {
		section += "  - {" + copyOfDefault + ", " + entry + "}\n"
	}
	return section
}

const aForAll = "name: git-a, credentials: [a], allowedNamespaces: ['*']"

func newPlatform(t *testing.T, entries ...string) *platform {
	t.Helper()
	p := &platform{t: t, original: fixture.S3("k"), vault: vault{"a": "1", "b": "1"}}
	p.Composer = fixture.Composer(t, rig.Composer{Input: sharing(entries...) + credentialsOf("a", "b")})
	settle(t, p.look())
	return p
}

func observedBy(c *rig.Composer) []rig.Object {
	var objects []rig.Object
	for _, key := range slices.Sorted(maps.Keys(c.Observed)) {
		objects = append(objects, rig.Object{Struct: c.Observed[key].GetResource()})
	}
	return objects
}

func (p *platform) cluster() string {
	return p.vault.String() + p.others + "---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, " +
		"metadata: {name: default}, spec: {" + p.original + "}}\n"
}

// look lets the platform see the cluster as it is now.
func (p *platform) look() *rig.Composer {
	p.Cluster, p.Objects = p.cluster(), nil
	for _, tenant := range p.tenants {
		p.Objects = append(p.Objects, observedBy(tenant)...)
	}
	return p.Composer
}

// seenBy lets a tenant see the cluster as it is now.
func (p *platform) seenBy(tenant *rig.Composer) *rig.Composer {
	tenant.Cluster, tenant.Objects = p.cluster(), observedBy(p.Composer)
	return tenant
}

// newTenant returns a namespaced XR with only terraform: {}, and the Workspace w.
func (p *platform) newTenant(namespace, spec string) *rig.Composer {
	tenant := fixture.Composer(p.t, rig.Composer{
		XR:    strings.Replace(fixture.NamespacedXR(""), "team-a", namespace, 1),
		Input: "terraform: {}", Earlier: fixture.Workspace("w", "tf.m.upbound.io/v1beta1", "", spec),
	})
	p.tenants = append(p.tenants, tenant)
	return p.seenBy(tenant)
}

func remoteOf(owner string) string { return fixture.RemoteSpec(repositoryOf(owner)) }

func inlineOf(sources ...string) string {
	return "forProvider: {source: Inline, module: " + rig.Quote(fixture.ModuleBlocks(sources...)) + "}"
}

// wantOn checks the config of the Workspace w. The original's name is empty, as that is the default.
func wantOn(t *testing.T, rsp rig.Response, config string) {
	t.Helper()
	wantEqual(t, "the config", config, rsp.Resource("w").Text("spec.providerConfigRef.name"))
}

// withOwnLogin returns the spec of an original with a login for h.test, and the Secret that has it.
func withOwnLogin() (spec, secret string) {
	return fixture.S3("k") +
			", credentials: [{filename: .git-credentials, source: Secret, secretRef: {namespace: ns, name: old, key: k}}]",
		rig.SecretManifest("namespace: ns, name: old", keys{"k": "https://u:theirs@h.test\n"})
}
