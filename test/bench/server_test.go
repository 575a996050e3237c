//go:build bench

// Package bench measures the built binary from outside: over gRPC beside
// function-go-templating, and on the command line.
package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	maxMessageSize = 64 << 20
	warmUp         = 300 * time.Millisecond
	measureFor     = 3 * time.Second
)

// A server is a fresh process, so that its peak memory is one case's.
type server struct {
	*rig.Process
	b    *testing.B
	conn *grpc.ClientConn
}

func start(b *testing.B, cmd *exec.Cmd, address string) server {
	b.Helper()
	rig.RequireIsolation(b)
	s := server{Process: rig.Serve(b, cmd, address), b: b}
	var err error
	if s.conn, err = grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageSize))); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = s.conn.Close() })
	return s
}

func startOurs(b *testing.B) server {
	b.Helper()
	address := rig.FreeAddress()
	return start(b, rig.FunctionCommand(rig.Bin("function-git-access-server"), address), address)
}

func startPeer(b *testing.B) server {
	b.Helper()
	address := rig.FreeAddress()
	return start(b, exec.Command(rig.Bin("benchmark-peer"), "--insecure", "--address", address,
		"--max-recv-message-size=16"), address)
}

func (s server) call(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	rsp, err := fnv1.NewFunctionRunnerServiceClient(s.conn).RunFunction(s.b.Context(), req)
	if err != nil {
		s.b.Fatal(err)
	}
	return rsp
}

// cpu sums the scheduler's count for each thread, which is finer than a tick.
func (s server) cpu() time.Duration {
	var total time.Duration
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.PID()))
	for _, thread := range threads {
		if content, err := os.ReadFile(thread); err == nil {
			nanoseconds, _ := strconv.ParseInt(strings.Fields(string(content))[0], 10, 64)
			total += time.Duration(nanoseconds)
		}
	}
	return total
}

// megabytes reads VmHWM, the peak resident memory, or VmRSS, the present.
func (s server) megabytes(field string) float64 {
	status := rig.ReadFile(s.b, fmt.Sprintf("/proc/%d/status", s.PID()))
	kilobytes, _ := strconv.ParseFloat(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(status)[1], 64)
	return kilobytes * 1024 / 1e6
}

// drive calls for a while, and returns each call's latency. The messages stay
// encoded as unknown fields, so that the client takes little of the machine.
func (s server) drive(req *fnv1.RunFunctionRequest, callers int, duration time.Duration) []time.Duration {
	encoded, err := proto.Marshal(req)
	if err != nil {
		s.b.Fatal(err)
	}
	latencies := make([][]time.Duration, callers)
	var group sync.WaitGroup
	for i := range callers {
		group.Go(func() {
			raw := &emptypb.Empty{}
			raw.ProtoReflect().SetUnknown(encoded)
			for end := time.Now().Add(duration); time.Now().Before(end); {
				begin := time.Now()
				if err := s.conn.Invoke(s.b.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, raw,
					&emptypb.Empty{}); err != nil {
					s.b.Error(err)
					return
				}
				latencies[i] = append(latencies[i], time.Since(begin))
			}
		})
	}
	group.Wait()
	return slices.Sorted(slices.Values(slices.Concat(latencies...)))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// A load is a server, and the request that it is measured with. Its figures have the prefix.
type load struct {
	server
	prefix  string
	request *fnv1.RunFunctionRequest
}

// measure reports the figures of one server with one caller.
func (s server) measure(req *fnv1.RunFunctionRequest) {
	measureInTurns(1, load{server: s, request: req})
}

// measureInTurns reports each load's figures, and returns its CPU a call. The machine's speed drifts within
// seconds, so short turns make a fairer comparison than one run after the other.
func measureInTurns(callers int, loads ...load) []float64 {
	turns := 10
	if callers > 1 {
		// One round of so many callers can take the peer longer than all of the time.
		turns = 1
	}
	before, latencies := make([]time.Duration, len(loads)), make([][]time.Duration, len(loads))
	for i, l := range loads {
		l.drive(l.request, 1, warmUp)
		before[i] = l.cpu()
	}
	for range turns {
		for i, l := range loads {
			latencies[i] = append(latencies[i], l.drive(l.request, callers, measureFor/time.Duration(turns))...)
		}
	}
	cpuPerCall := make([]float64, len(loads))
	for i, l := range loads {
		cpuPerCall[i] = l.report(l.cpu()-before[i], latencies[i])
	}
	return cpuPerCall
}

func (l load) report(cpu time.Duration, latencies []time.Duration) (cpuPerCall float64) {
	if len(latencies) == 0 {
		l.b.FailNow()
	}
	slices.Sort(latencies)
	cpuPerCall = milliseconds(cpu) / float64(len(latencies))
	l.b.ReportMetric(0, "ns/op")
	l.b.ReportMetric(cpuPerCall, l.prefix+"cpu-ms")
	l.b.ReportMetric(milliseconds(latencies[len(latencies)/2]), l.prefix+"p50-ms")
	l.b.ReportMetric(milliseconds(latencies[len(latencies)*99/100]), l.prefix+"p99-ms")
	l.b.ReportMetric(l.megabytes("VmHWM"), l.prefix+"peak-MB")
	return cpuPerCall
}

// settled returns the request of an XR whose own output is observed.
func settled(b *testing.B, c *rig.Composer) (*fnv1.RunFunctionRequest, rig.Response) {
	b.Helper()
	for range 20 {
		rsp := c.Reconcile(b)
		// With empty caches, much code takes a retry.
		if rsp.Fatal() != "" && !strings.Contains(rsp.Fatal(), "[OverBudget]") {
			b.Fatal(rsp.Fatal())
		}
		if rsp.Available() || len(rsp.GetConditions()) == 0 {
			return c.Run(b)
		}
	}
	_, rsp := c.Run(b)
	b.Fatalf("the XR does not settle: %s", rsp.Message())
	return nil, rsp
}

func xr(spec string) string {
	return "{apiVersion: example.org/v1, kind: Platform, metadata: {name: bench}, spec: {" + spec + "}}"
}

func workspaces(n int, spec string) string {
	return rig.Repeat(n, "w#: {apiVersion: tf.upbound.io/v1beta1, kind: Workspace, metadata: {annotations: {team: a}}, "+
		"spec: {"+spec+"}}\n")
}
