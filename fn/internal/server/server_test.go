package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/function-git-access/function-git-access/test/rig"
)

// echo answers with the request, whose tag is where a response has its own. Its release spoils
// the response, so that every test sees one that is released too soon.
func echo(_ context.Context, request string) (response []byte, release func(), err error) {
	if strings.Contains(request, "panic") {
		panic(rig.Marker)
	}
	response = []byte(request)
	return response, func() { clear(response) }, nil
}

// start serves until stop, which returns once the server has.
func start(t *testing.T, o Options, handler Handler) (address string, stop func()) {
	t.Helper()
	o.Address, o.MaxRecvMessageSize, o.Room, o.Patience = "127.0.0.1:0", 1<<20, 1<<20, cmp.Or(o.Patience, time.Minute)
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	ctx, cancel := context.WithCancel(t.Context())
	s, err := Listen(ctx, o, handler)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return s.Address(), stop
}

func dial(t *testing.T, address string, config *tls.Config) *grpc.ClientConn {
	t.Helper()
	creds := insecure.NewCredentials()
	if config != nil {
		creds = credentials.NewTLS(config)
	}
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(creds))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func call(ctx context.Context, conn *grpc.ClientConn, tag string) codes.Code {
	rsp, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx,
		&fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: tag}})
	if err == nil && rsp.GetMeta().GetTag() != tag {
		return codes.DataLoss
	}
	return status.Code(err)
}

func TestServices(t *testing.T) {
	var log strings.Builder
	o := Options{
		Insecure: true, TLSCertsDir: "/absent", MetricsAddress: rig.FreeAddress(),
		Log: slog.New(slog.NewTextHandler(&log, nil)),
	}
	address, stop := start(t, o, echo)
	conn := dial(t, address, nil)
	for _, tc := range []struct {
		tag  string
		want codes.Code
	}{
		{"panic", codes.Internal}, {"panic", codes.Internal}, {strings.Repeat("x", 2<<20), codes.ResourceExhausted},
		{"after", codes.OK},
	} {
		if got := call(t.Context(), conn, tc.tag); got != tc.want {
			t.Errorf("%.10s: want %s, got %s", tc.tag, tc.want, got)
		}
	}
	beta, err := fnv1beta1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(),
		&fnv1beta1.RunFunctionRequest{Meta: &fnv1beta1.RequestMeta{Tag: "b"}})
	if beta.GetMeta().GetTag() != "b" {
		t.Errorf("v1beta1: %v", err)
	}
	if health, err := healthpb.NewHealthClient(conn).Check(t.Context(),
		&healthpb.HealthCheckRequest{}); health.GetStatus() != healthpb.HealthCheckResponse_SERVING {
		t.Errorf("health: %v", err)
	}
	response, err := http.Get("http://" + o.MetricsAddress + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	metrics, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	for _, want := range []string{
		`grpc_server_handled_total{grpc_code="Internal"`,
		"grpc_server_handling_seconds_bucket", "function_calls_in_flight",
		`function_calls_turned_away_total{cause="too_large"} 1`,
	} {
		if !strings.Contains(string(metrics), want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	if stop(); !strings.Contains(log.String(), "server.echo") || rig.Leaks(log.String()) {
		t.Errorf("want a stack and no secret, got %s", log.String())
	}
}

func TestMutualTLS(t *testing.T) {
	first, second := rig.NewCA(t), rig.NewCA(t)
	dir := first.WriteDir(t, t.TempDir())
	address, _ := start(t, Options{TLSCertsDir: dir}, echo)
	expect := func(what string, config *tls.Config, admitted bool) {
		t.Helper()
		if got := call(t.Context(), dial(t, address, config), "t"); (got == codes.OK) != admitted {
			t.Errorf("%s: got %s", what, got)
		}
	}
	anonymous, stranger := first.Client(t), first.Client(t)
	anonymous.Certificates, stranger.Certificates = nil, second.Client(t).Certificates
	expect("a client of the CA", first.Client(t), true)
	expect("plain text", nil, false)
	expect("no certificate", anonymous, false)
	expect("another CA's certificate", stranger, false)
	rig.WriteFile(t, dir, "tls.key", "half written")
	expect("during a rotation", first.Client(t), true)
	second.WriteDir(t, dir)
	expect("the new CA", second.Client(t), true)
	expect("the old CA", first.Client(t), false)
}

func TestListenErrors(t *testing.T) {
	taken, _ := start(t, Options{Insecure: true}, echo)
	for want, o := range map[string]Options{
		"--insecure":        {},
		"tls.crt":           {TLSCertsDir: t.TempDir()},
		"--address":         {Insecure: true, Address: taken},
		"--metrics-address": {Insecure: true, Address: "127.0.0.1:0", MetricsAddress: taken},
	} {
		if _, err := Listen(t.Context(), o, echo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestCallsWaitAndFinishOnShutdown(t *testing.T) {
	var started atomic.Int32
	entered, release := make(chan struct{}, 10), make(chan struct{})
	address, stop := start(t, Options{Insecure: true}, func(ctx context.Context, request string) ([]byte, func(), error) {
		started.Add(1)
		entered <- struct{}{}
		<-release
		return echo(ctx, request)
	})
	conn := dial(t, address, nil)
	var calls sync.WaitGroup
	for range 5 {
		calls.Go(func() {
			if got := call(t.Context(), conn, strings.Repeat("x", 500<<10)); got != codes.OK {
				t.Errorf("a call got %s", got)
			}
		})
	}
	<-entered
	<-entered
	impatient, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if got := call(impatient, conn, strings.Repeat("x", 100<<10)); got != codes.DeadlineExceeded || started.Load() != 2 {
		t.Errorf("with room for two, %d calls started and one more got %s", started.Load(), got)
	}
	calls.Go(stop)
	time.AfterFunc(100*time.Millisecond, func() { close(release) })
	calls.Wait()
}

func TestEachResponseIsReleasedAfterItIsSent(t *testing.T) {
	var released atomic.Int32
	address, stop := start(t, Options{Insecure: true}, func(ctx context.Context, request string) ([]byte, func(), error) {
		response, spoil, err := echo(ctx, request)
		return response, func() { spoil(); released.Add(1) }, err
	})
	conn := dial(t, address, nil)
	const count = 40
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() {
			if got := call(t.Context(), conn, strings.Repeat("x", (2+i*i/4)<<10)); got != codes.OK {
				t.Errorf("call %d got %s", i, got)
			}
		})
	}
	calls.Wait()
	if stop(); released.Load() != count {
		t.Errorf("%d of %d responses were released", released.Load(), count)
	}
}

// open starts a call that sends only what the test tells it to.
func open(t *testing.T, conn *grpc.ClientConn) grpc.ClientStream {
	t.Helper()
	stream, err := conn.NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true, ServerStreams: true},
		fnv1.FunctionRunnerService_RunFunction_FullMethodName)
	if err != nil {
		t.Fatal(err)
	}
	return stream
}

func TestClientsThatSendNothingHoldNothing(t *testing.T) {
	address, _ := start(t, Options{Insecure: true}, echo)
	idle := dial(t, address, nil)
	for range 100 {
		open(t, idle)
	}
	if got := call(t.Context(), dial(t, address, nil), strings.Repeat("x", 900<<10)); got != codes.OK {
		t.Errorf("got %s", got)
	}
}

func TestAClientThatStopsSendingLosesItsRoom(t *testing.T) {
	address, _ := start(t, Options{Insecure: true, Patience: 500 * time.Millisecond}, echo)
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	transport := &http.Transport{Protocols: &protocols}
	defer transport.CloseIdleConnections()

	// The header announces a megabyte, which never comes.
	never, stalling := io.Pipe()
	defer func() { _ = stalling.Close() }()
	go func() { _, _ = stalling.Write([]byte{0, 0, 0x10, 0, 0}) }()
	response, err := (&http.Client{Transport: transport}).Post(
		"http://"+address+fnv1.FunctionRunnerService_RunFunction_FullMethodName, "application/grpc", never)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	if got := response.Header.Get("Grpc-Message"); !strings.Contains(got, "over one message") {
		t.Errorf("the stalled call got %q", got)
	}
	if got := call(t.Context(), dial(t, address, nil), strings.Repeat("x", 900<<10)); got != codes.OK {
		t.Errorf("the next call got %s", got)
	}
}

func TestAClientThatStopsReadingLosesItsRoom(t *testing.T) {
	address, _ := start(t, Options{Insecure: true, Patience: 500 * time.Millisecond}, echo)
	large := strings.Repeat("x", 900<<10)
	if err := open(t, dial(t, address, nil)).SendMsg(
		&fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: large}}); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if got := call(t.Context(), dial(t, address, nil), large); got != codes.OK {
			t.Errorf("a later call got %s", got)
		}
	}
}
