package function_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/crypto/bcrypt"
	"google.golang.org/protobuf/proto"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const staff = "htpasswd: [{cost: 4, secret: {namespace: ns, name: auth}, users: [{from: {stepCredential: staff}, " +
	"everyKey: true}, {from: {stepCredential: one}}]}]"

func htpasswdComposer(t *testing.T, many, one keys) *rig.Composer {
	t.Helper()
	return fixture.Composer(t, rig.Composer{Input: staff, Credentials: map[string]keys{"staff": many, "one": one}})
}

func htpasswdLines(t *testing.T, rsp rig.Response) []string {
	t.Helper()
	return strings.Fields(only(t, rsp.Role("htpasswd")).Data()["auth"])
}

func TestHtpasswd(t *testing.T) {
	longest := strings.Repeat("é", 36)
	c := htpasswdComposer(t, keys{"b": fixture.Token + ":x\n", "c": longest},
		keys{"username": "a@x", "password": fixture.OtherToken})
	before := settle(t, c)
	file := rig.WriteFile(t, t.TempDir(), "auth", only(t, before.Role("htpasswd")).Data()["auth"])
	for login, valid := range map[[2]string]bool{
		{"a@x", fixture.OtherToken}: true, {"b", fixture.Token + ":x"}: true,
		{"c", longest}: true, {"b", fixture.Token}: false,
	} {
		_, err := rig.Output(exec.Command(rig.Need(t, "htpasswd"), "-vb", file, login[0], login[1]))
		wantEqual(t, login[0], valid, err == nil)
	}

	c.Credentials["staff"]["b"] = "rotated"
	old, now := htpasswdLines(t, before), htpasswdLines(t, settle(t, c))
	if now[0] != old[0] || now[1] == old[1] || now[2] != old[2] {
		t.Errorf("want only b to change: %v to %v", old, now)
	}

	c.Input, c.Credentials["staff"]["b"] = strings.Replace(staff, "cost: 4", "cost: 3", 1), "again"
	wantRefused(t, c, problem.InvalidInput, "must be from 4 to 12")

	c.Input = staff
	clear(c.Credentials["staff"])
	wantEqual(t, "with a source's last user gone", old[:1], htpasswdLines(t, settle(t, c)))
}

func TestObservedHash(t *testing.T) {
	valid, err := bcrypt.GenerateFromPassword([]byte(fixture.Token), 5)
	if err != nil {
		t.Fatal(err)
	}
	for hash, kept := range map[string]bool{
		string(valid): true, strings.Replace(string(valid), "$2a", "$2y", 1): true,
		string(valid) + "junk": false, strings.Replace(string(valid), "$05", "$31", 1): false, "plain": false,
	} {
		c := htpasswdComposer(t, keys{"a": fixture.Token}, keys{"username": "b", "password": fixture.Token})
		key := settle(t, c).Keys("")[0]
		observed := rig.SecretManifest("namespace: ns, name: auth", keys{"auth": "a:" + hash + "\n"})
		c.Observed[key].Resource = rig.Objects(t, observed)[0].Struct
		wantEqual(t, hash, kept, htpasswdLines(t, settle(t, c))[0] == "a:"+hash)
	}
}

func TestDamagedSourceKeepsItsUsersWhileOthersRotate(t *testing.T) {
	for code, damaged := range map[problem.Code]keys{
		problem.InvalidUser:   {"username": "c:d", "password": fixture.Token},
		problem.SourceDamaged: {"username": "c", "password": ""},
	} {
		c := htpasswdComposer(t, keys{"a": fixture.Token, "b": fixture.Token},
			keys{"username": "c", "password": fixture.Token})
		before := settle(t, c)
		c.Credentials["one"] = damaged
		sameDesired(t, before, wantWaiting(t, c, code, `step credential "one"`))

		c.Credentials["staff"] = keys{"a": fixture.OtherToken}
		old, now := htpasswdLines(t, before), htpasswdLines(t, wantWaiting(t, c, code))
		if len(now) != 2 || now[0] == old[0] || now[1] != old[2] {
			t.Errorf("want a rotated, b gone and c kept: %v to %v", old, now)
		}
	}
}

func TestWithdrawnSourceLosesItsUsersWhileAnotherWaits(t *testing.T) {
	user := func(name, admitted string) string {
		return rig.SecretManifest(
			"namespace: ns, name: "+name+", annotations: {"+credential.NamespacesAnnotation+": '"+admitted+"'}",
			keys{"username": name, "password": fixture.Token},
		)
	}
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("users: [a, b, c]"), Cluster: user("a", "*") + user("b", "*") + user("c", "*"),
		Input: "htpasswd: [{cost: 4, secret: {namespace: ns, name: auth}, " +
			"users: [{forEach: xr.spec.users, from: {secret: {namespace: ns, name: $(item)}}}]}]",
	})
	before := htpasswdLines(t, settle(t, c))
	// The first is missing, the second leaves the list, and the third shuts the tenant out.
	c.XR, c.Cluster = fixture.ClaimXR("users: [a, c]"), user("c", "team-b")
	wantEqual(t, "lines", before[:1], htpasswdLines(t, wantFalse(t, c, "Withdrawn", problem.NotAdmitted)))
}

func TestManyUsersFinishOverRetries(t *testing.T) {
	many := keys{}
	for i := range 500 {
		many[fmt.Sprint("user", i)] = rand.Text()
	}
	c := htpasswdComposer(t, many, keys{"username": "one", "password": fixture.Token})
	// Each call has time for a fraction of the hashes.
	c.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		ctx, cancel := context.WithTimeout(t.Context(), 600*time.Millisecond)
		defer cancel()
		request, _ := proto.Marshal(req)
		response, _, err := fixture.Function().Run(ctx, string(request))
		rsp := &fnv1.RunFunctionResponse{}
		if err != nil || proto.Unmarshal(response, rsp) != nil {
			t.Fatal(err)
		}
		return rsp
	}
	first := wantWaiting(t, c, problem.StillHashing)
	wantEqual(t, "not ready, and called again soon", true, first.HoldsBack() && first.GetMeta().GetTtl().GetSeconds() == 1)
	for tries := 0; !c.Reconcile(t).Available(); tries++ {
		if tries > 500 {
			t.Fatal("no progress")
		}
	}
	wantEqual(t, "lines", 501, len(htpasswdLines(t, settle(t, c))))
}
