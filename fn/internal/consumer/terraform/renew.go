package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A renewedSecret is a config's observed Secret, with what each slot is to hold now.
type renewedSecret struct {
	slots []filledSlot
	// rest is the data without the slots' values: what was merged in from the base.
	rest contents
	// withdrawals has a note for each slot whose credential is withdrawn.
	withdrawals problem.List
}

// fetchRenewed works each Secret out once, as thousands of Workspaces may share it.
func (p *planner) fetchRenewed(key string, config api.ID) *renewedSecret {
	if p.renewed[key] != nil {
		return p.renewed[key]
	}
	observed := p.observedFiles(key)
	r := &renewedSecret{rest: observed.content()}
	for _, s := range p.fetchSlots(observed.Resource, config) {
		old := filledSlot{slot: s, value: r.rest.take(s)}
		if s.minted {
			old = observed.mintedAsBefore(s)
		}
		standing, c := p.fetchStanding(s, observed.id.Name, config)
		switch standing {
		case credential.Withdraw:
			s.emptied, s.minted = true, false
			r.slots = append(r.slots, filledSlot{slot: s, withdrawn: true})
			r.withdrawals.Add(credential.Withdrawal(section, s.Name))
		case credential.Keep:
			old.credential = c
			r.slots = append(r.slots, old)
		case credential.Renew:
			r.slots = append(r.slots, old.renewedFrom(c))
		}
	}
	p.renewed[key] = r
	return r
}

// renewedFrom keeps the old value if the credential has nothing for the slot.
func (s filledSlot) renewedFrom(c *credential.Credential) filledSlot {
	renewed := s.filledFrom(c)
	if !renewed.value.IsSet() {
		s.credential = c
		return s
	}
	if !renewed.minted && renewed.value.Reveal() == s.value.Reveal() {
		renewed.source = s.source
	}
	return renewed
}

func (p *planner) fetchSlots(observed api.Resource, config api.ID) []slot {
	if annotation, listsSlots := observed.LookUpAnnotation(slotsAnnotation); listsSlots {
		return parseSlots(annotation)
	}
	return p.inferSlots(observed.Data(), p.fetchReaders(config))
}

func (p *planner) fetchStanding(
	s slot, secretName string, config api.ID,
) (credential.Standing, *credential.Credential) {
	standing, c := p.creds.Recall(s.Given, s.isOnOrigin)
	if in := p.sharedEntries[config]; in != nil && in.Credentials != nil && !slices.Contains(in.Credentials, s.Name) {
		return credential.Withdraw, c
	}
	if standing == credential.Withdraw || s.nested || c == nil || len(c.Scopes) == 0 {
		return standing, c
	}
	// A scope on the same host is not enough for what only a source called for.
	isCovered := func(u giturl.URL) bool { return c.Covers(u) || c.Covers(p.creds.OverHTTPS(u)) }
	isServed := func(r reader) bool { return slices.ContainsFunc(p.liveAddresses(r.Workspace), isCovered) }
	if slices.ContainsFunc(p.index.readers().bySecret[secretName], isServed) {
		return standing, c
	}
	if found, _ := p.fetchReader(config, isServed); found {
		return standing, c
	}
	return credential.Withdraw, c
}

// fetchSlotsStillRead returns the slots that a config's Secret has and no longer
// needs, but without which some Workspace could not finish.
func (p *planner) fetchSlotsStillRead(c *config, wanted []filledSlot) (carried []filledSlot, notes problem.List) {
	observed := p.observedFiles(c.secretKey)
	if !observed.Exists() || observed.Annotation(slotsAnnotation) == formatSlots(wanted) {
		return nil, nil
	}
	for _, s := range p.fetchRenewed(c.secretKey, c.id).slots {
		i := slices.IndexFunc(wanted, func(w filledSlot) bool { return w.hasPlaceOf(s.slot) })
		if s.withdrawn && (i < 0 || wanted[i].Name != s.Name) {
			notes.Add(credential.Withdrawal(section, s.Name))
		}
		if i >= 0 || s.withdrawn && !s.isVariable() {
			continue
		}
		isRead, _ := p.fetchReader(c.id, func(r reader) bool {
			if s.isVariable() {
				return r.readsKey(observed.id.Name, s.key)
			}
			return r.dropped && slices.Contains(credential.GivenTo(r.Resource), s.Name)
		})
		if isRead {
			carried = append(carried, s)
		}
	}
	return carried, notes
}
