package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
)

// addLeftovers adds the observed configs and Secrets that were not worked out anew,
// for as long as a Workspace reads them: one that is held, one that is moving to
// another config, or one that was dropped and still has to destroy.
func (p *planner) addLeftovers() {
	configKeys := map[string]string{}
	for _, key := range slices.Sorted(slices.Values(p.snap.Ours(configRole))) {
		configKeys[p.snap.Observed(key).Name()] = key
		if !p.planned[key] {
			p.addLeftoverConfig(key)
		}
	}
	for _, key := range slices.Sorted(slices.Values(p.snap.Ours(secretRole))) {
		if !p.planned[key] {
			configName, _ := p.snap.Observed(key).Label(configLabel)
			p.addLeftoverSecret(key, configKeys[configName], configName)
		}
	}
}

func (p *planner) addLeftoverConfig(key string) {
	observed := p.snap.Observed(key)
	isRead, _ := p.fetchReader(observed.ID(), func(reader) bool { return true })
	if isRead {
		p.planned[key] = true
		p.out.Items = append(p.out.Items, plan.Item{Key: key})
		p.addUsesOfMounted(key, observed.ID(), observed.ConfigSpec(), "")
	}
}

// addLeftoverSecret takes an empty key for a config that is not observed.
func (p *planner) addLeftoverSecret(key, configKey, configName string) {
	observed, config := p.snap.Observed(key), p.snap.Observed(configKey)
	configID, name := config.ID(), observed.Name()
	configID.Name = configName

	isMounted := slices.ContainsFunc(config.ConfigSpec().Files(""), func(f api.File) bool { return f.From.Name == name })
	// Even a Workspace that has left the config may have kept its env.
	isRead := p.planned[configKey] && isMounted || len(p.index.readers().bySecret[name]) > 0
	if !isRead {
		isRead, _ = p.fetchReader(configID, func(r reader) bool { return !config.Exists() || r.readsKey(name, "") })
	}
	if !isRead {
		return
	}
	old := p.fetchObservedSecret(observed, configID)
	slots := make([]filledSlot, len(old.slots))
	for i, s := range old.slots {
		slots[i], _ = p.fetchRenewal(old, s)
		old.data.replace(slots[i])
	}
	p.addSecret(secretItem(key, api.Kept{Observed: observed}.Head(), slots, old.data), configKey, configID, slots)
}
