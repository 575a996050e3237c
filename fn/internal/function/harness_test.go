package function_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// settle reconciles, wants every credential available, and checks that the
// response fed back changes nothing.
func settle(t *testing.T, c *rig.Composer) rig.Response {
	t.Helper()
	first := c.Reconcile(t)
	if !first.Available() || first.HoldsBack() {
		t.Fatalf("want an available condition, got %q", first.Message())
	}
	second := c.Reconcile(t)
	sameDesired(t, first, second)
	if len(second.GetResults()) > 0 || second.Message() != first.Message() {
		t.Errorf("a settled call has the results %v and the message %q", second.GetResults(), second.Message())
	}
	return first
}

func run(t *testing.T, c rig.Composer) rig.Response {
	t.Helper()
	return settle(t, fixture.Composer(t, c))
}

func sameDesired(t *testing.T, want, got rig.Response) {
	t.Helper()
	if diff := cmp.Diff(want.GetDesired(), got.GetDesired(), protocmp.Transform()); diff != "" {
		t.Errorf("the desired state changed:\n%s", diff)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in %q", part, got)
		}
	}
}

func wantEqual[T string | int | bool | []string | map[string]string](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: -want +got:\n%s", what, diff)
	}
}

// wantRefused reconciles, and wants one Fatal result with this code.
func wantRefused(t *testing.T, c *rig.Composer, code problem.Code, parts ...string) {
	t.Helper()
	rsp := c.Reconcile(t)
	if len(rsp.GetResults()) != 1 || rsp.Fatal() == "" || len(secretsOf(rsp)) > 0 {
		t.Fatalf("want one Fatal result, got %v and the condition %q", rsp.GetResults(), rsp.Message())
	}
	wantText(t, rsp.Fatal(), append(parts, "["+string(code)+"]")...)
}

// wantFalse reconciles, and wants no Fatal result but a False condition with this reason and code.
func wantFalse(t *testing.T, c *rig.Composer, reason string, code problem.Code, parts ...string) rig.Response {
	t.Helper()
	rsp := c.Reconcile(t)
	if rsp.Fatal() != "" || rsp.Available() || rsp.Reason() != reason || !slices.Contains(rsp.Codes(), string(code)) {
		t.Fatalf("want %s with %s, got %s with %q", reason, code, rsp.Reason(), rsp.Message())
	}
	wantText(t, rsp.Message(), parts...)
	return rsp
}

func wantWaiting(t *testing.T, c *rig.Composer, code problem.Code, parts ...string) rig.Response {
	t.Helper()
	return wantFalse(t, c, "Waiting", code, parts...)
}

// othersKeys returns the keys of the earlier steps' resources that were not withheld.
func othersKeys(rsp rig.Response) []string {
	return slices.DeleteFunc(rsp.Keys(""), func(key string) bool { return strings.HasPrefix(key, "gitaccess-") })
}

func only(t *testing.T, objects []rig.Object) rig.Object {
	t.Helper()
	if len(objects) != 1 {
		t.Fatalf("want one object, got %d", len(objects))
	}
	return objects[0]
}
