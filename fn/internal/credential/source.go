package credential

import (
	"errors"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/fn/internal/sshkey"
)

// A Source is a place where values are kept. Each kind has a file, and a line in open.
type Source struct {
	// Label names the source in messages. It also tells them apart.
	Label string
	// At is the entry that names the source. It is zero for a config's file.
	At problem.Place
	// Home is the namespace whose users can read and write the source, if any.
	Home string
	// Shared is the entry's shareWithXRNamespace.
	Shared bool
	// HoldsAppKey is true if the entry has mintToken.
	HoldsAppKey bool
	// ChosenByXR is true for a Secret whose name or namespace came from the XR, and
	// ChosenByTenant if that part of the XR is not trusted.
	ChosenByXR, ChosenByTenant bool

	// Query is what Crossplane has to be asked, if anything.
	Query *api.Query
	// External is set for a source that needs an ExternalSecret.
	External *External

	data data
	// secret is the Secret that was read, for its annotations.
	secret api.Resource
}

// A Reading is the outcome of reading a source.
type Reading struct {
	// Source is nil while the entry is not known. Origin stands for it even then.
	Source *Source
	Origin string
	// Unavailable is why there are no values now.
	Unavailable *problem.Problem
	// Withdrawn is true if that is a decision, and no accident. The values then
	// have to leave every output.
	Withdrawn bool
}

// open reads a source. With a problem, it still returns the source if that is known.
func (r *resolver) open(e spec.Entry, subject string, s spec.Source) (*Source, *problem.Problem) {
	switch from := s.From; {
	case from.StepCredential != nil:
		return r.openStepCredential(e, *from.StepCredential)
	case from.Secret != nil:
		return r.openSecret(e, subject, *from.Secret)
	case from.ConnectionDetails != nil:
		return r.openSibling(subject, *from.ConnectionDetails)
	case from.ExternalSecret != nil:
		return r.openExternal(e, subject, *from.ExternalSecret)
	}
	return nil, e.Problem(problem.InvalidValue, "from", "names no source", "give one")
}

// read opens an entry's source, if the gate lets it. The subject is what
// messages call the entry.
func (r *resolver) read(e spec.Entry, subject string, s spec.Source) Reading {
	reading := Reading{Origin: s.Origin, Unavailable: e.Unknown}
	if e.Unknown != nil {
		return reading
	}
	reading.Source, reading.Unavailable = r.open(e, subject, s)
	if reading.Source == nil {
		return reading
	}
	reading.Source.At, reading.Source.Shared = e.At, s.Shared
	if reading.Unavailable == nil {
		reading.Unavailable = r.gate.AdmitReading(reading.Source)
		reading.Withdrawn = reading.Unavailable != nil
	}
	return reading
}

// damaged takes an error that is a predicate of the source.
func damaged(subject string, s *Source, err error) *problem.Problem {
	if errors.Is(err, sshkey.ErrPending) {
		return problem.FromError(problem.StillDecrypting, subject, s.Label, err)
	}
	return problem.FromError(problem.SourceDamaged, subject, s.Label, err)
}

func wrap(values map[string]string) data {
	d := make(data, len(values))
	for key, value := range values {
		d[key] = secret.New(value)
	}
	return d
}
