package plan

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// takenByEarlierStep returns a refusal if an earlier step composes an item's object too.
func (a *applier) takenByEarlierStep(item Item) *problem.Problem {
	id := item.Object.Head().ID
	wrapper, isWrapper := item.Object.(api.Wrapper)
	for _, key := range a.snap.EarlierKeys(id.Kind) {
		other := a.snap.Earlier(key)
		switch {
		case !isWrapper && a.snap.EarlierID(key) == id:
			return problem.New(problem.NameTaken, item.NamedBy, id.String()+" is composed by an earlier step", anotherName)
		case isWrapper && other.WrapperConfig() == wrapper.ConfigName && other.Unwrapped().ID() == wrapper.Manifest.Head().ID:
			return problem.New(problem.NameTaken, item.NamedBy,
				other.Unwrapped().ID().String()+" is in an Object of an earlier step", anotherName)
		}
	}
	return nil
}

const anotherName = "choose another name"

// fetchNamesake returns a refusal if someone else's object has an item's name. A
// wrapper's cluster cannot be asked.
func (a *applier) fetchNamesake(item Item) *problem.Problem {
	if _, isWrapper := item.Object.(api.Wrapper); isWrapper {
		return nil
	}
	id := item.Object.Head().ID
	answer := a.fetch(api.ByName(id))
	existing := answer.First()
	// One of ours under another key gives way, as Crossplane deletes before it applies.
	isOurOwn := existing.ControlledBy(a.snap.XR) &&
		names.RoleOf(existing.Annotation(api.ResourceNameAnnotation)) == names.RoleOf(item.Key)
	if !existing.Exists() || isOurOwn {
		return answer.Pending
	}
	return problem.New(problem.NameTaken, item.NamedBy, id.String()+" exists and is not this XR's to compose",
		anotherName+", or delete it first")
}
