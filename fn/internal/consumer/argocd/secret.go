package argocd

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// externalSuffix ends the key of a Secret that travels as an ExternalSecret.
const externalSuffix = "-external"

// fixedOrigin is the origin of a Secret whose URL is always known, by which it is
// found again. An empty origin would be taken for format version 1's.
const fixedOrigin = "url"

// addSecret adds a repository's Secret to the plan, and returns it or the equal one added before.
func (p *planner) addSecret(r *repository) *repository {
	id := r.identity()
	if first, ok := p.byIdentity[id]; ok {
		conflict := r.checkRepeat(first)
		p.out.Problems.Add(conflict)
		if conflict != nil && conflict.Severity() > problem.Note {
			// The order of the entries does not say which is meant.
			first.blocked = conflict
			delete(p.planned, first.key)
			item := p.blockedItem(first)
			first.key, p.planned[item.Key], p.out.Items[first.item] = item.Key, true, item
		}
		return first
	}
	key, observedKey := p.keysOf(r, id)
	observed := p.snap.Observed(observedKey)
	var why *problem.Problem
	r.credential, why = p.chooseCredential(r, observed)
	if r.foundIn != nil && r.credential == nil && why == nil {
		// It is public, and must not hide another spelling that is in scope.
		r.blocked = nil
		return r
	}
	p.byIdentity[id] = r
	p.addToIndex(r, id)
	p.out.Used = append(p.out.Used, r.credential)
	rival, isNew := p.rivalOf(r), !observed.Exists()
	if rival == nil && isNew && why == nil {
		rival = p.fetchRivalInCluster(r)
	}
	p.out.Problems.Add(rival)
	if rival != nil && isNew {
		// To an Application, it is as if no Secret of ours were needed.
		r.public, r.blocked = true, nil
		return r
	}
	r.blocked = cmp.Or(r.blocked, why)
	var item plan.Item
	if r.blocked == nil {
		item, r.blocked = p.secretItem(r, key)
	}
	if r.blocked == nil {
		p.out.Problems.Add(p.withdrawalFrom(observedKey, r.credential))
	} else {
		item = p.blockedItem(r)
		p.out.Problems.Add(p.withdrawalFrom(observedKey, nil))
	}
	p.out.Problems.Add(r.blocked, noteOnUser(r))
	p.addItem(r, item)
	return r
}

// keysOf returns a Secret's key but for its suffix, and the key to look for it under.
func (p *planner) keysOf(r *repository, id secretIdentity) (key, observedKey string) {
	key = names.Key(secretRole, r.address.url.Name(), id.secretType, id.url, id.project, p.in.Namespace, p.route.ID())
	if !p.snap.Observed(key).Exists() {
		return key, key + externalSuffix
	}
	return key, key
}

func (p *planner) blockedItem(r *repository) plan.Item {
	key, observedKey := p.keysOf(r, r.identity())
	item := plan.Item{Key: key}
	if p.snap.Observed(observedKey).Exists() {
		item = p.recall(observedKey).itemWithFate(p.fateOf(r), p.orphanedWith(r))
	}
	item.Blocked = r.blocked
	return item
}

// whyAbsent returns why a Secret neither exists nor can be made, or nil.
func (p *planner) whyAbsent(r *repository) *problem.Problem {
	if p.snap.Observed(r.key).Exists() {
		return nil
	}
	return r.blocked
}

func (p *planner) addItem(r *repository, item plan.Item) {
	r.key, r.item, p.planned[item.Key] = item.Key, len(p.out.Items), true
	p.out.Items = append(p.out.Items, item)
}

// addToIndex lets Applications find a Secret that serves reads.
func (p *planner) addToIndex(r *repository, id secretIdentity) {
	switch id.secretType {
	case api.TypeRepository:
		p.readable[id.url] = append(p.readable[id.url], r)
	case api.TypeTemplate:
		p.templates = append(p.templates, r)
	}
}

// chooseCredential returns neither a credential nor a problem for a repository that needs none.
func (p *planner) chooseCredential(r *repository, before api.Resource) (*credential.Credential, *problem.Problem) {
	if r.public {
		return nil, nil
	}
	match := p.creds.Lookup(r.address.url, credential.Query{Only: r.only, ForArgoCD: true, Before: before})
	switch {
	case match.Outcome == credential.Ambiguous:
		return nil, match.Tie(r.path(), r.subject())
	case match.Outcome != credential.None || r.foundIn != nil:
		return match.Credential, match.Why
	case r.only != nil:
		return nil, problem.New(problem.NoCredential, r.path(), r.subject()+" is outside the scopes of "+r.only.String(),
			"add a scope that covers it")
	}
	none := p.creds.WhyNone(r.path(), r.subject(), r.address.url)
	if !r.template && !r.write {
		none.Remedy += ", or set public: true"
	}
	return nil, none
}

// secretItem returns the item for a repository whose credential, if it has one, is available.
func (p *planner) secretItem(r *repository, key string) (plan.Item, *problem.Problem) {
	c, hint := r.credential, r.address.url.Name()
	if c != nil && c.ReadAtFarEnd {
		key += externalSuffix
	}
	item := plan.Item{Key: key, Origin: cmp.Or(r.origin, fixedOrigin), Repository: r.served()}
	s := api.Secret{Data: r.settings(), Header: api.Header{
		ID:   api.SecretID(p.in.Namespace, p.snap.XR.Object(hint, key)),
		Meta: api.Meta{Labels: []api.Pair{{Name: api.SecretTypeLabel, Value: r.secretType()}}},
	}}
	if c != nil {
		s.Annotations = annotationsOf(c)
		item.Carries = []*credential.Source{c.Source}
	}
	fate := p.fateOf(r)
	if with := p.orphanedWith(r); with.Value != "" {
		s.Annotations = append(s.Annotations, with)
	}
	var unusable *problem.Problem
	switch {
	case c == nil:
	case c.ReadAtFarEnd:
		s.Data = append(s.Data, r.gitHubAPIFor(r.farMethod())...)
		item.Object = p.route.Send(key, hint, deliver.AtFarEnd(s, c.Remote(), r.address.url, r.farLogin()), fate)
		return item, nil
	default:
		s.Data, unusable = r.withLogin(s.Data)
	}
	item.Object = p.route.Send(key, hint, s, fate)
	return item, unusable
}
