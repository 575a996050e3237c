package credential

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
)

func stepCredential(run *compose.Run, e *compose.Entry, template string) *source {
	const field = "from.stepCredential"
	name := e.Trusted(field, template)
	values, ok := run.Request.Credentials[name]
	if !ok && template != "" {
		e.Refuse(field, "the step has no credential "+strconv.Quote(name)+", only ["+strings.Join(slices.Sorted(maps.Keys(run.Request.Credentials)), ", ")+
			"]; add it to the step's credentials, or set from")
	}
	return &source{label: "step credential " + strconv.Quote(name), read: func() (content, error) {
		return content{data: wrap(values)}, nil
	}}
}
