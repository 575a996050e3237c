package credential

import (
	"errors"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

func connectionDetails(run *compose.Run, e *compose.Entry, in v1alpha1.ConnectionDetailsSource) *source {
	const field = "from.connectionDetails.resource"
	key := e.Text(field, in.Resource)
	checkSiblingName(e, field, key)
	label := "the connection secret of resource " + strconv.Quote(key.Value)
	return &source{label: label, sibling: key.Value, own: run.XR.Namespace != "", read: func() (content, error) {
		details := run.Request.Observed.Resources[key.Value].ConnectionDetails()
		if len(details) == 0 {
			return content{}, errors.New(label + " is empty so far; check that the resource exists, is ready, and has writeConnectionSecretToRef")
		}
		return content{data: wrap(details)}, nil
	}}
}
