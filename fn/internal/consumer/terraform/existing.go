package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// indexes find things among the composed resources. Each is built when it is
// first needed, which in a settled XR most never are.
type indexes struct {
	snap *api.Snapshot

	earlier, observed, ours, workspaces, made map[api.ID]string
	secrets                                   map[string][]string
	allReaders                                *readers
}

var configKinds = []string{api.KindProviderConfig, api.KindClusterProviderConfig}

func (x *indexes) observedID(key string) api.ID { return x.snap.Observed(key).ID().Scoped() }

// earlierConfigs has the keys of the earlier steps' configs.
func (x *indexes) earlierConfigs() map[api.ID]string {
	if x.earlier == nil {
		x.earlier = keysByID(x.snap.EarlierKeys(configKinds...), x.snap.EarlierID)
	}
	return x.earlier
}

// observedConfigs has the keys of all composed configs.
func (x *indexes) observedConfigs() map[api.ID]string {
	if x.observed == nil {
		x.observed = keysByID(x.snap.ObservedKeys(configKinds...), x.observedID)
	}
	return x.observed
}

// ourConfigs is the part of observedConfigs that can be found without a look at every resource.
func (x *indexes) ourConfigs() map[api.ID]string {
	if x.ours == nil {
		x.ours = keysByID(x.snap.Ours(configRole), x.observedID)
	}
	return x.ours
}

// observedWorkspaces has their keys, by identities that have a group and no version.
func (x *indexes) observedWorkspaces() map[api.ID]string {
	if x.workspaces == nil {
		x.workspaces = keysByID(x.snap.ObservedKeys(api.KindWorkspace),
			func(key string) api.ID { return withoutVersion(x.observedID(key)) })
	}
	return x.workspaces
}

// madeSecrets has the keys of other steps' Secrets and ExternalSecrets.
func (x *indexes) madeSecrets() map[api.ID]string {
	if x.made == nil {
		kinds := []string{api.KindSecret, api.KindExternalSecret}
		keys := slices.Concat(x.snap.ObservedKeys(kinds...), x.snap.EarlierKeys(kinds...))
		keys = slices.DeleteFunc(keys, func(key string) bool { return names.RoleOf(key) != "" })
		x.made = keysByID(keys, x.snap.MadeSecret)
	}
	return x.made
}

// secretsByConfig has the keys of our Secrets, by their configs' names.
func (x *indexes) secretsByConfig() map[string][]string {
	if x.secrets == nil {
		x.secrets = map[string][]string{}
		for _, key := range observedSecretKeys(x.snap) {
			name, _ := filesUnder(x.snap, key).Label(configLabel)
			x.secrets[name] = append(x.secrets[name], key)
		}
	}
	return x.secrets
}

func (x *indexes) readers() *readers {
	if x.allReaders == nil {
		x.allReaders = new(observedReaders(x.snap))
	}
	return x.allReaders
}

func keysByID(keys []string, idOf func(key string) api.ID) map[api.ID]string {
	all := make(map[api.ID]string, len(keys))
	for _, key := range keys {
		all[idOf(key)] = key
	}
	return all
}

// fetchNextSpec returns the spec, which may not exist, that someone else's config
// will have after this reconcile.
func (p *planner) fetchNextSpec(id api.ID) (spec api.ConfigSpec, pending *problem.Problem) {
	if key, ok := p.index.earlierConfigs()[id]; ok {
		return p.snap.Earlier(key).ConfigSpec(), nil
	}
	return p.fetchSpec(id)
}

func (p *planner) fetchSpec(id api.ID) (spec api.ConfigSpec, pending *problem.Problem) {
	answer := p.fetch(api.ByName(id))
	return answer.First().ConfigSpec(), answer.Pending
}

// fetchOwnSpec returns that spec for the config that the earlier step names, or else why not.
func (p *planner) fetchOwnSpec(w *workspace) (api.ConfigSpec, *problem.Problem) {
	spec, pending := p.fetchNextSpec(w.config())
	if pending == nil && !spec.Exists() {
		return spec, w.problem(problem.ConfigMissing, w.config().String()+" does not exist",
			api.CreateIt+", or declare terraform.providerConfig")
	}
	return spec, pending
}

// fetchCurrentSpec returns the spec, which may not exist, that a config has now.
func (p *planner) fetchCurrentSpec(id api.ID) (spec api.ConfigSpec, pending *problem.Problem) {
	key, isComposed := p.index.ourConfigs()[id]
	if !isComposed {
		key, isComposed = p.index.observedConfigs()[id]
	}
	if isComposed {
		return p.snap.Observed(key).ConfigSpec(), nil
	}
	return p.fetchSpec(id)
}
