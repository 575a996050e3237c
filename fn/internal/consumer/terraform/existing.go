package terraform

import (
	"slices"
	"sync"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// indexes find things among the composed resources. Each is built when it is
// first needed, which in a settled XR most never are.
type indexes struct {
	// earlierConfigs and observedConfigs have the configs' keys.
	earlierConfigs, observedConfigs func() map[api.ID]string
	// ourConfigs is the part of observedConfigs that can be found without a look at every resource.
	ourConfigs func() map[api.ID]string
	// observedWorkspaces has their keys, by identities that have a group and no version.
	observedWorkspaces func() map[api.ID]string
	// madeSecrets has the keys of other steps' Secrets and ExternalSecrets.
	madeSecrets func() map[api.ID]string
	// secretsByConfig has the keys of our Secrets, by their configs' names.
	secretsByConfig func() map[string][]string
	readers         func() readers
}

func newIndexes(snap *api.Snapshot) indexes {
	kinds := []string{api.KindProviderConfig, api.KindClusterProviderConfig}
	observedID := func(key string) api.ID { return snap.Observed(key).ID().Scoped() }
	return indexes{
		earlierConfigs: sync.OnceValue(
			func() map[api.ID]string { return keysByID(snap.EarlierKeys(kinds...), snap.EarlierID) },
		),
		observedConfigs: sync.OnceValue(
			func() map[api.ID]string { return keysByID(snap.ObservedKeys(kinds...), observedID) },
		),
		ourConfigs: sync.OnceValue(func() map[api.ID]string { return keysByID(snap.Ours(configRole), observedID) }),
		observedWorkspaces: sync.OnceValue(func() map[api.ID]string {
			return keysByID(snap.ObservedKeys(api.KindWorkspace),
				func(key string) api.ID { return withoutVersion(observedID(key)) })
		}),
		madeSecrets: sync.OnceValue(func() map[api.ID]string {
			kinds := []string{api.KindSecret, api.KindExternalSecret}
			keys := slices.Concat(snap.ObservedKeys(kinds...), snap.EarlierKeys(kinds...))
			return keysByID(slices.DeleteFunc(keys, func(key string) bool { return names.RoleOf(key) != "" }), snap.MadeSecret)
		}),
		secretsByConfig: sync.OnceValue(func() map[string][]string {
			keys := map[string][]string{}
			for _, key := range observedSecretKeys(snap) {
				name, _ := filesUnder(snap, key).Label(configLabel)
				keys[name] = append(keys[name], key)
			}
			return keys
		}),
		readers: sync.OnceValue(func() readers { return observedReaders(snap) }),
	}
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
