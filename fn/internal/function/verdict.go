package function

import (
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// The reasons of the condition.
const (
	reasonAvailable = "Available"
	reasonWaiting   = "Waiting"
	reasonWithdrawn = "Withdrawn"
	reasonRefused   = "Refused"
)

// A verdict is what the problems of a call come to.
type verdict struct {
	// applies is false if the desired state is to pass through unchanged.
	applies    bool
	results    []*fnv1.Result
	conditions []*fnv1.Condition
}

func (v verdict) head(tag string, ttl time.Duration) *fnv1.RunFunctionResponse {
	return &fnv1.RunFunctionResponse{
		Meta: &fnv1.ResponseMeta{Tag: tag, Ttl: durationpb.New(ttl)}, Results: v.results, Conditions: v.conditions,
	}
}

// reason is empty if no condition is set.
func (v verdict) reason() string {
	if len(v.conditions) == 0 {
		return ""
	}
	return v.conditions[0].GetReason()
}

func verdictOn(xr api.XR, summary string, problems problem.List) verdict {
	// A Fatal result would leave a withdrawn credential in place. Once the value has
	// gone, only the condition remembers why the XR goes on.
	withdrawing := problems.Has(problem.Withdrawn) || xr.Condition.Reason == reasonWithdrawn
	worst := problems.Worst()
	switch {
	case worst < problem.Refused || worst == problem.Refused && withdrawing:
		return report(xr.Condition, reasonFor(problems), summary, problems)
	case problems.Has(problem.NotFetched) && xr.V2 && !problems.Has(problem.InvalidInput):
		// A Fatal result would stop the fetch. Crossplane applies nothing from this
		// response, and the next call can list every problem.
		return verdict{}
	}
	return fatal(problems)
}

func reasonFor(problems problem.List) string {
	switch worst := problems.Worst(); {
	case worst == problem.Note:
		return reasonAvailable
	case worst == problem.Refused || problems.Has(problem.Withdrawn):
		return reasonWithdrawn
	}
	return reasonWaiting
}

func fatal(problems problem.List) verdict {
	message := problems.AtLeast(problem.Refused).String()
	return verdict{
		results:    results(fnv1.Severity_SEVERITY_FATAL, reasonRefused, message),
		conditions: conditions(reasonRefused, message),
	}
}

// report sets the condition, and adds a result only if that is news.
func report(before api.Condition, reason, summary string, problems problem.List) verdict {
	message := problems.String()
	if reason == reasonAvailable {
		message = strings.TrimSpace(summary + "\n" + message)
	}
	v := verdict{applies: true, conditions: conditions(reason, message)}
	switch {
	case before.Message != message && deservesWarning(problems):
		v.results = results(fnv1.Severity_SEVERITY_WARNING, reason, message)
	case reason == reasonAvailable && before.IsFalse():
		v.results = results(fnv1.Severity_SEVERITY_NORMAL, reason, "every credential is available")
	}
	return v
}

// deservesWarning leaves out the waits that every XR goes through.
func deservesWarning(problems problem.List) bool {
	return !problems.Has(problem.NotFetched) && slices.ContainsFunc(problems, func(p *problem.Problem) bool {
		return p.Code == problem.Withdrawn || p.Severity() > problem.Note && p.Code != problem.AwaitedSecret
	})
}

func results(severity fnv1.Severity, reason, message string) []*fnv1.Result {
	return []*fnv1.Result{{
		Severity: severity, Reason: &reason, Message: message, Target: fnv1.Target_TARGET_COMPOSITE.Enum(),
	}}
}

func conditions(reason, message string) []*fnv1.Condition {
	status := fnv1.Status_STATUS_CONDITION_FALSE
	if reason == reasonAvailable {
		status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	return []*fnv1.Condition{{
		Type: api.GitAccessReady, Status: status, Reason: reason, Message: &message,
		Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum(),
	}}
}
