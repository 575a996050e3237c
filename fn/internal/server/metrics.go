package server

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/codes"
)

// metrics has the names that other functions' dashboards use.
type metrics struct {
	registry *prometheus.Registry
	handled  *prometheus.CounterVec
	latency  *prometheus.HistogramVec

	inFlight, waitingForRoom prometheus.Gauge
	turnedAway               *prometheus.CounterVec
}

// The causes for which a call is turned away.
const (
	tooLarge = "too_large"
	stalled  = "stalled"
)

func newMetrics(handlers []prometheus.Collector) *metrics {
	const fastest, factor, buckets = 0.00025, 2, 17
	m := &metrics{
		registry: prometheus.NewRegistry(),
		handled: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "grpc_server_handled_total", Help: "Calls completed, by status code.",
		}, []string{"grpc_service", "grpc_method", "grpc_code"}),
		latency: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "grpc_server_handling_seconds", Help: "Time to answer a call, with its waits.",
			Buckets: prometheus.ExponentialBuckets(fastest, factor, buckets),
		}, []string{"grpc_service", "grpc_method"}),
		inFlight: prometheus.NewGauge(prometheus.GaugeOpts{
			Name: "function_calls_in_flight", Help: "Calls that have begun and are not answered.",
		}),
		waitingForRoom: prometheus.NewGauge(prometheus.GaugeOpts{
			Name: "function_calls_waiting_for_room", Help: "Calls whose large request is not read yet.",
		}),
		turnedAway: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "function_calls_turned_away_total", Help: "Calls that were too large, or whose client stalled.",
		}, []string{"cause"}),
	}
	m.turnedAway.WithLabelValues(tooLarge)
	m.turnedAway.WithLabelValues(stalled)
	m.registry.MustRegister(
		m.handled, m.latency, m.inFlight, m.waitingForRoom, m.turnedAway,
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	m.registry.MustRegister(handlers...)
	return m
}

// observer returns what counts a service's calls. Nearly all end well, so their series are looked up once.
func (m *metrics) observer(service string) func(codes.Code, time.Duration) {
	succeeded := m.handled.WithLabelValues(service, methodName, codes.OK.String())
	latency := m.latency.WithLabelValues(service, methodName)
	return func(code codes.Code, took time.Duration) {
		handled := succeeded
		if code != codes.OK {
			handled = m.handled.WithLabelValues(service, methodName, code.String())
		}
		handled.Inc()
		latency.Observe(took.Seconds())
	}
}

func (m *metrics) server() *http.Server {
	mux := http.NewServeMux()
	mux.Handle("/metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
}
