package credential

import (
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

func (r *resolver) openStepCredential(e spec.Entry, name string) (*Source, *problem.Problem) {
	s := &Source{Label: "step credential " + strconv.Quote(name)}
	values, ok := r.snap.StepCredentials()[name]
	if !ok {
		others := strings.Join(sorted.Keys(r.snap.StepCredentials()), ", ")
		return s, e.Problem(problem.UnknownCredential, "from.stepCredential",
			"the step has no credential "+strconv.Quote(name)+", only ["+others+"]",
			"add it to the step's credentials, or set from")
	}
	s.data = wrap(values)
	return s, nil
}
