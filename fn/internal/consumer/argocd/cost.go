package argocd

import (
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// This file tells the meter what the steps cost that one XR can ask for many times.

// spendOnApplication includes what each cluster of a fleet does for the listed entries.
func (f *fleet) spendOnApplication(app api.Application) {
	f.snap.Meter.Spend(budget.Resources, 1, 10*time.Microsecond)
	f.snap.Meter.Spend(budget.Resources, app.Outer.Size(), 2*time.Nanosecond)
	if f.follows() {
		f.snap.Meter.Spend(budget.Entries, len(f.in.Repositories), time.Microsecond)
	}
}

// spendOnSource is for finding its Secret, and looking through the templates.
func (p *planner) spendOnSource(source api.Source) {
	p.snap.Meter.Spend(budget.Resources, 100+len(source.URL), 50*time.Nanosecond)
	p.snap.Meter.Spend(budget.Entries, len(p.templates)+len(p.theirs.templates), 20*time.Nanosecond)
}

// spendOnSources is for reading them all again.
func (p *planner) spendOnSources(app api.Application) {
	p.snap.Meter.Spend(budget.Resources, app.Outer.Size(), 5*time.Nanosecond)
}
