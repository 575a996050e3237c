package argocd

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// An application is an Application or ApplicationSet of an earlier step.
type application struct {
	api.Application
	key string
	// live is zero until it has been created.
	live api.Application
}

// Names implements spec.Candidate, for ignoreKeys.
func (a *application) Names() []string { return []string{a.key, a.Manifest.Name()} }

// byKey is an application to argocd.applications, which takes only keys.
type byKey struct{ *application }

func (a byKey) Names() []string { return []string{a.key} }

func (a *application) place() problem.Place {
	return problem.Place{Entry: section + ": " + a.Manifest.Kind() + " " + strconv.Quote(a.key)}
}

func (a *application) problem(code problem.Code, cause, remedy string) *problem.Problem {
	return problem.New(code, a.place().Path(""), cause, remedy)
}

// needsSecretsToFinish reports whether deletion may wait for Argo CD, which then reads the
// repository again. What Argo CD adds inside a wrapper, or to a set's Applications, is not seen here.
func (a *application) needsSecretsToFinish() bool {
	return a.HasFinalizers() || a.live.HasFinalizers() || a.Outer.IsWrapper() ||
		a.Manifest.Kind() == api.KindApplicationSet
}

// selectedApplications returns those of earlier steps that are to be served.
func (f *fleet) selectedApplications() (selected []*application, notes problem.List) {
	var all []spec.Candidate
	selector := f.in.Applications
	for _, key := range f.snap.EarlierKeys(api.KindApplication, api.KindApplicationSet, api.KindObject) {
		wanted, ok := f.snap.Earlier(key).AsApplication()
		if !ok {
			continue
		}
		f.spendOnApplication(wanted)
		app := &application{Application: wanted, key: key}
		app.live, _ = f.snap.Observed(key).AsApplication()
		all = append(all, byKey{app})
		if selector.Unknown != nil || selector.Matches(byKey{app}) {
			selected = append(selected, app)
		}
	}
	return selected, selector.Unmatched(all)
}

func (p *planner) addApplication(app *application) {
	edit := plan.Edit{Key: app.key}
	rules, unknownRule := p.ignoreRulesFor(app)
	if len(rules) > 0 {
		edit.Change = rules
		unknownRule = cmp.Or(unknownRule, p.in.Applications.Unknown, app.checkSyncOptions())
	}
	pin := api.ApplicationPin{Live: app.live}
	edit.Blocked = unknownRule

	var secrets []*repository
	for _, source := range app.Sources() {
		secrets = append(secrets, p.addSource(app, source)...)
	}
	// One that mints its own credential has to do without.
	secrets = slices.DeleteFunc(secrets, func(r *repository) bool { return minterOf(r.credential) == app.key })
	for _, r := range secrets {
		p.spendOnSources(app.live)
		switch absent := p.whyAbsent(r); {
		case absent == nil:
			edit.After = append(edit.After, r.key)
		case !app.live.Outer.Exists():
			edit.Blocked = cmp.Or(edit.Blocked, absent)
		case !r.template && !reads(app.live, r):
			edit.Blocked, pin.Sources = cmp.Or(edit.Blocked, absent), true
		}
		if r.key != "" && app.needsSecretsToFinish() {
			p.addUse(r, app.key)
		}
	}
	if pin.Sources {
		p.addPin(app.live)
	}
	edit.WhileHeld = pin
	p.out.Edits = append(p.out.Edits, edit)
}

func reads(app api.Application, r *repository) bool {
	return slices.Contains(urlsOf(app), NormalizeURL(r.address.spelled))
}

// urlsOf returns an Application's URLs as their Secrets have them, normalized.
func urlsOf(app api.Application) []string {
	var urls []string
	for _, source := range app.Sources() {
		if a, err := parseAddress(source.URL, source.Type); err == nil {
			urls = append(urls, NormalizeURL(a.spelled))
		}
	}
	return urls
}

// addPin keeps the Secrets of an Application that is held on its sources.
func (p *planner) addPin(live api.Application) {
	for _, url := range urlsOf(live) {
		p.pinned[url] = true
	}
}

func (a *application) checkSyncOptions() *problem.Problem {
	if !a.HasSyncOption(api.RespectOption + "false") {
		return nil
	}
	return a.problem(problem.SyncOptionConflict,
		"has "+api.RespectOption+"false, so a sync would revert the ignored keys",
		"remove that, or leave it out of ignoreKeys[].applications")
}
