package function

import (
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// maxResponseSize is the most that Crossplane receives. It has no flag for it.
const maxResponseSize = 4 << 20

var tooLarge = problem.New(problem.TooLarge, "response", "would be too large, as Crossplane receives at most 4 MiB",
	"split the resources among several XRs, or give Workspaces fewer scopes, as each adds to their env")

// retryTTL has Crossplane call again without the usual delay.
const retryTTL = time.Second

// An answer is a response, and what the metrics and the log say of it.
type answer struct {
	encoded []byte
	release func()
	err     error
	outcome string
	codes   []problem.Code
}

func respond(snap *api.Snapshot, outcome plan.Outcome, ttl time.Duration) answer {
	req := snap.Request()
	if outcome.Problems.Has(problem.StillHashing) || outcome.Problems.Has(problem.StillDecrypting) {
		ttl = retryTTL
	}
	for _, p := range outcome.Problems {
		snap.Meter.Spend(budget.Entries, 100+len(p.Cause), 10*time.Nanosecond)
	}
	v := verdictOn(snap.XR, outcome.Summary, outcome.Problems)
	rsp := wire.Response{Desired: req.Desired, Context: req.Context, Head: v.head(req.Tag, ttl)}
	rsp.Head.Requirements = api.Requirements(outcome.Queries)
	if v.applies {
		rsp.Resources = func(w wire.ResourceWriter) { writeResources(w, snap, outcome) }
		if outcome.HeldBack {
			rsp.Desired.Composite.Ready = fnv1.Ready_READY_FALSE
		}
	}
	a := answer{outcome: v.reason(), codes: outcome.Problems.Codes()}
	if outcome.Problems.Has(problem.NotFetched) && a.outcome != reasonRefused {
		a.outcome = outcomeFetching
	}
	if a.encoded, a.release, a.err = rsp.Encode(); len(a.encoded) > maxResponseSize {
		return refuse(req, append(outcome.Problems, tooLarge), ttl)
	}
	return a
}

// refuse answers with nothing but a Fatal result.
func refuse(req *wire.Request, problems problem.List, ttl time.Duration) answer {
	a := answer{outcome: reasonRefused, codes: problems.Codes()}
	a.encoded, a.release, a.err = wire.Response{Head: fatal(problems).head(req.Tag, ttl)}.Encode()
	return a
}

func overBudget(most budget.Account) *problem.Problem {
	what := map[budget.Account]string{
		budget.Entries:   "the entries that its lists come to",
		budget.Text:      "the text and lists that its references read",
		budget.Secrets:   "reading Secrets, which is done for each entry that names one",
		budget.Scopes:    "its credentials' scopes",
		budget.Code:      "parsing Terraform code",
		budget.Resources: "its resources and their modules",
	}
	return problem.New(problem.OverBudget, "xr", "needs more work than the limit for one call, most of it for "+what[most],
		"a retry can get further, as code and keys are remembered; if this stays, reduce that, or split the XR")
}

// writeResources stops once no response could carry the result.
func writeResources(w wire.ResourceWriter, snap *api.Snapshot, outcome plan.Outcome) {
	for key, earlier := range snap.Request().Desired.Resources {
		switch change := outcome.Changed[key]; {
		case w.Size() > maxResponseSize:
			return
		case outcome.Withheld[key] || outcome.Composed[key] != nil:
		case change == nil:
			w.Keep(key, earlier)
		default:
			w.Write(key, earlier, func(body *wire.Writer) { change.Write(body, api.View(earlier.Body)) })
		}
	}
	for key, c := range outcome.Composed {
		if w.Size() > maxResponseSize {
			return
		}
		resource := wire.Resource{Ready: fnv1.Ready_READY_FALSE}
		if c.Ready {
			resource.Ready = fnv1.Ready_READY_TRUE
		}
		added := outcome.Added.For(snap, key)
		w.Write(key, resource, func(body *wire.Writer) { api.Write(body, c.Object, c.Origin, added) })
	}
}
