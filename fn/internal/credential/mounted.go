package credential

import (
	"errors"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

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
