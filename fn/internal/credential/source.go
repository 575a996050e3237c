package credential

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// errSaid is for a source whose trouble the run has recorded already.
var errSaid = errors.New("already reported")

// A source is a place where a credential is kept.
type source struct {
	// label names the source in messages.
	label string
	// own is true if the tenant can read and write it.
	own bool
	// borrowed is true for a Secret of another namespace that the tenant chose.
	borrowed bool
	// sibling is the composed resource that makes the credential.
	sibling  string
	external *External
	// read returns the content. An error is a whole sentence.
	read func() (content, error)
}

type content struct {
	data        data
	annotations wire.Value
}

// openSource expands a from field. It returns nil if that is not usable.
func openSource(run *compose.Run, e *compose.Entry, from v1alpha1.Source) *source {
	var s *source
	switch {
	case from.StepCredential != nil:
		s = stepCredential(run, e, *from.StepCredential)
	case from.Secret != nil:
		s = clusterSecret(run, e, *from.Secret)
	case from.ConnectionDetails != nil:
		s = connectionDetails(run, e, *from.ConnectionDetails)
	case from.ExternalSecret != nil:
		s = externalSecret(run, e, *from.ExternalSecret)
	}
	if !e.OK() {
		return nil
	}
	return s
}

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

func wrap(values map[string]string) data {
	d := make(data, len(values))
	for key, value := range values {
		d[key] = secret.New(value)
	}
	return d
}
