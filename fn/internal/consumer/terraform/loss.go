package terraform

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// fetchLoss returns a problem if a live Workspace has the sources that it had,
// and a credential that served one is withdrawn. The Workspace then stays on its
// config, from which the value is removed, and the condition goes on saying so.
func (p *planner) fetchLoss(w *workspace, m module) *problem.Problem {
	if len(m.unserved) == 0 || !w.live.Exists() {
		return nil
	}
	name := p.fetchLostCredential(w, m)
	if name == "" {
		return nil
	}
	if p.in.Declared == nil {
		// Its own config may have taken over.
		original, pending := p.fetchNextSpec(w.config())
		if pending != nil || bringsLogins(original) {
			return pending
		}
	}
	return w.problem(problem.LostCredential,
		"keeps its config and backend, but cannot log in, as credential "+strconv.Quote(name)+" no longer serves its source",
		"give the source a credential or, if it needs none, remove the Workspace's annotation "+credential.Annotation)
}

// fetchLostCredential returns the name of such a credential, or "".
func (p *planner) fetchLostCredential(w *workspace, m module) string {
	given := credential.GivenTo(w.live.Resource)
	if len(given) <= len(m.grants) {
		return ""
	}
	config := w.liveConfig()
	for _, key := range p.index.secretsByConfig()[config.Name] {
		slots := slices.DeleteFunc(slices.Clone(p.fetchRenewed(key, config).slots), func(s filledSlot) bool {
			return s.nested || !slices.Contains(given, s.Name)
		})
		for _, s := range p.slotsWithoutSuccessor(slots, w, m) {
			// If the value stays for another Workspace's sake, this one has to leave the config.
			if s.withdrawn {
				return s.Name
			}
		}
	}
	return ""
}

// slotsWithoutSuccessor returns the slots that served a source which now gets nothing.
func (p *planner) slotsWithoutSuccessor(slots []filledSlot, w *workspace, m module) []filledSlot {
	credentials := map[string]bool{}
	for _, s := range slots {
		credentials[s.Name] = true
	}
	// With as many credentials as before, one was only renamed.
	if len(credentials) <= len(m.grants) {
		return nil
	}
	// With other sources than before, the author has moved on.
	before := p.liveRepositories(w.live)
	if len(before) != m.repositories {
		return nil
	}
	return slices.DeleteFunc(slots, func(s filledSlot) bool {
		isLost := func(u giturl.URL) bool { return s.mayServe(u) && slices.ContainsFunc(m.unserved, sameAs(u)) }
		return !slices.ContainsFunc(before, isLost)
	})
}

func bringsLogins(original api.ConfigSpec) bool {
	for _, f := range original.Files("") {
		if isLoginFile(f.Name) && f.Source != v1alpha1.SourceNone {
			return true
		}
	}
	return false
}
