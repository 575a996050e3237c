package function

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/go-logr/logr/funcr"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	token      = rig.Marker + "-token"
	otherToken = rig.Marker + "-other"
	network    = "https://gitlab.com/acme/network.git"

	gitlab   = "credentials: [{name: git, scopes: ['https://gitlab.com/acme/']}]\n"
	declared = "terraform: {providerConfig: {}}\n"
	listApps = "argocd: {repositories: [{url: 'https://gitlab.com/acme/apps.git'}]}\n"
)

func clusterXR(spec string) string {
	return "{apiVersion: example.org/v1, kind: X, metadata: {name: demo, uid: u1}, spec: {" + spec + "}}"
}

func claimXR(spec string) string { return clusterXR("claimRef: {namespace: team-a}, " + spec) }

func namespacedXR(spec string) string {
	return "{apiVersion: example.org/v1, kind: X, metadata: {name: demo, namespace: team-a}, spec: {" + spec + "}}"
}

// workspaceOf returns a line of Composer.Earlier.
func workspaceOf(key, apiVersion, metadata, spec string) string {
	return fmt.Sprintf("%s: {apiVersion: %s, kind: Workspace, metadata: {%s}, spec: {%s}}\n", key, apiVersion, metadata, spec)
}

func remoteSpec(source string) string {
	return "forProvider: {source: Remote, module: " + rig.Quote(source) + "}"
}

func remote(key, source string) string {
	return workspaceOf(key, "tf.upbound.io/v1beta1", "", remoteSpec(source))
}

func namespacedWorkspace() string {
	return workspaceOf("w", "tf.m.upbound.io/v1beta1", "", remoteSpec(network))
}

func inline(key, code string) string {
	return workspaceOf(key, "tf.upbound.io/v1beta1", "", "forProvider: {source: Inline, module: "+rig.Quote(code)+"}")
}

func moduleBlocks(sources ...string) string {
	var code strings.Builder
	for i, source := range sources {
		fmt.Fprintf(&code, "module \"m%d\" {\n  source = %q\n}\n", i, source)
	}
	return code.String()
}

func defaultConfig(spec string) string {
	return "---\n{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, spec: {" + spec + "}}\n"
}

func s3(key string) string {
	return "configuration: " + rig.Quote("terraform {\n  backend \"s3\" {\n    key = \""+key+"\"\n  }\n}\n")
}

func tokenSecret(metadata string) string {
	return rig.SecretManifest(metadata, map[string]string{"token": token})
}

// newComposer fills in what a test leaves out. Every call through it is also
// checked for leaks.
func newComposer(tb testing.TB, c rig.Composer) *rig.Composer {
	tb.Helper()
	if c.XR == "" {
		c.XR = clusterXR("")
	}
	if c.Credentials == nil {
		c.Credentials = map[string]map[string]string{"git": {"token": token}, "other": {"token": otherToken}}
	}
	c.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		tb.Helper()
		var log strings.Builder
		f := &Function{TTL: time.Minute, Log: logging.NewLogrLogger(funcr.New(func(_, line string) { log.WriteString(line) }, funcr.Options{Verbosity: 9}))}
		rsp := call(tb, f, req)
		if public := withoutSecretData(req, rsp, strings.Contains(c.Input, "exposeCredentials: true")); log.Len() == 0 || rig.Leaks(public+log.String()) {
			tb.Errorf("nothing was logged, or a secret is outside a Secret's data:\n%s\n%s", public, log.String())
		}
		return rsp
	}
	return &c
}

func call(tb testing.TB, f *Function, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	tb.Helper()
	request, err := proto.Marshal(req)
	if err != nil {
		tb.Fatal(err)
	}
	response, err := f.Run(tb.Context(), string(request))
	if err != nil {
		tb.Fatal(err)
	}
	rsp := &fnv1.RunFunctionResponse{}
	if err := proto.Unmarshal(response, rsp); err != nil {
		tb.Fatal(err)
	}
	return rsp
}

// withoutSecretData also leaves out what merely passed through.
func withoutSecretData(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, exposed bool) string {
	rsp = proto.CloneOf(rsp)
	for key, resource := range rsp.GetDesired().GetResources() {
		o := rig.Object{Struct: resource.GetResource()}
		if exposed && o.Text("kind") == "Object" {
			o = o.At("spec.forProvider.manifest")
		}
		if proto.Equal(resource, req.GetDesired().GetResources()[key]) {
			delete(rsp.GetDesired().GetResources(), key)
		} else if o.Text("kind") == "Secret" {
			delete(o.GetFields(), "data")
		}
	}
	return rig.ToJSON(rsp)
}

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
	return settle(t, newComposer(t, c))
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

func wantRefused(t *testing.T, c *rig.Composer, parts ...string) {
	t.Helper()
	rsp := c.Reconcile(t)
	if len(rsp.GetResults()) != 1 || rsp.Fatal() == "" || len(rsp.Role("repo"))+len(rsp.Role("files")) > 0 {
		t.Fatalf("want one Fatal result with %q, got %v and the condition %q", parts, rsp.GetResults(), rsp.Message())
	}
	wantText(t, rsp.Fatal(), parts...)
}

func wantWaiting(t *testing.T, c *rig.Composer, parts ...string) rig.Response {
	t.Helper()
	rsp := c.Reconcile(t)
	if rsp.Fatal() != "" || rsp.Available() {
		t.Fatalf("want a False condition with %q and no Fatal, got %v and %q", parts, rsp.GetResults(), rsp.Message())
	}
	wantText(t, rsp.Message(), parts...)
	return rsp
}

func only(t *testing.T, objects []rig.Object) rig.Object {
	t.Helper()
	if len(objects) != 1 {
		t.Fatalf("want one object, got %d", len(objects))
	}
	return objects[0]
}

// A refusal is an input and what its Fatal result has to say.
type refusal struct {
	rig.Composer
	want string
}

func testRefusals(t *testing.T, cases map[string]refusal) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { wantRefused(t, newComposer(t, tc.Composer), tc.want) })
	}
}
