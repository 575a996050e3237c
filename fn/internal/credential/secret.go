package credential

import (
	"errors"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

func clusterSecret(run *compose.Run, e *compose.Entry, in v1alpha1.SecretSource) *source {
	name, namespace := e.Text("from.secret.name", in.Name), e.Namespace("from.secret.namespace", in.Namespace)
	id := compose.SecretID(namespace.Value, e.CheckName("from.secret.name", name.Value))
	s := &source{label: id.String(), own: id.Namespace == run.XR.TenantNamespace}
	s.borrowed = !s.own && (name.Tenant || namespace.Tenant)
	s.read = func() (content, error) {
		c, err := requireSecret(run, id, id.Missing())
		if err == nil && s.borrowed && !mayBorrow(run, e, id, c) {
			return content{}, errSaid
		}
		return c, err
	}
	return s
}

func requireSecret(run *compose.Run, id compose.ID, missing string) (content, error) {
	object, fetched := run.Require(id)
	switch {
	case !fetched:
		return content{}, errSaid
	case !object.Exists():
		return content{}, errors.New(missing)
	}
	return content{data: run.DataOf(id, object), annotations: object.Get("metadata", "annotations")}, nil
}
