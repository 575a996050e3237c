package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// addLeftovers adds the observed configs and Secrets that were not worked out anew,
// for as long as a Workspace reads them: one that is held, one that is moving to
// another config, or one that was dropped and still has to destroy.
func (p *planner) addLeftovers() {
	// This has each config's key, by its name or by its Secret's key.
	configKeys := map[string]string{}
	var kept []string
	observed := slices.Concat(p.snap.Ours(configRole), p.snap.Ours(sharedRole))
	slices.Sort(observed)
	for _, key := range observed {
		if names.RoleOf(key) == configRole {
			configKeys[p.snap.Observed(key).Name()] = key
		} else {
			// Shared configs of two API groups may have one name.
			configKeys[secretKeyOfShared(key)] = key
		}
		if !p.planned[key] && p.fetchIsNeeded(key) {
			p.planned[key], kept = true, append(kept, key)
		}
	}
	secrets := map[string][]keptSecret{}
	for _, key := range observedSecretKeys(p.snap) {
		if !p.planned[key] {
			configName, _ := p.observedFiles(key).Label(configLabel)
			configKey := cmp.Or(configKeys[key], configKeys[configName])
			secrets[configKey] = append(secrets[configKey], p.addLeftoverSecret(key, configKey, configName))
		}
	}
	for _, key := range kept {
		p.addLeftoverConfig(key, secrets[key])
	}
}

func (p *planner) fetchIsNeeded(configKey string) bool {
	if names.RoleOf(configKey) == sharedRole {
		return p.fetchIsSharedNeeded(configKey)
	}
	isRead, _ := p.fetchReader(p.snap.Observed(configKey).ID(), func(reader) bool { return true })
	return isRead
}

// A keptSecret is what a leftover Secret holds now. It is zero if the Secret goes.
type keptSecret struct {
	id api.ID
	secretContent
}

// addLeftoverConfig keeps a config as it is, but that each of our files follows its content.
// That moves when a credential begins or ceases to be minted.
func (p *planner) addLeftoverConfig(key string, secrets []keptSecret) {
	observed := p.snap.Observed(key)
	config := api.Config{Header: api.Kept{Observed: observed}.Head(), Spec: observed.ConfigSpec()}
	files := config.Spec.Files("")
	for i, f := range files {
		for _, s := range secrets {
			if now := s.placeOf(f.Name, s.id); isFrom(f, s.id) && now.Name != f.From.Name {
				files[i] = f.WithFrom(now)
				config.Spec = config.Spec.WithFiles(files)
			}
		}
	}
	if names.RoleOf(key) == sharedRole {
		config.Meta = config.WithAnnotations(p.fetchKeptOffer(observed, secrets))
	}
	p.out.Items = append(p.out.Items, plan.Item{Key: key, Object: config})
	p.addUsesOfMounted(key, observed.ID(), config.Spec, "")
}

// addLeftoverSecret takes an empty key for a config that is not observed.
func (p *planner) addLeftoverSecret(key, configKey, configName string) keptSecret {
	observed, config := p.observedFiles(key), p.snap.Observed(configKey)
	configID, name := config.ID(), observed.id.Name
	configID.Name = configName
	isMounted := slices.ContainsFunc(config.ConfigSpec().Files(""),
		func(f api.File) bool { return isFrom(f, observed.id) })
	// Even a Workspace that has left the config may have kept its env.
	isRead := p.planned[configKey] && isMounted || len(p.index.readers().bySecret[name]) > 0
	if !isRead {
		isRead, _ = p.fetchReader(configID, func(r reader) bool { return !config.Exists() || r.readsKey(name, "") })
	}
	if !isRead {
		return keptSecret{}
	}
	renewed := p.fetchRenewed(key, configID)
	p.out.Problems.Add(renewed.withdrawals...)
	content := secretContent{slots: renewed.slots}
	// Only its entry can give a shared config another credential.
	if len(renewed.withdrawals) > 0 && names.RoleOf(configKey) != sharedRole {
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
		content.data.merge(p.snap.Meter, name, text)
	}
	provider, _ := api.ProviderOf(configID.APIVersion)
	h := home{key: configKey, id: configID, secretKey: key, secretID: observed.id}
	h.isBesideWorkspace = provider.Namespaced && (configID.Namespace != "" ||
		slices.ContainsFunc(content.slots, filledSlot.isVariable))
	content.fallsBack = p.hasToFallBack(h, content.slots)
	p.addFiles(h, content)
	return keptSecret{id: observed.id, secretContent: content}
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
