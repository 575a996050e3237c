package credential

import (
	"cmp"
	"path"
	"strconv"
	"strings"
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
	interval, err := time.ParseDuration(in.RefreshInterval)
	if err != nil || interval < 0 {
		return nil, e.Problem(problem.InvalidValue, at+"refreshInterval", "is not a duration", "write it like 5m or 1h")
	}

	x := &External{Entry: api.StoreEntry{Key: in.Key, Plain: in.Plain, RefreshInterval: in.RefreshInterval}}
	s := &Source{External: x}
	var hint string
	var invalid *problem.Problem
	if g := in.GeneratorRef; g != nil {
		invalid = cmp.Or(checkGeneratorKind(e, at+"generatorRef.kind", g.Kind),
			spec.CheckName(e, at+"generatorRef.name", g.Name))
		hint, x.Entry.Generator, s.Label = g.Name, *g, g.Kind+" "+g.Name
		x.Key = names.Key(ExternalRole, hint, g.APIVersion, g.Kind, g.Name)
	} else {
		store := cmp.Or(in.StoreRef, &v1alpha1.StoreRef{})
		invalid = spec.CheckName(e, at+"storeRef.name", store.Name)
		hint, x.Entry.StoreKind, x.Entry.StoreName = path.Base(in.Key), store.Kind, store.Name
		s.Label = "key " + strconv.Quote(in.Key) + " of " + store.Kind + " " + store.Name
		x.Key = names.Key(ExternalRole, hint, store.Kind, store.Name, in.Key, strconv.FormatBool(in.Plain))
	}
	if invalid != nil {
		return nil, invalid
	}

	namespace := cmp.Or(r.snap.Observed(x.Key).ID().Namespace, r.spec.HelperNamespace)
	x.ID = api.ExternalSecretID(namespace, r.snap.XR.Object(hint, x.Key))
	if x.Entry.IsNamespaced() {
		s.Home = namespace
	}
	made := api.SecretID(namespace, x.ID.Name)
	missing := problem.New(problem.SourceMissing, subject, made.String()+" has not been made yet",
		"see the status of the ExternalSecret of that name")
	return s, r.fetchInto(s, made, missing)
}

// checkGeneratorKind catches the slips that can be told without a list, as External Secrets keeps adding kinds.
func checkGeneratorKind(e spec.Entry, field, kind string) *problem.Problem {
	switch {
	case strings.HasSuffix(kind, "SecretStore"):
		return e.Problem(problem.InvalidValue, field, "is a store, and no generator", "use storeRef and key")
	case kind == strings.ToLower(kind),
		kind != v1alpha1.KindClusterGenerator && strings.EqualFold(kind, v1alpha1.KindClusterGenerator):
		return e.Problem(problem.InvalidValue, field, "has the wrong letter case", "write it like ClusterGenerator")
	}
	return nil
}

// A Remote is how an ExternalSecret's template finds a credential that this function does not read.
type Remote struct {
	Entry api.StoreEntry
	// Username is the input's, if it has one.
	Username string
	keys     keyMap
}

// Remote is for a credential whose source is External.
func (c *Credential) Remote() Remote {
	return Remote{Entry: c.Source.External.Entry, Username: c.Username, keys: c.keys}
}

// KeysOf returns the keys under which a part may be found, and whether the
// input names the key.
func (r Remote) KeysOf(p Part) (keys []string, named bool) {
	if key, ok := r.keys[p]; ok {
		return []string{key}, true
	}
	const usualSpellings = 2
	return spellings[p][:min(len(spellings[p]), usualSpellings)], false
}
