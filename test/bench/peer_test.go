//go:build bench

package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/function-git-access/function-git-access/test/rig"
)

const sameJob = `credentials: [{name: git, scopes: ["https://gitlab.com/acme/"]}]
terraform: {providerConfig: {}, usages: false}
argocd: {repositories: [{forEach: xr.spec.repositories, url: $(item.url), name: $(item.name)}]}`

func job(n, unrelated int) rig.Composer {
	// About 5 kB of small fields, as a managed resource has.
	fields := rig.Repeat(45, "rule#: {id: rule-#, enabled: true, days: #, prefix: logs/archive/#/}, ")
	return rig.Composer{
		XR:    xr("repositories: [" + rig.Repeat(n, "{name: app-#, url: 'https://gitlab.com/acme/app-#.git'}, ") + "]"),
		Input: sameJob,
		Earlier: workspaces(n, "forProvider: {source: Remote, module: 'https://gitlab.com/acme/module-#.git?ref=v1'}") +
			rig.Repeat(unrelated, "u#: {apiVersion: s3.example.org/v1, kind: Bucket, spec: {forProvider: {"+fields+"}}}\n"),
		Credentials: map[string]map[string]string{"git": {"username": "deploy", "password": "s3cret/+ token"}},
	}
}

// outcome is what the job comes to, whatever things are named.
func outcome(rsp rig.Response) []string {
	var lines []string
	for _, key := range rsp.Keys("") {
		switch o := rsp.Resource(key); {
		case o.Text("kind") == "Workspace":
			lines = append(lines, fmt.Sprint(key, o.Text("spec.forProvider.module"), rsp.FilesOf(key)))
		case o.Text("metadata.namespace") == "argocd":
			lines = append(lines, fmt.Sprint(rig.ToJSON(o.Get("metadata.labels")), o.Data()))
		default:
			lines = append(lines, o.Text("kind"))
		}
	}
	slices.Sort(lines)
	return lines
}

func BenchmarkSameJob(b *testing.B) {
	for _, size := range []struct{ n, unrelated, callers int }{
		{1, 0, 1}, {10, 0, 1}, {100, 0, 1}, {1000, 0, 1},
		{10, 200, 1}, {10, 200, 64},
	} {
		b.Run(fmt.Sprintf("n=%d,unrelated=%d,callers=%d", size.n, size.unrelated, size.callers), func(b *testing.B) {
			ours, peer := startOurs(b), startPeer(b)
			template := rig.Objects(b, "{apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, "+
				"source: Inline, inline: {template: "+
				rig.Quote(rig.ReadFile(b, "testdata", "same-job.gotmpl"))+"}}")[0]
			ourJob, peerJob := job(size.n, size.unrelated), job(size.n, size.unrelated)
			ourJob.Call = ours.call
			peerJob.Call = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
				req.Input = template.Struct
				rsp := peer.call(req)
				if len(rsp.GetRequirements().GetResources()) == 0 {
					rsp.Requirements = nil
				}
				return rsp
			}
			ourRequest, ourResponse := settled(b, &ourJob)
			peerRequest, peerResponse := settled(b, &peerJob)
			if diff := cmp.Diff(outcome(peerResponse), outcome(ourResponse)); diff != "" {
				b.Fatalf("the two compose different things:\n%s", diff)
			}
			cpu := measureInTurns(size.callers,
				load{server: ours, request: ourRequest}, load{server: peer, prefix: "peer-", request: peerRequest})
			b.ReportMetric(cpu[1]/cpu[0], "times-less-cpu")
		})
	}
}

// BenchmarkDefaults is the same job with Usages, which the peer's template does not compose.
func BenchmarkDefaults(b *testing.B) {
	for _, n := range []int{1, 10, 100, 1000} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			s, c := startOurs(b), job(n, 0)
			c.Call, c.Input = s.call, strings.Replace(c.Input, ", usages: false", "", 1)
			req, _ := settled(b, &c)
			s.measure(req)
		})
	}
}

// BenchmarkSoak reports memory over two minutes. Each second has new passwords
// and new Inline modules, so that the caches have to forget.
func BenchmarkSoak(b *testing.B) {
	s := startOurs(b)
	calls := 0
	for second := 1; second <= 120; second++ {
		c := job(10, 20)
		c.Call = s.call
		c.Earlier += rig.Repeat(
			500,
			fmt.Sprintf("i#: {apiVersion: tf.upbound.io/v1beta1, kind: Workspace, spec: {forProvider: {source: Inline, module: "+
				`'module "m" { source = "https://gitlab.com/acme/m#.git?ref=v%d" }'}}}`+"\n", second),
		)
		c.Input += "\nhtpasswd: [{cost: 4, secret: {namespace: a, name: a}, users: [{from: {stepCredential: git}}]}]"
		c.Credentials["git"]["password"] = fmt.Sprint("password-", second)
		req, _ := settled(b, &c)
		if calls += len(s.drive(req, 16, time.Second)); second%30 == 0 {
			b.ReportMetric(s.megabytes("VmRSS"), fmt.Sprintf("MB-at-%03ds", second))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(calls), "calls")
	b.ReportMetric(s.megabytes("VmHWM"), "peak-MB")
}
