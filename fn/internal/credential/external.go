package credential

import (
	"cmp"
	"path"
	"strconv"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// ExternalRole is the role of the ExternalSecrets that fetch credentials for this function.
const ExternalRole = "external"

// External is an entry of a store, and the ExternalSecret that fetches it.
type External struct {
	Entry api.StoreEntry
	Key   string
	ID    api.ID
}

func (r *resolver) openExternal(
	e spec.Entry, subject string, in v1alpha1.ExternalSecretSource,
) (*Source, *problem.Problem) {
	const at = "from.externalSecret."
	if invalid := spec.CheckName(e, at+"storeRef.name", in.StoreRef.Name); invalid != nil {
		return nil, invalid
	}
	if _, err := time.ParseDuration(in.RefreshInterval); err != nil {
		return nil, e.Problem(problem.InvalidValue, at+"refreshInterval", "is not a duration", "write it like 5m or 1h")
	}
	hint := path.Base(in.Key)
	key := names.Key(ExternalRole, hint, in.StoreRef.Kind, in.StoreRef.Name, in.Key, strconv.FormatBool(in.Plain))
	namespace := cmp.Or(r.snap.Observed(key).ID().Namespace, r.spec.HelperNamespace)
	x := &External{
		Key: key, ID: api.ExternalSecretID(namespace, r.snap.XR.Object(hint, key)),
		Entry: api.StoreEntry{
			StoreKind: in.StoreRef.Kind, StoreName: in.StoreRef.Name,
			Key: in.Key, Plain: in.Plain, RefreshInterval: in.RefreshInterval,
		},
	}
	s := &Source{
		Label:    "key " + strconv.Quote(in.Key) + " of " + in.StoreRef.Kind + " " + in.StoreRef.Name,
		External: x,
	}
	if in.StoreRef.Kind == v1alpha1.KindSecretStore {
		s.Home = namespace
	}
	made := api.SecretID(namespace, x.ID.Name)
	missing := problem.New(problem.SourceMissing, subject, made.String()+" has not been made yet",
		"see the status of the ExternalSecret of that name")
	return s, r.fetchInto(s, made, missing)
}
