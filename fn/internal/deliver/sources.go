package deliver

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
)

// Sources returns the plan that brings credentials to this function: the queries
// for their Secrets, and the ExternalSecrets that make some of those.
func Sources(snap *api.Snapshot, readings []credential.Reading) plan.Plan {
	var p plan.Plan
	awaited := map[string]bool{}
	for _, r := range readings {
		p.Problems.Add(r.Unavailable)
		if r.Source == nil {
			awaited[r.Origin] = true
			continue
		}
		if r.Source.Query != nil {
			p.Queries = append(p.Queries, *r.Source.Query)
		}
		if x := r.Source.External; x != nil {
			p.Items = append(p.Items, plan.Item{
				Key: x.Key, Origin: r.Origin,
				Object:  api.ExternalSecret{Header: api.Header{ID: x.ID}, Entries: []api.StoreEntry{x.Entry}},
				Carries: []*credential.Source{r.Source},
			})
		}
	}
	// An entry that is not known now may come to the ExternalSecret that it had.
	for origin := range awaited {
		for _, key := range plan.ComposedFor(snap, credential.ExternalRole, origin) {
			p.Items = append(p.Items, plan.Item{Key: key})
		}
	}
	return p
}
