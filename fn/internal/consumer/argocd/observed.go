package argocd

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// An observedSecret is a repository's Secret as an earlier reconcile wrote it.
type observedSecret struct {
	// The repository has no address if the Secret has been emptied.
	*repository
	resource api.Resource
	// secret has templates in place of values if it is made at the far end.
	secret api.Secret
	// given is the name of its credential, if it has one.
	given string
}

func (p *planner) readObserved(key string) observedSecret {
	o := observedSecret{resource: p.snap.Observed(key)}
	manifest := o.resource.Unwrapped()
	o.secret, _ = manifest.AsSecret()
	if manifest.Kind() == api.KindExternalSecret {
		o.secret = manifest.TemplatedSecret()
	}
	secretType := o.secret.Label(api.SecretTypeLabel)
	o.given = o.resource.Annotation(credential.Annotation)
	o.repository = &repository{
		at: problem.Place{Entry: section + ": " + o.resource.ID().String()}, key: key,
		origin:   o.resource.Annotation(api.OriginAnnotation),
		project:  o.secret.Get("project").Reveal(),
		template: secretType == api.TypeTemplate || secretType == api.TypeWriteTemplate,
		write:    secretType == api.TypeWriteRepository || secretType == api.TypeWriteTemplate,
		public:   o.given == "",
	}
	o.address, _ = parseAddress(o.secret.Get("url").Reveal(), o.secret.Get("type").Reveal())
	return o
}

func (p *planner) recall(o observedSecret) (credential.Standing, *credential.Credential) {
	if o.given == "" {
		return credential.Keep, nil
	}
	return p.creds.Recall(o.given, func(scope giturl.URL) bool { return scope.Covers(o.address.url) })
}

// addStanding returns the item for a Secret that is to stay although it cannot be
// worked out anew: as it is, with a new login, or not at all. It adds the note on a withdrawal.
func (p *planner) addStanding(o observedSecret) plan.Item {
	var standing credential.Standing
	standing, o.credential = p.recall(o)
	item := plan.Item{Key: o.key}
	switch {
	case o.address.spelled == "":
		// It was emptied, and only waited for its Usage to go.
		item.Withdrawn = true
	case standing == credential.Withdraw:
		p.out.Problems.Add(credential.Withdrawal(section, o.given))
		item.Withdrawn = true
	case standing == credential.Renew && !o.credential.ReadAtFarEnd && o.resource.Unwrapped().Kind() == api.KindSecret:
		if renewed, differs := o.renewed(); differs {
			item.Object, item.Repository = o.resource.Rewrapped(renewed), o.served()
			item.Carries = []*credential.Source{o.credential.Source}
		}
	}
	return item
}

// renewed returns the Secret with its credential's current login, if that is of use.
func (o observedSecret) renewed() (s api.Secret, differs bool) {
	s = o.secret
	settings := slices.DeleteFunc(slices.Clone(s.Data), func(d api.Datum) bool { return o.isLoginKey(d.Key) })
	var unusable *problem.Problem
	s.Data, unusable = o.withLogin(settings)
	isNew := func(d api.Datum) bool { return d.Value.Reveal() != o.secret.Get(d.Key).Reveal() }
	return s, unusable == nil && (len(s.Data) != len(o.secret.Data) || slices.ContainsFunc(s.Data, isNew))
}

// addWithdrawalFrom adds the note on a withdrawal, if that is why an observed Secret
// goes or gets another credential. The next credential may be nil.
func (p *planner) addWithdrawalFrom(key string, next *credential.Credential) {
	given := p.snap.Observed(key).Annotation(credential.Annotation)
	if given == "" || next != nil && next.Name == given {
		return
	}
	if standing, _ := p.recall(p.readObserved(key)); standing == credential.Withdraw {
		p.out.Problems.Add(credential.Withdrawal(section, given))
	}
}

func (p *planner) unplannedKeys() []string {
	var keys []string
	for _, key := range p.snap.Ours(secretRole) {
		if !p.planned[key] {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// addLeftovers keeps the Secrets that nothing asks for, but that an Application
// which was dropped needs in order to finish.
func (p *planner) addLeftovers() {
	keys := p.unplannedKeys()
	if len(keys) == 0 {
		return
	}
	used, queries := plan.UsedByDropped(p.snap, secretRole)
	p.out.Queries = append(p.out.Queries, queries...)
	for _, key := range keys {
		if !used[key] {
			p.addWithdrawalFrom(key, nil)
			continue
		}
		o := p.readObserved(key)
		p.addItem(o.repository, p.addStanding(o))
		if minter := minterOf(o.credential); minter != "" {
			p.out.Uses = append(p.out.Uses, plan.Use{Of: minter, By: key})
		}
	}
}
