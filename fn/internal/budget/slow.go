package budget

import (
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

// Remember returns the result of work that is slow by design, such as hashing a password. What fits in half
// of the call's light share is done at once. Anything else is left for the slow lane, after which the call is
// made again, and isDone is false until then. The work also returns the size of its result.
func Remember[V any](
	m *Meter, results *memo.Cache[V], id memo.Key, cost time.Duration, work func() (V, int),
) (result V, isDone bool) {
	if result, isDone = results.Get(id); isDone {
		return result, true
	}
	doOnce := func() V {
		result, isDone := results.Get(id)
		if !isDone {
			var size int
			result, size = work()
			results.Put(id, result, size)
		}
		return result
	}
	if m == nil || m.spent+cost <= lightShare/2 {
		m.Spend(Secrets, 1, cost)
		return doOnce(), true
	}
	m.slowJobs = append(m.slowJobs, func() { doOnce() })
	return result, false
}
