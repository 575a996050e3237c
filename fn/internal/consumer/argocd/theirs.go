package argocd

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A registration is a repository that an earlier step gives Argo CD itself.
type registration struct{ key, project string }

// earlierRegistrations has them by normalized URL.
func earlierRegistrations(snap *api.Snapshot) map[string][]registration {
	all := map[string][]registration{}
	for _, key := range snap.EarlierKeys(api.KindSecret, api.KindExternalSecret, api.KindObject, api.KindRepository) {
		if url, project, ok := snap.Earlier(key).RegisteredRepository(); ok {
			all[NormalizeURL(url)] = append(all[NormalizeURL(url)], registration{key: key, project: project})
		}
	}
	return all
}

// rivalOf returns a note if an earlier step has a Secret that ours would widen, or compete with.
func (p *planner) rivalOf(r *repository) *problem.Problem {
	if r.secretType() != api.TypeRepository {
		return nil
	}
	for _, theirs := range p.theirs[NormalizeURL(r.address.spelled)] {
		if r.found || r.project == "" || r.project == theirs.project {
			return problem.New(problem.TheirSecret, r.at.Path(""),
				r.subject()+" has a Secret in the earlier step's resource "+strconv.Quote(theirs.key)+", which stands",
				"to have this step serve it, remove that, and keep its project with argocd.project or a repository's")
		}
	}
	return nil
}
