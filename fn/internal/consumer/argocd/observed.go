package argocd

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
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
	// given has no name if it has no login.
	given    credential.Given
	standing credential.Standing
}

// fromAnnotation has the From of a Secret's credential.Given. It is a stored format.
const fromAnnotation = names.Domain + "from"

func annotationsOf(c *credential.Credential) []api.Pair {
	given := c.Given()
	return []api.Pair{{Name: credential.Annotation, Value: given.Name}, {Name: fromAnnotation, Value: given.From}}
}

func givenTo(r api.Resource) credential.Given {
	return credential.Given{Name: r.Annotation(credential.Annotation), From: r.Annotation(fromAnnotation)}
}

// recall reads an observed Secret, and finds the standing of its login.
func (f *fleet) recall(key string) observedSecret {
	o := observedSecret{resource: f.snap.Observed(key)}
	manifest := o.resource.Unwrapped()
	o.secret, _ = manifest.AsSecret()
	if manifest.Kind() == api.KindExternalSecret {
		o.secret = manifest.TemplatedSecret()
	}
	secretType := o.secret.Label(api.SecretTypeLabel)
	o.given = givenTo(o.resource)
	o.repository = &repository{
		at: problem.Place{Entry: section + ": " + o.resource.ID().String()}, key: key,
		origin:   o.resource.Annotation(api.OriginAnnotation),
		project:  o.secret.Get("project").Reveal(),
		template: secretType == api.TypeTemplate || secretType == api.TypeWriteTemplate,
		write:    secretType == api.TypeWriteRepository || secretType == api.TypeWriteTemplate,
		public:   o.given.Name == "",
	}
	o.address, _ = parseAddress(o.secret.Get("url").Reveal(), o.secret.Get("type").Reveal())
	o.standing = credential.Keep
	if !o.public {
		o.standing, o.credential = f.creds.Recall(o.given, func(scope giturl.URL) bool { return scope.Covers(o.address.url) })
	}
	return o
}

// withdrawal returns the note that the Secret's login is withdrawn, or nil.
func (o observedSecret) withdrawal() *problem.Problem {
	if o.standing != credential.Withdraw {
		return nil
	}
	return credential.Withdrawal(section, o.given.Name)
}

// withdrawalFrom is withdrawal for a Secret that goes or gets the next credential, which may be nil.
func (p *planner) withdrawalFrom(key string, next *credential.Credential) *problem.Problem {
	given := p.snap.Observed(key).Annotation(credential.Annotation)
	if given == "" || next != nil && next.Name == given {
		return nil
	}
	return p.recall(key).withdrawal()
}

// holdsValues is false if an ExternalSecret fetches them.
func (o observedSecret) holdsValues() bool { return o.resource.Unwrapped().Kind() == api.KindSecret }

// item is for a Secret that is to stay although it cannot be worked out anew: as it
// is, with a new login, or not at all.
func (o observedSecret) item() plan.Item {
	// One with no address was emptied, and only waited for its Usage to go.
	item := plan.Item{Key: o.key, Withdrawn: o.address.spelled == "" || o.standing == credential.Withdraw}
	if item.Withdrawn || o.standing != credential.Renew || o.credential.ReadAtFarEnd || !o.holdsValues() {
		return item
	}
	renewed := o.withoutLogin()
	var unusable *problem.Problem
	renewed.Data, unusable = o.withLogin(renewed.Data)
	isNew := func(d api.Datum) bool { return d.Value.Reveal() != o.secret.Get(d.Key).Reveal() }
	differs := len(renewed.Data) != len(o.secret.Data) || slices.ContainsFunc(renewed.Data, isNew)
	if unusable == nil && (differs || o.given != o.credential.Given()) {
		item.Object = o.resource.Rewrapped(renewed, annotationsOf(o.credential)...)
		item.Repository, item.Carries = o.served(), []*credential.Source{o.credential.Source}
	}
	return item
}

func (o observedSecret) withoutLogin() api.Secret {
	s := o.secret
	s.Data = slices.DeleteFunc(slices.Clone(s.Data), func(d api.Datum) bool { return o.isLoginKey(d.Key) })
	return s
}
