package function

import (
	"maps"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// maxResponseSize is the most that Crossplane receives. It has no flag for it.
const maxResponseSize = 4 << 20

var tooLarge = problem.New(problem.TooLarge, "response", "would be too large, as Crossplane receives at most 4 MiB",
	"split the resources among several XRs")

// retryTTL has Crossplane call again without the usual delay.
const retryTTL = time.Second

func respond(snap *api.Snapshot, outcome plan.Outcome, ttl time.Duration) ([]byte, error) {
	req := snap.Request()
	if outcome.Problems.Has(problem.StillHashing) {
		ttl = retryTTL
	}
	meta := &fnv1.ResponseMeta{Tag: req.Tag, Ttl: durationpb.New(ttl)}
	v := verdictOn(snap.XR, outcome.Summary, outcome.Problems)
	rsp := wire.Response{Desired: req.Desired, Context: req.Context, Head: &fnv1.RunFunctionResponse{
		Meta: meta, Requirements: api.Requirements(outcome.Queries), Results: v.results, Conditions: v.conditions,
	}}
	fits := true
	if v.applies {
		rsp.Desired, fits = desiredState(snap, outcome)
	}
	if fits {
		encoded, err := rsp.Encode()
		if err != nil || len(encoded) <= maxResponseSize {
			return encoded, err
		}
	}
	v = fatal(append(outcome.Problems, tooLarge))
	return wire.Response{
		Head: &fnv1.RunFunctionResponse{Meta: meta, Results: v.results, Conditions: v.conditions},
	}.Encode()
}

// desiredState stops encoding once no response could carry the result.
func desiredState(snap *api.Snapshot, outcome plan.Outcome) (state wire.State, fits bool) {
	state = snap.Request().Desired
	resources := make(map[string]wire.Resource, len(state.Resources)+len(outcome.Composed))
	maps.Copy(resources, state.Resources)
	size := 0
	for key, change := range outcome.Changed {
		resource := resources[key]
		resource.Body = change.ApplyTo(api.View(resource.Body)).Body()
		resources[key], size = resource, size+resource.Body.Size()
		if size > maxResponseSize {
			return state, false
		}
	}
	for key, c := range outcome.Composed {
		resource := wire.Resource{
			Body:  api.Encode(c.Object, c.Origin, outcome.Added.For(snap.Observed(key))).Body(),
			Ready: fnv1.Ready_READY_FALSE,
		}
		if c.Ready {
			resource.Ready = fnv1.Ready_READY_TRUE
		}
		resources[key], size = resource, size+resource.Body.Size()
		if size > maxResponseSize {
			return state, false
		}
	}
	for key := range outcome.Withheld {
		delete(resources, key)
	}
	state.Resources = resources
	if outcome.HeldBack {
		state.Composite.Ready = fnv1.Ready_READY_FALSE
	}
	return state, true
}
