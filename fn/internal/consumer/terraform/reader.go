package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A reader is a Workspace that exists, and so needs the config and Secret that it has.
type reader struct {
	*api.Workspace
	// dropped is true if no earlier step composes it any more. It may still be destroying.
	dropped bool
}

// readsKey reports whether the Workspace's env names a key of a Secret, or any key if that is empty.
func (r reader) readsKey(secretName, key string) bool {
	return slices.ContainsFunc(r.Variables(), func(v api.Variable) bool {
		return v.From.Name == secretName && (key == "" || v.From.Key == key)
	})
}

// readers has the observed Workspaces, by the names of what they read.
type readers struct {
	byConfig, bySecret map[string][]reader
	observed           map[api.ID]bool
}

func observedReaders(snap *api.Snapshot) readers {
	all := readers{byConfig: map[string][]reader{}, bySecret: map[string][]reader{}, observed: map[api.ID]bool{}}
	for _, key := range snap.ObservedKeys(api.KindWorkspace) {
		w, ok := snap.Observed(key).AsWorkspace()
		if !ok {
			continue
		}
		r := reader{Workspace: w, dropped: !snap.Earlier(key).Exists()}
		config := w.Config("").Name
		all.byConfig[config], all.observed[w.ID()] = append(all.byConfig[config], r), true
		var secrets []string
		for _, v := range w.Variables() {
			if v.From.Name != "" && !slices.Contains(secrets, v.From.Name) {
				secrets, all.bySecret[v.From.Name] = append(secrets, v.From.Name), append(all.bySecret[v.From.Name], r)
			}
		}
	}
	return all
}

// fetchReader reports whether some Workspace on a config passes a test. The
// cluster is asked only if no observed one does, as a dropped Workspace leaves the
// observed state at once. Until the answer comes, one is taken to pass.
func (p *planner) fetchReader(config api.ID, test func(reader) bool) (found bool, pending *problem.Problem) {
	if slices.ContainsFunc(p.index.readers().byConfig[config.Name], test) {
		return true, nil
	}
	dropped, pending := p.fetchUnobservedReaders(config)
	return pending != nil || slices.ContainsFunc(dropped, test), pending
}

// fetchReaders returns every Workspace on a config that is known so far.
func (p *planner) fetchReaders(config api.ID) []reader {
	dropped, _ := p.fetchUnobservedReaders(config)
	return slices.Concat(p.index.readers().byConfig[config.Name], dropped)
}

func (p *planner) fetchUnobservedReaders(config api.ID) (dropped []reader, pending *problem.Problem) {
	if config.APIVersion == "" {
		// The config is gone, and with it the knowledge of which kind to ask for.
		return nil, nil
	}
	workspaces := api.ID{APIVersion: config.APIVersion, Kind: api.KindWorkspace, Namespace: config.Namespace}
	answer := p.fetch(api.ByLabel(workspaces.Scoped(), configLabel, config.Name))
	for _, item := range answer.Items {
		w, ok := item.AsWorkspace()
		if ok && w.Config("").Name == config.Name && !p.index.readers().observed[w.ID()] {
			dropped = append(dropped, reader{Workspace: w, dropped: true})
		}
	}
	return dropped, answer.Pending
}
