// Package function is RunFunction: an encoded request in, an encoded response
// out. The request flows once through the stages, each of which returns a value.
// Only this package writes to the response.
package function

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/htpasswd"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/terraform"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/policy"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A consumer plans what one section of the input asks for.
type consumer func(*api.Snapshot, *spec.Spec, *credential.Set) plan.Plan

var consumers = []consumer{
	terraform.Plan,
	argocd.Plan,
	htpasswd.Plan,
}

// A Function composes access to repositories.
type Function struct {
	log     *slog.Logger
	ttl     time.Duration
	lanes   *budget.Lanes
	metrics *metrics
}

// New returns a function whose responses hold for ttl.
func New(log *slog.Logger, ttl time.Duration, lanes *budget.Lanes) *Function {
	return &Function{log: log, ttl: ttl, lanes: lanes, metrics: newMetrics(lanes)}
}

// Metrics returns the counts of what the calls came to.
func (f *Function) Metrics() prometheus.Collector { return f.metrics }

// Run answers one RunFunctionRequest. A caller that is done with the response may call release, once.
func (f *Function) Run(ctx context.Context, request string) (response []byte, release func(), err error) {
	req, err := wire.DecodeRequest(request)
	if err != nil {
		return nil, nil, err
	}
	var a answer
	err = f.lanes.Run(ctx, len(request), func(meter *budget.Meter) (size int) {
		snap := api.NewSnapshot(req, meter)
		// An earlier attempt's answer is not released, as it stands if this one does not return.
		a = respond(snap, decide(snap), f.ttl)
		return cap(a.encoded)
	})
	if exceeded, ok := errors.AsType[*budget.ExceededError](err); ok {
		f.metrics.overBudget.WithLabelValues(exceeded.Most.String()).Inc()
		a, err = refuse(req, problem.List{overBudget(exceeded.Most)}, f.ttl), nil
	}
	if err = cmp.Or(err, a.err); err != nil {
		return nil, nil, err
	}
	f.metrics.count(a)
	if f.log.Enabled(ctx, slog.LevelDebug) {
		// Nothing else of a request is safe to log.
		xr := api.View(req.Observed.Composite.Body).ID()
		f.log.Debug("Ran function", "tag", req.Tag, "kind", xr.Kind, "namespace", xr.Namespace, "name", xr.Name,
			"outcome", a.outcome, "problems", fmt.Sprint(a.codes))
	}
	return a.encoded, a.release, nil
}

// decide goes on after a problem, so that one result can list them all.
func decide(snap *api.Snapshot) plan.Outcome {
	s, problems := spec.Expand(snap)
	if s == nil {
		return plan.Outcome{Problems: problems}
	}
	rules := policy.New(snap.XR, s)
	problems = problems.Then(rules.AdmitInput())
	problems.Add(checkPipeline(snap)...)

	creds, later := credential.Resolve(snap, s, rules)

	var planned plan.Plan
	for _, consume := range consumers {
		planned.Add(consume(snap, s, creds))
	}
	planned.Add(deliver.Sources(snap, creds.Readings(planned.Reads)))

	later.Add(rules.Admit(planned, creds)...)
	if !s.HasSwitchedOff {
		later.Add(planned.NotesOnUnused(creds)...)
	}

	outcome := plan.Apply(snap, planned, s.HelperNamespace)
	outcome.Added = s.Composed
	outcome.Problems = problems.Then(append(later, outcome.Problems...))
	return outcome
}

func checkPipeline(snap *api.Snapshot) problem.List {
	var problems problem.List
	if snap.XR.Name == "" {
		problems.Add(problem.New(problem.InvalidPipeline, "xr",
			"has no metadata.name, from which every composed name follows", "give it one"))
	}
	for key := range snap.Request().Desired.Resources {
		if strings.HasPrefix(key, names.KeyPrefix) {
			problems.Add(problem.New(problem.InvalidPipeline, "pipeline",
				"an earlier step composes "+strconv.Quote(key)+", but names that start with "+names.KeyPrefix+" are this step's",
				"rename it, and run this function once in a pipeline"))
		}
	}
	return problems
}
