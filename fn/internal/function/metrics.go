package function

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// metrics counts what the calls came to. No label holds a tenant's text.
type metrics struct {
	calls, problems, overBudget *prometheus.CounterVec
	lanes                       *budget.Lanes
	inLane                      *prometheus.Desc
}

// outcomeFetching is that of a call which only asks Crossplane for resources. Any other is a reason of the condition.
const outcomeFetching = "Fetching"

func newMetrics(lanes *budget.Lanes) *metrics {
	counter := func(name, help, label string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	m := &metrics{
		calls:    counter("function_calls_total", "Calls that were answered, by outcome.", "outcome"),
		problems: counter("function_problems_total", "Calls that had a problem, by its code.", "code"),
		overBudget: counter("function_over_budget_total", "Calls refused as too much work, by what took most.",
			"account"),
		lanes: lanes,
		inLane: prometheus.NewDesc("function_lane_calls", "Calls that run in a lane, or wait for it.",
			[]string{"lane", "state"}, nil),
	}
	// An alert on an increase misses the first count of a series that starts with it.
	for _, outcome := range []string{reasonAvailable, reasonWaiting, reasonWithdrawn, reasonRefused, outcomeFetching} {
		m.calls.WithLabelValues(outcome)
	}
	for _, code := range problem.AllCodes() {
		m.problems.WithLabelValues(string(code))
	}
	for _, account := range budget.Accounts() {
		m.overBudget.WithLabelValues(account.String())
	}
	return m
}

func (m *metrics) count(a answer) {
	m.calls.WithLabelValues(a.outcome).Inc()
	if a.outcome == outcomeFetching {
		return
	}
	for _, code := range a.codes {
		m.problems.WithLabelValues(string(code)).Inc()
	}
}

func (m *metrics) Describe(all chan<- *prometheus.Desc) { prometheus.DescribeByCollect(m, all) }

func (m *metrics) Collect(all chan<- prometheus.Metric) {
	m.calls.Collect(all)
	m.problems.Collect(all)
	m.overBudget.Collect(all)
	for _, load := range m.lanes.Loads() {
		all <- prometheus.MustNewConstMetric(m.inLane, prometheus.GaugeValue, float64(load.Running), load.Lane, "running")
		all <- prometheus.MustNewConstMetric(m.inLane, prometheus.GaugeValue, float64(load.Waiting), load.Lane, "waiting")
	}
}
