package argocd

import (
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

func (f *fleet) unplannedKeys() []string {
	var keys []string
	for _, key := range f.snap.Ours(secretRole) {
		if !f.planned[key] {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// addLeftovers keeps the Secrets that nothing asks for, for as long as a dropped or held
// Application needs them, or the Secret that takes their place cannot be made.
func (f *fleet) addLeftovers() {
	keys := f.unplannedKeys()
	if len(keys) == 0 {
		return
	}
	used, queries := plan.UsedByDropped(f.snap, secretRole)
	f.out.Queries = append(f.out.Queries, queries...)
	successors := map[*planner]map[secretIdentity]string{}
	for _, key := range keys {
		p := f.clusterOf(key)
		if successors[p] == nil {
			successors[p] = p.newSecretsByURL()
		}
		o := p.recall(key)
		p.out.Problems.Add(o.withdrawal())
		id := o.identity()
		id.project = ""
		switch {
		case used[key]:
			p.addSecretOfDropped(o)
		case p.pinned[id.url] && !p.hasSecretFor(id.url):
			p.addItem(o.repository, o.item())
		case successors[p][id] != "":
			item := o.item()
			item.Until = successors[p][id]
			p.addItem(o.repository, item)
		}
	}
}

// newSecretsByURL has the keys of the Secrets that do not exist yet, whatever their project.
func (p *planner) newSecretsByURL() map[secretIdentity]string {
	keys := map[secretIdentity]string{}
	for id, r := range p.byIdentity {
		if r.key != "" && !p.snap.Observed(r.key).Exists() {
			id.project = ""
			keys[id] = max(keys[id], r.key)
		}
	}
	return keys
}

func (p *planner) hasSecretFor(url string) bool {
	return slices.ContainsFunc(p.readable[url], func(r *repository) bool { return p.whyAbsent(r) == nil })
}

// addSecretOfDropped gives a Secret whose login is withdrawn the credential that covers its
// URL now. With none, it stays with no login, so that one can still come.
func (p *planner) addSecretOfDropped(o observedSecret) {
	item := o.item()
	if match := p.creds.Lookup(o.address.url, credential.Query{}); item.Withdrawn && match.Outcome == credential.Found {
		o.standing, o.credential = credential.Renew, match.Credential
		if taken := o.item(); taken.Object != nil {
			item = taken
		}
	}
	if item.Withdrawn && o.address.spelled != "" && o.holdsValues() {
		item = plan.Item{Key: o.key, Object: o.resource.Rewrapped(o.withoutLogin())}
		p.out.Problems.Add(problem.New(problem.LostCredential, section,
			"an Application that is being deleted cannot read "+o.subject()+", as credential "+
				strconv.Quote(o.given.Name)+" no longer serves it",
			"give it a credential until the Application is gone"))
	}
	p.addItem(o.repository, item)
	p.out.Used = append(p.out.Used, o.credential)
	if minter := minterOf(o.credential); minter != "" {
		p.out.Uses = append(p.out.Uses, plan.Use{Of: minter, By: o.key})
	}
}
