package argocd

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// addAwaited is for the entries that are not known now. It keeps the Secrets that
// they had, and reserves their URLs: a Secret made for an Application meanwhile
// could undo what the entry says, above all its project.
func (p *planner) addAwaited(entries []*repository) {
	if len(entries) == 0 && p.unknown == nil {
		return
	}
	w := newWaits(entries, p.unknown)
	for _, key := range p.unplannedKeys() {
		if p.clusterOf(key) != p {
			continue
		}
		o := p.recall(key)
		why := w.reasonToKeep(o.repository)
		if why == nil {
			continue
		}
		o.unknownSettings, o.blocked = why, why
		p.out.Problems.Add(o.withdrawal())
		item := o.item()
		item.Blocked = why
		p.addItem(o.repository, item)
		p.addReservation(o.repository)
		w.hasSecret[o.origin], w.hasSecret[NormalizeURL(o.address.spelled)] = true, true
	}
	for _, r := range entries {
		// A Secret of format version 1 has no origin, and may be any entry's.
		byOrigin := r.address.spelled == "" && (w.hasSecret[r.origin] || w.hasSecret[""])
		if byOrigin || r.address.spelled != "" && w.hasSecret[NormalizeURL(r.address.spelled)] {
			continue
		}
		p.out.Items = append(p.out.Items, plan.Item{Blocked: r.blocked})
		if r.address.spelled != "" {
			p.addReservation(r)
		} else if r.namesProject {
			p.unknownProject = r.blocked
		}
	}
}

// mayYetBeListed returns why a URL that no entry is known to have cannot get a new Secret, or nil.
func (p *planner) mayYetBeListed(r *repository) *problem.Problem {
	if p.unknownProject == nil {
		return nil
	}
	if _, observedKey := p.keysOf(r, r.identity()); p.snap.Observed(observedKey).Exists() {
		return nil
	}
	return p.unknownProject
}

func (p *planner) addReservation(r *repository) {
	id := r.identity()
	if p.byIdentity[id] == nil {
		p.byIdentity[id] = r
		p.addToIndex(r, id)
	}
}

// waits has why each awaited origin and URL is not known.
type waits struct {
	byOrigin, byURL map[string]*problem.Problem
	// ofAll holds every Secret, and ofAny is some entry's.
	ofAll, ofAny *problem.Problem
	// hasSecret has the origins and URLs of the Secrets that were kept.
	hasSecret map[string]bool
}

func newWaits(entries []*repository, ofAll *problem.Problem) waits {
	w := waits{
		byOrigin: map[string]*problem.Problem{}, byURL: map[string]*problem.Problem{},
		ofAll: ofAll, hasSecret: map[string]bool{},
	}
	for _, r := range entries {
		if r.address.spelled != "" {
			w.byURL[NormalizeURL(r.address.spelled)] = r.blocked
		} else {
			w.byOrigin[r.origin], w.ofAny = r.blocked, r.blocked
		}
	}
	return w
}

// reasonToKeep returns the wait that an observed Secret may depend on, or nil.
func (w waits) reasonToKeep(observed *repository) *problem.Problem {
	if observed.address.spelled == "" {
		return nil
	}
	byOrigin := w.byOrigin[observed.origin]
	if observed.origin == "" {
		byOrigin = w.ofAny
	}
	return cmp.Or(w.ofAll, w.byURL[NormalizeURL(observed.address.spelled)], byOrigin)
}
