package terraform

import (
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// This file tells the meter what the steps cost that one XR can ask for many times.

func (p *planner) spendOnWorkspace(w *workspace) {
	p.snap.Meter.Spend(budget.Resources, 1, 5*time.Microsecond)
	p.snap.Meter.Spend(budget.Resources, w.Size()+w.live.Size(), 2*time.Nanosecond)
	p.spendOnPairs(len(p.nested))
}

func (p *planner) spendOnSource(address string) {
	p.snap.Meter.Spend(budget.Resources, 50+min(len(address), giturl.MaxLength), 80*time.Nanosecond)
}

// spendOnPairs is for a list of which each item is compared with the others.
func (p *planner) spendOnPairs(items int) {
	p.snap.Meter.Spend(budget.Resources, items*items, 10*time.Nanosecond)
}

// spendOnGrants is for the files and git settings of one config, of which each scope has several.
func (p *planner) spendOnGrants(grants []grant) {
	scopes := 0
	for _, g := range grants {
		scopes += len(g.credential.Scopes)
		for _, scope := range g.credential.Scopes {
			p.snap.Meter.Spend(budget.Scopes, 100+len(scope.Path), 200*time.Nanosecond)
		}
	}
	p.spendOnPairs(scopes)
}

// spendOnCatalog is for comparing a module's sources with each shared config.
func (p *planner) spendOnCatalog(c *catalog, m module) {
	p.snap.Meter.Spend(budget.Scopes, len(c.admitted)+len(c.refusing), 700*time.Nanosecond)
	p.snap.Meter.Spend(budget.Scopes, len(c.all.All())*len(m.unserved), 50*time.Nanosecond)
}
