package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A catalog has the shared copies of one config.
type catalog struct {
	pending *problem.Problem
	// admitted has those that admit this XR, and refusing the others. Both are in the order of their names.
	admitted, refusing []*offer
	// all has stand-ins for every login.
	all *credential.Set
	// readers read modules as if the admitted configs were the step's credentials. A retired
	// config counts only for the Workspaces that are on it, so it has a reader of its own.
	readers map[*offer]*planner
}

// fetchCatalog takes a Workspace's own config, which may itself be a shared one.
func (p *planner) fetchCatalog(original api.ID) *catalog {
	if c := p.catalogs[original]; c != nil {
		return c
	}
	copies, itself := p.fetch(api.ByLabel(original, copyOfLabel, labelValueOf(original.Name))),
		p.fetch(api.ByName(original))
	c := &catalog{pending: cmp.Or(copies.Pending, itself.Pending), readers: map[*offer]*planner{}}
	if _, isShared := itself.First().Label(copyOfLabel); isShared {
		copies = itself
	}
	var all []*credential.Credential
	byName := func(a, b api.Resource) int { return strings.Compare(a.Name(), b.Name()) }
	for _, r := range slices.SortedFunc(slices.Values(copies.Items), byName) {
		o := readOffer(r)
		// A Workspace that names the config has no other to go to.
		o.isRetired = o.isRetired && r.Name() != original.Name
		all = append(all, o.credentials()...)
		if p.creds.Admits(r) {
			c.admitted = append(c.admitted, o)
		} else {
			c.refusing = append(c.refusing, o)
		}
	}
	c.all, p.catalogs[original] = p.creds.Instead(all), c
	return c
}

// openTo returns the configs that a Workspace may get, and the one of them that it is on, if any.
func (c *catalog) openTo(w *workspace) (open []*offer, current *offer) {
	for _, o := range c.admitted {
		isCurrent := w.live.Exists() && w.liveConfig() == o.ID()
		if isCurrent {
			current = o
		}
		if isCurrent || !o.isRetired {
			open = append(open, o)
		}
	}
	return open, current
}

// readerFor returns a planner that has some configs in place of the step's credentials.
func (p *planner) readerFor(c *catalog, open []*offer, current *offer) *planner {
	if current != nil && !current.isRetired {
		current = nil
	}
	if c.readers[current] == nil {
		var offered []*credential.Credential
		for _, o := range open {
			offered = append(offered, o.credentials()...)
		}
		c.readers[current] = &planner{snap: p.snap, in: p.in, creds: p.creds.Instead(offered)}
	}
	return c.readers[current]
}
