// Package function is RunFunction: an encoded request in, an encoded response
// out. The request flows once through the stages, each of which returns a value.
// Only this package writes to the response.
package function

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/function-git-access/function-git-access/fn/internal/api"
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
type consumer func(context.Context, *api.Snapshot, *spec.Spec, *credential.Set) plan.Plan

var consumers = []consumer{
	terraform.Plan,
	argocd.Plan,
	htpasswd.Plan,
}

// A Function composes access to repositories.
type Function struct {
	Log logging.Logger
	TTL time.Duration
}

// Run answers one RunFunctionRequest.
func (f *Function) Run(ctx context.Context, request string) ([]byte, error) {
	req, err := wire.DecodeRequest(request)
	if err != nil {
		return nil, err
	}
	snap := api.NewSnapshot(req)
	outcome, err := decide(ctx, snap)
	if err != nil {
		return nil, err
	}
	// Nothing else of a request is safe to log.
	f.Log.Debug("Ran function", "tag", req.Tag, "kind", snap.XR.Kind, "namespace", snap.XR.Namespace, "name", snap.XR.Name,
		"composed", len(outcome.Composed), "queries", len(outcome.Queries), "problems", len(outcome.Problems))
	return respond(snap, outcome, f.TTL)
}

// decide goes on after a problem, so that one result can list them all.
func decide(ctx context.Context, snap *api.Snapshot) (plan.Outcome, error) {
	s, problems := spec.Expand(snap)
	if s == nil {
		return plan.Outcome{Problems: problems}, nil
	}
	rules := policy.New(snap.XR, s)
	problems = problems.Then(rules.AdmitInput())
	problems.Add(checkPipeline(snap)...)

	creds, later, err := credential.Resolve(ctx, snap, s, rules)
	if err != nil {
		return plan.Outcome{}, err
	}

	var planned plan.Plan
	for _, consume := range consumers {
		planned = plan.Join(planned, consume(ctx, snap, s, creds))
	}
	planned = plan.Join(planned, deliver.Sources(snap, creds.Readings(planned.Reads)))

	later.Add(rules.Admit(planned, creds)...)
	if !s.HasSwitchedOff {
		later.Add(planned.NotesOnUnused(creds)...)
	}

	outcome := plan.Apply(snap, planned, s.HelperNamespace)
	outcome.Added = s.Composed
	outcome.Problems = problems.Then(append(later, outcome.Problems...))
	return outcome, nil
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
