package credential

import (
	"cmp"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

func (r *resolver) openSecret(e spec.Entry, subject string, in v1alpha1.SecretSource) (*Source, *problem.Problem) {
	const nameField, namespaceField = "from.secret.name", "from.secret.namespace"
	id := api.SecretID(cmp.Or(in.Namespace, r.snap.XR.TenantNamespace), in.Name)
	if id.Namespace == "" {
		return nil, spec.NoDefaultNamespace(e, namespaceField)
	}
	invalid := cmp.Or(spec.CheckName(e, nameField, id.Name), spec.CheckNamespace(e, namespaceField, id.Namespace))
	if invalid != nil {
		return nil, invalid
	}
	name, namespace := e.Written(nameField), e.Written(namespaceField)
	s := &Source{
		Label: id.String(), Home: id.Namespace,
		ChosenByXR: name.FromXR || namespace.FromXR, ChosenByTenant: name.Tenant || namespace.Tenant,
	}
	missing := problem.New(problem.SourceMissing, subject, s.Label+" does not exist", api.CreateIt)
	return s, r.fetchInto(s, id, missing)
}

// fetchInto gives a source the content of a Secret, or else returns why not.
func (r *resolver) fetchInto(s *Source, id api.ID, missing *problem.Problem) *problem.Problem {
	s.Query = new(api.ByName(id))
	answer := r.snap.Answer(*s.Query)
	s.secret = answer.First()
	if !s.secret.Exists() {
		return cmp.Or(answer.Pending, missing)
	}
	// Each use looks through its annotations, and a forEach can name one Secret thousands of times.
	r.snap.Meter.Spend(budget.Secrets, s.secret.MetadataSize(), 4*time.Nanosecond)
	if r.secrets[id] == nil {
		r.snap.Meter.Spend(budget.Secrets, s.secret.Size(), 10*time.Nanosecond)
		r.secrets[id] = s.secret.Data()
	}
	s.data = r.secrets[id]
	return nil
}
