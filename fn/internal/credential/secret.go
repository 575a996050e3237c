package credential

import (
	"errors"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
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
	return content{data: compose.SecretData(object), annotations: object.Get("metadata", "annotations")}, nil
}

// Mounted returns a file that a provider config mounts from a Secret, so that
// it can be merged with ours in a Secret of the namespace into. It reports
// false, and says why in the run, if that cannot be done now.
func Mounted(run *compose.Run, id compose.ID, key, into string) (secret.Value, bool) {
	if into != "" && into == run.XR.TenantNamespace && id.Namespace != into {
		run.Refuse("terraform", "the config's file in "+id.String()+" would be copied into the tenant's namespace; "+
			"declare terraform.providerConfig, and list that Secret as a credential with shareWithXRNamespace")
		return secret.Value{}, false
	}
	c, err := requireSecret(run, id, id.Missing())
	value, ok := c.data[key]
	if err == nil && !ok {
		err = errors.New(id.String() + " has no key " + key + "; correct the config. Its keys are " + c.data.keyList())
	}
	report(run, "terraform: a file of the provider config", err)
	return value, err == nil
}

func report(run *compose.Run, subject string, err error) {
	if err != nil && !errors.Is(err, errSaid) {
		run.Wait(subject + ": " + err.Error())
	}
}
