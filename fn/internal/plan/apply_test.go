package plan_test

import (
	"maps"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	secretKey = "gitaccess-repo-s"
	configKey = "gitaccess-config-c"

	observedSecret = secretKey + ": {apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: s}}\n"
	app            = "app: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: ns, name: app}}\n"
)

var (
	secret     = api.Secret{Header: api.Header{ID: api.SecretID("ns", "s")}}
	secretItem = plan.Item{Key: secretKey, Object: secret}
	missing    = problem.New(problem.SourceMissing, "credential", "is gone", "")
)

// A world is what Apply finds. Earlier and observed map keys to manifests.
type world struct {
	inCluster         bool
	earlier, observed string
	cluster           string
	missingKinds      []string
}

// summary is an outcome, with each composed resource as its role.
type summary struct {
	Ready, NotReady, Withheld []string
	HeldBack                  bool
	Codes                     []problem.Code
}

// apply answers the queries as Crossplane would, and returns the last outcome.
func apply(t *testing.T, w world, p plan.Plan) plan.Outcome {
	t.Helper()
	c := rig.Composer{
		XR: fixture.ClusterXR(""), Earlier: w.earlier, Cluster: w.cluster, MissingKinds: w.missingKinds,
		Observed: map[string]*fnv1.Resource{},
	}
	if w.inCluster {
		c.XR = fixture.LiveXR("")
	}
	for _, all := range rig.Objects(t, w.observed) {
		for key := range all.GetFields() {
			c.Observed[key] = &fnv1.Resource{Resource: all.At("[" + key + "]").Struct}
		}
	}
	var outcome plan.Outcome
	c.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		outcome = plan.Apply(fixture.Snapshot(t, req), p, "helpers")
		return &fnv1.RunFunctionResponse{Requirements: api.Requirements(outcome.Queries)}
	}
	c.Run(t)
	return outcome
}

func summarize(o plan.Outcome) summary {
	s := summary{HeldBack: o.HeldBack, Codes: o.Problems.Codes(), Withheld: slices.Sorted(maps.Keys(o.Withheld))}
	for _, key := range slices.Sorted(maps.Keys(o.Composed)) {
		if o.Composed[key].Ready {
			s.Ready = append(s.Ready, names.RoleOf(key))
		} else {
			s.NotReady = append(s.NotReady, names.RoleOf(key))
		}
	}
	return s
}

type applyCase struct {
	reason string
	world  world
	plan   plan.Plan
	want   summary
}

func run(t *testing.T, cases []applyCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.reason, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, summarize(apply(t, tc.world, tc.plan)), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func items(all ...plan.Item) plan.Plan { return plan.Plan{Items: all} }

var (
	repo        = []string{"repo"}
	placeholder = []string{"waiting"}
)

func codes(all ...problem.Code) []problem.Code { return all }

func TestHolding(t *testing.T) {
	blocked := plan.Item{Key: secretKey, Blocked: missing}
	withdrawn := plan.Item{Key: secretKey, Blocked: missing, Withdrawn: true}
	afterSecret := plan.Plan{Items: []plan.Item{secretItem}, Edits: []plan.Edit{{Key: "app", After: []string{secretKey}}}}
	heldApp := plan.Plan{Edits: []plan.Edit{{Key: "app", Blocked: missing}}}
	run(t, []applyCase{
		{reason: "What has no item is deleted.", world: world{observed: observedSecret}},
		{
			reason: "A blocked item stays as it was.", world: world{observed: observedSecret}, plan: items(blocked),
			want: summary{Ready: repo, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "With nothing else of ours, a placeholder shows that one is held back.", plan: items(blocked),
			want: summary{NotReady: placeholder, HeldBack: true, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "Any other resource of ours can show it.", plan: items(plan.Item{Blocked: missing}, secretItem),
			want: summary{NotReady: repo, HeldBack: true, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "A withdrawn item goes.", world: world{observed: observedSecret}, plan: items(withdrawn),
			want: summary{NotReady: placeholder, HeldBack: true, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "A new resource whose edit is blocked is withheld.", world: world{earlier: app}, plan: heldApp,
			want: summary{NotReady: placeholder, Withheld: []string{"app"}, HeldBack: true, Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "A live one never is.", world: world{earlier: app, observed: app}, plan: heldApp,
			want: summary{Codes: codes(problem.SourceMissing)},
		},
		{
			reason: "A render shows an Application with its Secret.", world: world{earlier: app}, plan: afterSecret,
			want: summary{Ready: repo},
		},
		{
			reason: "In a cluster the Secret comes first.", world: world{inCluster: true, earlier: app}, plan: afterSecret,
			want: summary{NotReady: repo, Withheld: []string{"app"}, HeldBack: true, Codes: codes(problem.AwaitedSecret)},
		},
		{
			reason: "Then the Application follows.", world: world{inCluster: true, earlier: app, observed: observedSecret},
			plan: afterSecret, want: summary{Ready: repo},
		},
	})
}

func TestObstacles(t *testing.T) {
	external := plan.Item{
		Key:    secretKey,
		Object: api.ExternalSecret{Header: api.Header{ID: api.ExternalSecretID("ns", "s")}},
	}
	observedExternal := func(status, reason string) world {
		return world{observed: secretKey + ": {apiVersion: external-secrets.io/v1, kind: ExternalSecret, " +
			"status: {conditions: [{type: Ready, status: '" + status + "', reason: " + reason + "}]}}"}
	}
	named := plan.Item{Key: secretKey, Object: secret, NamedBy: "secret.name"}
	namedInObject := plan.Item{Key: secretKey, NamedBy: "name", Object: api.Wrapper{
		Header: api.Header{ID: api.WrapperID("", "o")}, ConfigName: "default", Manifest: secret,
	}}
	const theirs = "theirs: {apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: s}}"
	taken := summary{NotReady: placeholder, HeldBack: true, Codes: codes(problem.NameTaken)}
	run(t, []applyCase{
		{
			reason: "A kind that the cluster has is composed.", world: world{inCluster: true}, plan: items(external),
			want: summary{NotReady: repo},
		},
		{
			reason: "One that it lacks is not.", world: world{inCluster: true, missingKinds: []string{"ExternalSecret"}},
			plan: items(external), want: summary{NotReady: placeholder, HeldBack: true, Codes: codes(problem.KindMissing)},
		},
		{
			reason: "A render has no schemas.", world: world{missingKinds: []string{"ExternalSecret"}},
			plan: items(external), want: summary{NotReady: repo},
		},
		{
			reason: "Nor has a render of an XR from a cluster.",
			world:  world{inCluster: true, missingKinds: []string{"ExternalSecret", "ConfigMap"}},
			plan:   items(external), want: summary{NotReady: repo},
		},
		{
			reason: "A working ExternalSecret is ready.", world: observedExternal("True", "SecretSynced"),
			plan: items(external), want: summary{Ready: repo},
		},
		{
			reason: "A failing store is told.", world: observedExternal("False", "SecretSyncedError"),
			plan: items(external), want: summary{NotReady: repo, Codes: codes(problem.NotSynced)},
		},
		{reason: "A free name is taken.", plan: items(named), want: summary{Ready: repo}},
		{
			reason: "Someone else's is not.",
			world:  world{cluster: fixture.TokenSecret("namespace: ns, name: s")},
			plan:   items(named),
			want:   taken,
		},
		{reason: "Nor is an earlier step's.", world: world{earlier: theirs}, plan: items(named), want: taken},
		{
			reason: "Nor one in its Object.",
			world:  world{earlier: fixture.Wrapped(theirs)},
			plan:   items(namedInObject),
			want:   taken,
		},
	})
}

// Without schemas, Crossplane fails the query for an object of a missing kind, and so applies nothing.
func TestKindIsTriedWhereThereAreNoSchemas(t *testing.T) {
	c := rig.Composer{XR: fixture.LiveXR("")}
	req := c.Request(t)
	req.Meta.Capabilities = nil
	id := api.ExternalSecretID("ns", "s")
	outcome := plan.Apply(fixture.Snapshot(t, req),
		items(plan.Item{Key: secretKey, Object: api.ExternalSecret{Header: api.Header{ID: id}}}), "n")
	if !slices.Equal(outcome.Queries, []api.Query{api.ByName(id)}) || outcome.Composed[secretKey] != nil {
		t.Errorf("want only a query for the object, got %+v", outcome)
	}
}
