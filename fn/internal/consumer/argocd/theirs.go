package argocd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A registration is a repository, or a template, that an earlier step gives Argo CD itself.
type registration struct {
	api.Registration
	key string
}

// registrations has the repositories by normalized URL.
type registrations struct {
	repositories map[string][]registration
	templates    []registration
}

// earlierRegistrations returns those of each cluster, by the ID of its route.
func (f *fleet) earlierRegistrations() map[string]registrations {
	byCluster, named := map[string]registrations{}, f.namedRoute()
	for _, key := range f.snap.EarlierKeys(api.KindSecret, api.KindExternalSecret, api.KindObject, api.KindRepository) {
		r := registration{Registration: f.snap.Earlier(key).Registration(), key: key}
		url, route := NormalizeURL(r.URL), named
		if url == "" {
			continue
		}
		if f.follows() {
			route = f.routeOf(f.snap.Earlier(key), f.snap.EarlierID(key))
		}
		all := byCluster[route.ID()]
		switch {
		case r.IsTemplate:
			all.templates = append(all.templates, r)
		case all.repositories == nil:
			all.repositories = map[string][]registration{url: {r}}
		default:
			all.repositories[url] = append(all.repositories[url], r)
		}
		byCluster[route.ID()] = all
	}
	return byCluster
}

// serving returns those that Argo CD would use for a repository. A Secret of ours would hide a
// template's login and options, which only an entry of the input may ask for.
func (all registrations) serving(r *repository) []registration {
	url := NormalizeURL(r.address.spelled)
	found := slices.Clip(all.repositories[url])
	for _, t := range all.templates {
		if r.foundIn != nil && strings.HasPrefix(url, NormalizeURL(t.URL)) {
			found = append(found, t)
		}
	}
	return found
}

// rivalOf returns a note if an earlier step has a Secret that ours would widen, or compete with.
func (p *planner) rivalOf(r *repository) *problem.Problem {
	if r.secretType() != api.TypeRepository {
		return nil
	}
	for _, theirs := range p.theirs.serving(r) {
		if r.foundIn != nil || r.project == "" || r.project == theirs.Project {
			return problem.New(problem.TheirSecret, r.at.Path(""),
				r.subject()+" has a Secret in the earlier step's resource "+strconv.Quote(theirs.key)+", which stands",
				"to have this step serve it, remove that, and keep its project with argocd.project or a repository's")
		}
	}
	return nil
}

// fetchRivalInCluster returns a note if a live Application reads a repository with a Secret that
// someone made for one project, which ours would open to all. It may return that the answer is pending.
func (p *planner) fetchRivalInCluster(r *repository) *problem.Problem {
	if r.project != "" || !p.isDirect() || !p.snap.XR.V2 || r.foundIn == nil || !reads(r.foundIn.live, r) {
		return nil
	}
	query := api.ByLabel(api.SecretID(p.in.Namespace, ""), api.SecretTypeLabel, api.TypeRepository)
	if p.forOneProject == nil {
		p.out.Queries = append(p.out.Queries, query)
		answer := p.snap.Answer(query)
		if answer.Pending != nil {
			return answer.Pending
		}
		p.forOneProject = byURLWithAProject(answer.Items)
	}
	theirs, exists := p.forOneProject[NormalizeURL(r.address.spelled)]
	if !exists {
		return nil
	}
	return problem.New(problem.TheirSecret, r.at.Path(""),
		r.subject()+" has a Secret in the cluster for the project "+strconv.Quote(theirs)+", which stands",
		"to have this step serve it, set argocd.project or a repository's, and then delete that Secret")
}

// byURLWithAProject returns the projects of the Secrets that have one, and are not this function's.
func byURLWithAProject(secrets []api.Resource) map[string]string {
	projects := map[string]string{}
	for _, s := range secrets {
		if r := s.Registration(); r.Project != "" && givenTo(s).Name == "" {
			projects[NormalizeURL(r.URL)] = r.Project
		}
	}
	return projects
}
