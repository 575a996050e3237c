package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// An observedSecret is a config's Secret as an earlier reconcile wrote it.
type observedSecret struct {
	name   string
	config api.ID
	data   contents
	slots  []slot
}

func (p *planner) fetchObservedSecret(observed api.Resource, config api.ID) observedSecret {
	s := observedSecret{name: observed.Name(), config: config, data: observed.Data()}
	annotation, listsSlots := observed.LookUpAnnotation(slotsAnnotation)
	if listsSlots {
		s.slots = parseSlots(annotation)
		return s
	}
	readers := p.index.readers().byConfig[config.Name]
	if len(readers) == 0 {
		readers, _ = p.fetchUnobservedReaders(config)
	}
	var given []string
	for _, r := range readers {
		for _, name := range credential.GivenTo(r.Resource) {
			if !slices.Contains(given, name) {
				given = append(given, name)
			}
		}
	}
	s.slots = inferSlots(s.data, given, p.creds)
	return s
}

// fetchRenewal returns what an observed slot is to hold now. It also adds to the
// plan that the credential is read, or that it was withdrawn.
func (p *planner) fetchRenewal(old observedSecret, s slot) (filledSlot, credential.Standing) {
	standing, c := p.creds.Recall(s.credential, func(scope giturl.URL) bool {
		return s.origin == "" || s.origin == scope.Origin()
	})
	if standing != credential.Withdraw && !s.nested && c != nil && len(c.Scopes) > 0 {
		// A scope on the same host is not enough for what only a source called for.
		stillServes := p.fetchServesASource(old, c)
		if !stillServes {
			standing = credential.Withdraw
		}
	}
	if standing == credential.Withdraw {
		p.out.Problems.Add(credential.Withdrawal(section, s.credential))
		return filledSlot{slot: s}, standing
	}
	p.addRead(c)
	kept := filledSlot{slot: s, value: old.data.get(s)}
	var current secret.Value
	if standing == credential.Renew {
		current = s.valueFrom(c.Material)
	}
	if !current.IsSet() || current.Reveal() == kept.value.Reveal() {
		return kept, standing
	}
	return filledSlot{slot: s, value: current, source: c.Source}, standing
}

func (p *planner) fetchServesASource(old observedSecret, c *credential.Credential) bool {
	isCovered := func(u giturl.URL) bool { return c.Covers(u) || c.Covers(overHTTPS(u)) }
	isServed := func(r reader) bool { return slices.ContainsFunc(liveRepositories(r.Workspace), isCovered) }
	if slices.ContainsFunc(p.index.readers().bySecret[old.name], isServed) {
		return true
	}
	found, _ := p.fetchReader(old.config, isServed)
	return found
}

// fetchSlotsStillRead returns the slots that a config's Secret has and no longer
// needs, but without which some Workspace could not finish.
func (p *planner) fetchSlotsStillRead(c *config, wanted []filledSlot) []filledSlot {
	observed := p.snap.Observed(c.secretKey)
	if !observed.Exists() || observed.Annotation(slotsAnnotation) == formatSlots(wanted) {
		return nil
	}
	old := p.fetchObservedSecret(observed, c.id)
	var carried []filledSlot
	for _, s := range old.slots {
		i := slices.IndexFunc(wanted, func(w filledSlot) bool { return w.key == s.key && w.origin == s.origin })
		if i >= 0 && wanted[i].credential == s.credential {
			continue
		}
		renewed, standing := p.fetchRenewal(old, s)
		if i >= 0 || standing == credential.Withdraw && !s.isVariable() {
			continue
		}
		isRead, _ := p.fetchReader(c.id, func(r reader) bool {
			if s.isVariable() {
				return r.readsKey(old.name, s.key)
			}
			return r.dropped && slices.Contains(credential.GivenTo(r.Resource), s.credential)
		})
		if isRead {
			carried = append(carried, renewed)
		}
	}
	return carried
}
