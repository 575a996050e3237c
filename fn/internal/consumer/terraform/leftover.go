package terraform

import (
	"maps"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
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
	renewed := p.fetchRenewed(key, configID)
	p.out.Problems.Add(renewed.withdrawals...)
	content := secretContent{slots: renewed.slots}
	if len(renewed.withdrawals) > 0 {
		readers := p.fetchReaders(configID)
		content.slots = p.withSuccessors(renewed.slots, readers)
		p.out.Problems.Add(strandedAmong(readers, content.slots)...)
	}
	theirs := maps.Clone(renewed.rest)
	for _, file := range parseMerged(observed.Annotation(mergedAnnotation)) {
		merged := p.fetchMerged(section+": "+configID.String(), file)
		if merged.Unavailable == nil {
			theirs[file.Name] = merged.content
		}
		content.merged = append(content.merged, merged)
	}
	content.data, _ = contentsOf(content.slots)
	for name, text := range theirs {
		content.data.merge(name, text)
	}
	p.addSecret(content.item(key, api.Kept{Observed: observed}.Head()), configKey, configID, content.slots)
}

// strandedAmong names each dropped Workspace that lacks the credential for a source.
func strandedAmong(readers []reader, slots []filledSlot) problem.List {
	var problems problem.List
	i := slices.IndexFunc(slots, func(s filledSlot) bool { return s.withdrawn && !s.nested })
	for _, r := range readers {
		if i >= 0 && r.dropped {
			problems.Add(problem.New(problem.LostCredential, section+": "+r.ID().String(),
				"is being deleted and cannot destroy, as credential "+strconv.Quote(slots[i].Name)+" no longer serves its source",
				"give the source a credential until the Workspace is gone"))
		}
	}
	return problems
}
