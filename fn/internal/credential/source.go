package credential

import (
	"errors"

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

func wrap(values map[string]string) data {
	d := make(data, len(values))
	for key, value := range values {
		d[key] = secret.New(value)
	}
	return d
}

// report records why a source is unavailable.
func report(run *compose.Run, subject string, err error) {
	if err != nil && !errors.Is(err, errSaid) {
		run.Wait(subject + ": " + err.Error())
	}
}
