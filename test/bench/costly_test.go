//go:build bench

package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/test/costly"
	"github.com/function-git-access/function-git-access/test/rig"
)

// The bounds that docs/performance.md states.
const (
	maxCPU       = 250 * time.Millisecond
	maxMegabytes = 64
	podMegabytes = 256 << 20 / 1e6
	maxWait      = time.Second
)

// lastRequest returns the request that has all that the XR asks for. The server that finds it is
// not the one that is measured, whose caches stay empty.
func lastRequest(b *testing.B, c rig.Composer) *fnv1.RunFunctionRequest {
	b.Helper()
	c.Call = startOurs(b).call
	req, _ := c.Run(b)
	return req
}

// BenchmarkCostly reports the CPU of one call, and how far it raises the peak memory.
func BenchmarkCostly(b *testing.B) {
	for _, tc := range costly.Cases {
		b.Run(tc.Name, func(b *testing.B) {
			req, s := lastRequest(b, tc.Composer()), startOurs(b)
			cpuBefore, memoryBefore := s.cpu(), s.megabytes("VmHWM")
			s.call(req)
			cpu, memory := s.cpu()-cpuBefore, s.megabytes("VmHWM")-memoryBefore
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(cpu), "cpu-ms")
			b.ReportMetric(memory, "more-MB")
			if cpu > maxCPU || memory > maxMegabytes {
				b.Errorf("it took %s and %.0f MB", cpu, memory)
			}
		})
	}
}

// BenchmarkNeighbour reports how long a usual XR waits while eight callers repeat a costly
// request, and sixteen XRs hash new users.
func BenchmarkNeighbour(b *testing.B) {
	for _, tc := range costly.Cases {
		b.Run(tc.Name, func(b *testing.B) {
			req, usual, s := lastRequest(b, tc.Composer()), lastRequest(b, job(10, 20)), startOurs(b)
			const duration = 3 * time.Second
			ctx, cancel := context.WithCancel(b.Context())
			var hashing, others sync.WaitGroup
			for range 16 {
				users := newUsers(b)
				hashing.Go(func() {
					for ctx.Err() == nil {
						_, _ = fnv1.NewFunctionRunnerServiceClient(s.conn).RunFunction(ctx, users)
					}
				})
			}
			others.Go(func() { s.drive(req, 8, duration) })
			longest := slices.Max(s.drive(usual, 1, duration))
			others.Wait()
			cancel()
			hashing.Wait()

			peak := s.megabytes("VmHWM")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(longest), "longest-ms")
			b.ReportMetric(peak, "peak-MB")
			if longest > maxWait || peak > podMegabytes {
				b.Errorf("a usual XR waited %s, and the server took %.0f MB", longest, peak)
			}
		})
	}
}

func newUsers(b *testing.B) *fnv1.RunFunctionRequest {
	b.Helper()
	users := map[string]string{}
	for i := range 1000 {
		users[fmt.Sprint("user", i)] = rand.Text()
	}
	c := rig.Composer{
		XR: xr(""), Credentials: map[string]map[string]string{"users": users},
		Input: "htpasswd: [{secret: {namespace: a, name: a}, users: [{from: {stepCredential: users}, everyKey: true}]}]",
	}
	return c.Request(b)
}
