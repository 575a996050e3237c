package credential

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

func (r *resolver) openSibling(subject string, in v1alpha1.ConnectionDetailsSource) (*Source, *problem.Problem) {
	s := &Source{
		Label: "the connection secret of resource " + strconv.Quote(in.Resource),
		Home:  r.snap.XR.Namespace,
		data:  wrap(r.snap.ConnectionDetails(in.Resource)),
	}
	if len(s.data) == 0 {
		return s, problem.New(problem.SourceMissing, subject, s.Label+" is empty so far",
			"check that the resource exists, is ready, and has writeConnectionSecretToRef")
	}
	return s, nil
}
