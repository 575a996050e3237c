package budget

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/memo"
)

func spending(work time.Duration, then func()) Attempt {
	return func(m *Meter) int {
		m.Spend(Text, 1, time.Millisecond)
		m.Spend(Code, 1, work)
		then()
		return 0
	}
}

func TestTooMuchWorkIsRefusedBeforeItIsDone(t *testing.T) {
	lanes := NewLanes(1)
	err := lanes.Run(t.Context(), 0, spending(Limit, func() { t.Error("the work was done") }))
	if exceeded, ok := errors.AsType[*ExceededError](err); !ok || exceeded.Most != Code {
		t.Errorf("got %v", err)
	}
	for _, load := range lanes.Loads() {
		if load.Running != 0 {
			t.Errorf("a place was not given back: %v", load)
		}
	}
}

func TestACancelledCallStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := NewLanes(1).Run(ctx, 0, func(m *Meter) int {
		cancel()
		return spending(0, func() { t.Error("the work was done") })(m)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHeavyCallsKeepNoLightOneWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lanes, release := NewLanes(1), make(chan struct{})
		var calls sync.WaitGroup
		for range 8 {
			calls.Go(func() {
				if err := lanes.Run(t.Context(), 0, spending(2*lightShare, func() { <-release })); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if got := lanes.Loads()[1]; got != (Load{Lane: "heavy", Running: heavyPlaces, Waiting: 8 - heavyPlaces}) {
			t.Errorf("got %v", got)
		}
		// This would deadlock if it had to wait.
		if err := lanes.Run(t.Context(), 0, spending(0, func() {})); err != nil {
			t.Error(err)
		}
		close(release)
		calls.Wait()
	})
}

// hashing needs some results that take a second each, and reports how many it lacks.
func hashing(results *memo.Cache[bool], owner string, count, size int, lacks *int) Attempt {
	return func(m *Meter) int {
		*lacks = 0
		for i := range count {
			if _, isDone := Remember(m, results, memo.KeyOf(owner, strconv.Itoa(i)), time.Second, func() (bool, int) {
				time.Sleep(time.Second)
				return true, 0
			}); !isDone {
				*lacks++
			}
		}
		return size
	}
}

func TestSlowWorkGoesOnInTheNextCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lanes, results := NewLanes(1), memo.New[bool](1<<20)
		var lacks int
		attempt := hashing(results, "a", 20, 0, &lacks)
		if err := lanes.Run(t.Context(), 0, attempt); err != nil || lacks == 0 || lacks > 5 {
			t.Errorf("the first call lacks %d: %v", lacks, err)
		}
		if err := lanes.Run(t.Context(), 0, attempt); err != nil || lacks != 0 {
			t.Errorf("the second call lacks %d: %v", lacks, err)
		}
	})
}

func TestCallsTakeTurnsAtSlowWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lanes, results := NewLanes(1), memo.New[bool](1<<20)
		lanes.slow = newLane(1)
		var calls sync.WaitGroup
		calls.Go(func() { _ = lanes.Run(t.Context(), 0, hashing(results, "many", 1000, SlowRoom/2, new(int))) })
		synctest.Wait()

		var lacks int
		_ = lanes.Run(t.Context(), 0, hashing(results, "large", 5, SlowRoom, &lacks))
		if lacks != 4 {
			t.Errorf("a call with no room had %d turns", 5-lacks)
		}
		synctest.Wait()
		start := time.Now()
		_ = lanes.Run(t.Context(), 0, hashing(results, "one", 1, 1, &lacks))
		if lacks != 0 || time.Since(start) != 2*time.Second {
			t.Errorf("one job took %s of simulated time", time.Since(start))
		}
		calls.Wait()
	})
}

func TestARefusedCallStillDoesItsSlowWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lanes, results := NewLanes(1), memo.New[bool](1<<20)
		attempt := func(m *Meter) int {
			var lacks int
			hashing(results, "a", 2, 0, &lacks)(m)
			m.Spend(Secrets, lacks, Limit)
			return 0
		}
		if first, second := lanes.Run(t.Context(), 0, attempt), lanes.Run(t.Context(), 0, attempt); first == nil ||
			second != nil {
			t.Errorf("got %v, and then %v", first, second)
		}
	})
}
