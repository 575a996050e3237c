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
}

func newMetrics(inFlight func() float64) *metrics {
	const fastest, factor, buckets = 0.00025, 2, 17
	m := &metrics{
		registry: prometheus.NewRegistry(),
		handled: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "grpc_server_handled_total", Help: "Calls completed, by status code.",
		}, []string{"grpc_service", "grpc_method", "grpc_code"}),
		latency: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "grpc_server_handling_seconds", Help: "Time to answer a call, with its wait for a slot.",
			Buckets: prometheus.ExponentialBuckets(fastest, factor, buckets),
		}, []string{"grpc_service", "grpc_method"}),
	}
	m.registry.MustRegister(
		m.handled,
		m.latency,
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "function_calls_in_flight", Help: "Calls that hold a slot."},
			inFlight),
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return m
}

func (m *metrics) observe(service string, code codes.Code, took time.Duration) {
	m.handled.WithLabelValues(service, methodName, code.String()).Inc()
	m.latency.WithLabelValues(service, methodName).Observe(took.Seconds())
}

func (m *metrics) server() *http.Server {
	mux := http.NewServeMux()
	mux.Handle("/metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
}
