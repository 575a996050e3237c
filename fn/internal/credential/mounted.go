package credential

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// Mounted reads a file that a provider config mounts from a Secret, so that it
// can be merged with ours. The subject says whose file it is.
func Mounted(snap *api.Snapshot, subject string, from api.SecretKey) (secret.Value, Reading) {
	s := &Source{Label: from.Secret().String(), Home: from.Namespace}
	r := &resolver{snap: snap, secrets: map[api.ID]data{}}
	missing := problem.New(problem.SourceMissing, subject, s.Label+" does not exist",
		api.CreateIt+", or remove that entry from the config's credentials")
	unavailable := r.fetchInto(s, from.Secret(), missing)
	value, ok := s.data[from.Key]
	if unavailable == nil && !ok {
		unavailable = problem.New(problem.SourceDamaged, subject, s.Label+" has no key "+from.Key,
			"correct the config. Its keys are "+s.data.keyList())
	}
	return value, Reading{Source: s, Unavailable: unavailable}
}
