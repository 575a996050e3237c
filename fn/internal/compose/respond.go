package compose

import (
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// ConditionType is the XR's condition that says how things stand.
const ConditionType = "GitAccessReady"

// The condition's reasons.
const (
	ReasonAvailable = "Available"
	ReasonWaiting   = "Waiting"
	ReasonRefused   = "Refused"
)

// MaxResponseSize is the most that Crossplane receives. It has no flag for it.
const MaxResponseSize = 4 << 20

// TooLarge is the message for a response past MaxResponseSize.
const TooLarge = "the response would be too large, as Crossplane receives at most 4 MiB; split the resources among several XRs"

const retryTTL = time.Second

// Respond returns the outcome of the run.
func (r *Run) Respond(ttl time.Duration) wire.Response {
	if r.retrySoon {
		ttl = retryTTL
	}
	head := &fnv1.RunFunctionResponse{Meta: &fnv1.ResponseMeta{Tag: r.Request.Tag, Ttl: durationpb.New(ttl)}}
	if r.requirements != nil {
		head.Requirements = &fnv1.Requirements{Resources: r.requirements}
	}
	rsp := wire.Response{Head: head, Desired: r.Request.Desired, Context: r.Request.Context}
	r.keepRoles()
	switch {
	case !r.Refused():
		rsp.Desired = r.desired()
		r.report(head)
	case r.unfetched && r.XR.V2 && len(r.malformed) == 0:
		// A Fatal would stop the fetch. Crossplane applies nothing from this
		// response, and the next call can list every problem.
	default:
		Fatal(head, r.problems.String())
	}
	return rsp
}

// Fatal makes a response stop the pipeline.
func Fatal(head *fnv1.RunFunctionResponse, message string) {
	head.Results = results(fnv1.Severity_SEVERITY_FATAL, ReasonRefused, message)
	head.Conditions = conditions(fnv1.Status_STATUS_CONDITION_FALSE, ReasonRefused, message)
}

// report sets the condition, and adds a result only if that is news.
func (r *Run) report(head *fnv1.RunFunctionResponse) {
	before := ConditionOf(r.Request.Observed.Composite.Body, ConditionType)
	if len(r.waits) == 0 {
		head.Conditions = conditions(fnv1.Status_STATUS_CONDITION_TRUE, ReasonAvailable, r.notes.String())
		if before.Text("status") == "False" {
			head.Results = results(fnv1.Severity_SEVERITY_NORMAL, ReasonAvailable, "every credential is available")
		}
		return
	}
	message := r.waits.String()
	head.Conditions = conditions(fnv1.Status_STATUS_CONDITION_FALSE, ReasonWaiting, message)
	if before.Text("message") != message && !r.unfetched {
		head.Results = results(fnv1.Severity_SEVERITY_WARNING, ReasonWaiting, message)
	}
}

func results(severity fnv1.Severity, reason, message string) []*fnv1.Result {
	return []*fnv1.Result{{Severity: severity, Reason: &reason, Message: message, Target: fnv1.Target_TARGET_COMPOSITE.Enum()}}
}

func conditions(status fnv1.Status, reason, message string) []*fnv1.Condition {
	return []*fnv1.Condition{{
		Type: ConditionType, Status: status, Reason: reason, Message: &message,
		Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum(),
	}}
}
