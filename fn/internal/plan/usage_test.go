package plan_test

import (
	"slices"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

const (
	guardedSecret = secretKey + ": {apiVersion: v1, kind: Secret, data: {password: cA==}, " +
		"metadata: {namespace: ns, name: s, labels: {crossplane.io/in-use: 'true'}}}\n"
	// oldUsage is of the Secret, by app, as format version 1 marks it.
	oldUsage = "gitaccess-usage-old: {apiVersion: protection.crossplane.io/v1beta1, kind: Usage, " +
		"metadata: {namespace: ns, annotations: {" + plan.WorkspaceAnnotation + ": app}}, spec: {" +
		"of: {apiVersion: v1, kind: Secret, resourceRef: {name: s}}, " +
		"by: {apiVersion: argoproj.io/v1alpha1, kind: Application, resourceRef: {name: app}}}}\n"
)

var configItem = plan.Item{Key: configKey, Object: api.Config{Header: api.Header{
	ID: api.ID{APIVersion: "tf.upbound.io/v1beta1", Kind: "ProviderConfig", Name: "c"},
}}}

func TestUsages(t *testing.T) {
	using := func(uses ...plan.Use) plan.Plan { return plan.Plan{Items: []plan.Item{secretItem}, Uses: uses} }
	byApp, ofApp := plan.Use{Of: secretKey, By: "app"}, plan.Use{Of: "app", By: secretKey}
	held := plan.Plan{Items: []plan.Item{secretItem}, Edits: []plan.Edit{{Key: "app", Blocked: missing}}}
	guarded := []string{"repo", "usage"}
	run(t, []applyCase{
		{reason: "A use comes to a Usage.", world: world{earlier: app}, plan: using(byApp), want: summary{Ready: guarded}},
		{reason: "One whose user will not exist does not.", plan: using(byApp), want: summary{Ready: repo}},
		{
			reason: "Nor does one that closes a cycle.", world: world{earlier: app}, plan: using(ofApp, byApp),
			want: summary{Ready: guarded},
		},
		{
			reason: "A Usage that nothing asks for goes.", world: world{earlier: app, observed: app + guardedSecret + oldUsage},
			plan: using(), want: summary{Ready: repo},
		},
		{
			reason: "It stays while its user is held.", world: world{earlier: app, observed: app + guardedSecret + oldUsage},
			plan: held, want: summary{Ready: guarded, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "It stays while a dropped user exists.",
			world: world{
				observed: guardedSecret + oldUsage,
				cluster:  app[len("app: "):],
			},
			plan: using(),
			want: summary{Ready: guarded},
		},
		{
			reason: "It goes once that is gone.", world: world{observed: guardedSecret + oldUsage}, plan: using(),
			want: summary{Ready: repo},
		},
	})
}

func TestOldUsageGivesWayOnceTheNewOneProtects(t *testing.T) {
	p := plan.Plan{Items: []plan.Item{secretItem, configItem}, Uses: []plan.Use{{Of: secretKey, By: configKey}}}
	w := world{earlier: app, observed: app + guardedSecret + oldUsage}
	var newKey string
	for key, c := range apply(t, w, p).Composed {
		if c.Origin == configKey {
			newKey = key
		}
	}
	for status, wantOld := range map[string]bool{
		"": true, "{type: Ready, status: 'False'}": true,
		"{type: Ready, status: 'True'}": false,
	} {
		w.observed = app + guardedSecret + oldUsage + newKey + ": {kind: Usage, status: {conditions: [" + status + "]}}"
		if gotOld := apply(t, w, p).Composed["gitaccess-usage-old"] != nil; gotOld != wantOld {
			t.Errorf("with the new Usage's condition %q, want the old one %t, got %t", status, wantOld, gotOld)
		}
	}
}

func TestGuardedSecretLosesItsValuesAndGoesLater(t *testing.T) {
	outcome := apply(t, world{earlier: app, observed: app + guardedSecret + oldUsage}, plan.Plan{})
	if got := summarize(outcome).Ready; !slices.Equal(got, repo) {
		t.Fatalf("want the Secret without its Usage, got %v", got)
	}
	if data := api.Encode(outcome.Composed[secretKey].Object, "", api.Meta{}).Data(); len(data) > 0 {
		t.Errorf("the Secret still has %d keys", len(data))
	}
	if later := apply(t, world{earlier: app, observed: app + guardedSecret}, plan.Plan{}); len(later.Composed) > 0 {
		t.Errorf("with the Usage gone, want nothing, got %v", summarize(later))
	}
}
