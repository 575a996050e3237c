package api_test

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestXR(t *testing.T) {
	type traits struct {
		TenantNamespace string
		InCluster       bool
	}
	for _, tc := range []struct {
		reason, xr string
		want       traits
	}{
		{reason: "A namespaced XR is its tenant's.", xr: fixture.NamespacedXR(""), want: traits{TenantNamespace: "team-a"}},
		{
			reason: "A render adds spec.crossplane.", xr: fixture.ClaimXR("crossplane: {}"),
			want: traits{TenantNamespace: "team-a"},
		},
		{
			reason: "A legacy XR has its revision in spec.", xr: fixture.ClaimXR("compositionRevisionRef: {name: c}"),
			want: traits{TenantNamespace: "team-a", InCluster: true},
		},
		{reason: "Any other has no claim.", xr: fixture.LiveXR("claimRef: {namespace: a}"), want: traits{InCluster: true}},
	} {
		c := rig.Composer{XR: tc.xr}
		xr := fixture.Snapshot(t, c.Request(t)).XR
		if diff := cmp.Diff(tc.want, traits{TenantNamespace: xr.TenantNamespace, InCluster: xr.InCluster}); diff != "" {
			t.Errorf("%s\n%s", tc.reason, diff)
		}
	}
}

func TestEarlierID(t *testing.T) {
	for _, tc := range []struct{ reason, xr, apiVersion, observed, want string }{
		{reason: "It is as the step wrote it.", apiVersion: "tf.m.upbound.io/v1beta1", want: "Workspace ns/w"},
		{reason: "A cluster's kind has no namespace.", apiVersion: "tf.upbound.io/v1beta1", want: "Workspace w"},
		{
			reason: "What was observed is pinned.", apiVersion: "tf.m.upbound.io/v1beta1",
			observed: "{metadata: {namespace: old, name: first}}", want: "Workspace old/first",
		},
		{
			reason: "A namespaced XR composes into its own.", xr: fixture.NamespacedXR(""),
			apiVersion: "tf.m.upbound.io/v1beta1", want: "Workspace team-a/w",
		},
	} {
		c := fixture.Composer(
			t,
			rig.Composer{XR: tc.xr, Earlier: fixture.Workspace("w", tc.apiVersion, "namespace: ns, name: w", "")},
		)
		for _, observed := range rig.Objects(t, tc.observed) {
			c.Observed = map[string]*fnv1.Resource{"w": {Resource: observed.Struct}}
		}
		if got := fixture.Snapshot(t, c.Request(t)).EarlierID("w").String(); got != tc.want {
			t.Errorf("%s Want %s, got %s", tc.reason, tc.want, got)
		}
	}
}

func TestUsageIsWhereCrossplaneHonoursIt(t *testing.T) {
	in := func(namespace, kind string) api.ID {
		id := api.ID{APIVersion: "tf.m.upbound.io/v1beta1", Kind: kind, Namespace: namespace, Name: "x"}
		if namespace == "" && kind != api.KindClusterProviderConfig {
			id.APIVersion = "tf.upbound.io/v1beta1"
		}
		return id
	}
	for _, tc := range []struct {
		of, by api.ID
		want   string
	}{
		{of: in("", api.KindProviderConfig), by: in("", api.KindWorkspace), want: "ClusterUsage u"},
		{of: api.SecretID("s", "x"), by: in("", api.KindProviderConfig), want: "Usage s/u"},
		{of: in("w", api.KindProviderConfig), by: in("w", api.KindWorkspace), want: "Usage w/u"},
		{of: in("", api.KindClusterProviderConfig), by: in("w", api.KindWorkspace), want: "Usage w/u"},
		{of: api.SecretID("s", "x"), by: in("w", api.KindWorkspace), want: "Usage w/u"},
	} {
		usage := api.Usage{Header: api.Header{ID: api.UsageID(tc.of, tc.by, "u")}, Of: tc.of, By: tc.by}
		if got := usage.ID.String(); got != tc.want {
			t.Errorf("of %s by %s: want %s, got %s", tc.of, tc.by, tc.want, got)
		}
		if diff := cmp.Diff(usage, api.Encode(usage, "", api.Meta{}).AsUsage()); diff != "" {
			t.Errorf("read back:\n%s", diff)
		}
	}
}
