package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
)

// withSuccessors fills each withdrawn slot from the credential that has taken its
// place, as after a rename. The Workspaces that read it cannot move to another config.
func (p *planner) withSuccessors(slots []filledSlot, readers []reader) []filledSlot {
	isNew := func(c *credential.Credential) bool {
		return !slices.ContainsFunc(slots, func(s filledSlot) bool { return s.Name == c.Name })
	}
	filled := slices.Clone(slots)
	for i, s := range slots {
		if !s.withdrawn || s.aside {
			continue
		}
		candidates := p.nestedFor(s.slot)
		if !s.nested {
			candidates = p.servingEach(readers, s.slot, isNew)
		}
		candidates = slices.DeleteFunc(candidates, func(c *credential.Credential) bool { return !isNew(c) })
		if len(candidates) == 1 {
			filled[i] = s.renewedFrom(candidates[0])
		}
	}
	return filled
}

// nestedFor returns the nestedCredentials that could fill a host's part of a file. Any
// other slot is tied to scopes that only the Workspace's env knows.
func (p *planner) nestedFor(s slot) []*credential.Credential {
	var fitting []*credential.Credential
	for _, g := range p.nested {
		c := g.credential
		if isLoginFile(s.key) && g.use == registryOrGit(isCLIConfig(s.key)) && c.Material != nil &&
			slices.ContainsFunc(c.Scopes, s.isOnOrigin) {
			fitting = append(fitting, c)
		}
	}
	return fitting
}

// servingEach returns the new credentials of the sources that a slot may be sent to. It
// returns none if such a source has no credential, or some Workspace needs no new one,
// as the value would then leave its scopes.
func (p *planner) servingEach(
	readers []reader, s slot, isNew func(*credential.Credential) bool,
) []*credential.Credential {
	var all []*credential.Credential
	for _, r := range readers {
		needsOne := false
		for _, u := range p.liveRepositories(r.Workspace) {
			if !s.mayServe(u) {
				continue
			}
			match, _ := p.choose(&workspace{live: r.Workspace}, u, isCLIConfig(s.key))
			if match.Outcome != credential.Found {
				return nil
			}
			needsOne = needsOne || isNew(match.Credential)
			if !slices.Contains(all, match.Credential) {
				all = append(all, match.Credential)
			}
		}
		if !needsOne {
			return nil
		}
	}
	return all
}
