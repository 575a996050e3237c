package function

import (
	"context"
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/crypto/bcrypt"
	"google.golang.org/protobuf/proto"

	"github.com/function-git-access/function-git-access/test/rig"
)

const staff = "htpasswd: [{cost: 4, secret: {namespace: ns, name: auth}, users: [{from: {stepCredential: staff}, everyKey: true}, {from: {stepCredential: one}}]}]"

func htpasswdComposer(t *testing.T, many, one keys) *rig.Composer {
	t.Helper()
	return newComposer(t, rig.Composer{Input: staff, Credentials: map[string]keys{"staff": many, "one": one}})
}

func htpasswdLines(t *testing.T, rsp rig.Response) []string {
	t.Helper()
	return strings.Fields(only(t, rsp.Role("htpasswd")).Data()["auth"])
}

func TestHtpasswd(t *testing.T) {
	longest := strings.Repeat("é", 36)
	c := htpasswdComposer(t, keys{"b": token + ":x\n", "c": longest}, keys{"username": "a@x", "password": otherToken})
	before := settle(t, c)
	file := rig.WriteFile(t, t.TempDir(), "auth", only(t, before.Role("htpasswd")).Data()["auth"])
	for login, valid := range map[[2]string]bool{{"a@x", otherToken}: true, {"b", token + ":x"}: true, {"c", longest}: true, {"b", token}: false} {
		_, err := rig.Output(exec.Command(rig.Need(t, "htpasswd"), "-vb", file, login[0], login[1]))
		wantEqual(t, login[0], valid, err == nil)
	}

	c.Credentials["staff"]["b"] = "rotated"
	old, now := htpasswdLines(t, before), htpasswdLines(t, settle(t, c))
	if now[0] != old[0] || now[1] == old[1] || now[2] != old[2] {
		t.Errorf("want only b to change: %v to %v", old, now)
	}

	c.Input, c.Credentials["staff"]["b"] = strings.Replace(staff, "cost: 4", "cost: 3", 1), "again"
	wantRefused(t, c, "must be from 4 to 12")

	c.Input = staff
	clear(c.Credentials["staff"])
	wantEqual(t, "with a source's last user gone", old[:1], htpasswdLines(t, settle(t, c)))
}

func TestObservedHash(t *testing.T) {
	valid, err := bcrypt.GenerateFromPassword([]byte(token), 5)
	if err != nil {
		t.Fatal(err)
	}
	for hash, kept := range map[string]bool{
		string(valid): true, strings.Replace(string(valid), "$2a", "$2y", 1): true,
		string(valid) + "junk": false, strings.Replace(string(valid), "$05", "$31", 1): false, "plain": false,
	} {
		c := htpasswdComposer(t, keys{"a": token}, keys{"username": "b", "password": token})
		key := settle(t, c).Keys("")[0]
		c.Observed[key].Resource = rig.Objects(t, rig.SecretManifest("namespace: ns, name: auth", keys{"auth": "a:" + hash + "\n"}))[0].Struct
		wantEqual(t, hash, kept, htpasswdLines(t, settle(t, c))[0] == "a:"+hash)
	}
}

func TestBadUsersChangeNothing(t *testing.T) {
	for _, tc := range []struct{ username, password, want string }{
		{"a:b", token, "username that breaks the file"}, {"#a", token, "username that breaks the file"}, {"a\x00", token, "username that breaks the file"},
		{"<path:a/b#user>", token, "placeholder"}, {"x", "<no value>", "placeholder"}, {"x", "", "has an empty one"},
		{"x", strings.Repeat("p", 73), "more than 72 bytes"}, {"a", token, "the same username"},
	} {
		c := htpasswdComposer(t, keys{"a": token}, keys{"username": "b", "password": token})
		before := settle(t, c)
		c.Credentials["one"] = keys{"username": tc.username, "password": tc.password}
		sameDesired(t, before, wantWaiting(t, c, `step credential "one"`, tc.want))
	}
}

func TestHtpasswdNames(t *testing.T) {
	testRefusals(t, map[string]refusal{
		"SomeoneElses":  {rig.Composer{Input: staff, Cluster: tokenSecret("namespace: ns, name: auth")}, "exists and is not this XR's"},
		"EarlierStep":   {rig.Composer{Input: staff, Earlier: "s: {apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: auth}}"}, "composed by an earlier step"},
		"ArgoCDsSecret": {rig.Composer{Input: strings.Replace(staff, "auth", "argocd-secret", 1)}, "Argo CD's own Secret"},
	})
}

func TestManyUsersFinishOverRetries(t *testing.T) {
	many := keys{}
	for i := range 500 {
		many[fmt.Sprint("user", i)] = rand.Text()
	}
	c := htpasswdComposer(t, many, keys{"username": "one", "password": token})
	// Each call has time for a fraction of the hashes.
	c.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		request, _ := proto.Marshal(req)
		response, err := (&Function{Log: logging.NewNopLogger(), TTL: time.Minute}).Run(ctx, string(request))
		rsp := &fnv1.RunFunctionResponse{}
		if err != nil || proto.Unmarshal(response, rsp) != nil {
			t.Fatal(err)
		}
		return rsp
	}
	first := wantWaiting(t, c, "still hashing")
	wantEqual(t, "not ready, and called again soon", true, first.HoldsBack() && first.GetMeta().GetTtl().GetSeconds() == 1)
	for tries := 0; !c.Reconcile(t).Available(); tries++ {
		if tries > 500 {
			t.Fatal("no progress")
		}
	}
	wantEqual(t, "lines", 501, len(htpasswdLines(t, settle(t, c))))
}
