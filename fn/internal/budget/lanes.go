package budget

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// heavyPlaces bounds the memory of the calls that are past their light share.
	heavyPlaces = 2
	// SlowRoom is the most that the calls which wait for slow work may hold, in bytes.
	SlowRoom = 4 << 20
	// patience is how long a call waits for its slow work. A later call goes on from there.
	patience = 15 * time.Second
	// reserve is left of the caller's deadline for the last attempt.
	reserve = 500 * time.Millisecond
)

var errHeavyLaneFull = errors.New("the heavy lane is full")

// A lane admits a few at a time, in the order in which they come.
type lane struct {
	places           *semaphore.Weighted
	running, waiting atomic.Int64
}

func newLane(places int) *lane { return &lane{places: semaphore.NewWeighted(int64(places))} }

func (l *lane) enter(ctx context.Context) error {
	l.waiting.Add(1)
	defer l.waiting.Add(-1)
	err := l.places.Acquire(ctx, 1)
	if err == nil {
		l.running.Add(1)
	}
	return err
}

func (l *lane) tryEnter() bool {
	entered := l.places.TryAcquire(1)
	if entered {
		l.running.Add(1)
	}
	return entered
}

func (l *lane) leave() {
	l.running.Add(-1)
	l.places.Release(1)
}

// Lanes share a server among calls. Every call starts in the light lane. One that does much needs a place in
// the heavy lane, and what is slow by design goes to the slow lane. No call waits in one lane while it
// holds a place in another, so a light call waits only for other light work.
type Lanes struct {
	light, heavy, slow *lane
	slowRoom           *semaphore.Weighted
}

// NewLanes returns lanes that work on this many light calls at once.
func NewLanes(lightPlaces int) *Lanes {
	return &Lanes{
		light: newLane(lightPlaces), heavy: newLane(heavyPlaces), slow: newLane(max(1, runtime.GOMAXPROCS(0)/2)),
		slowRoom: semaphore.NewWeighted(SlowRoom),
	}
}

// A Load is how busy one lane is.
type Load struct {
	Lane             string
	Running, Waiting int64
}

// Loads returns that of each lane.
func (l *Lanes) Loads() []Load {
	loadOf := func(name string, one *lane) Load {
		return Load{Lane: name, Running: one.running.Load(), Waiting: one.waiting.Load()}
	}
	return []Load{loadOf("light", l.light), loadOf("heavy", l.heavy), loadOf("slow", l.slow)}
}

// An Attempt answers a call, and returns the bytes that the answer holds. It may be made several times.
// If Run returns no error, the last attempt that returned has the answer.
type Attempt func(*Meter) (size int)

// Run makes attempts until one needs no more slow work, or the call has no time for another.
// The error is the context's, or an *ExceededError.
func (l *Lanes) Run(ctx context.Context, requestSize int, attempt Attempt) error {
	allowed, deadline := Limit, time.Now().Add(patience)
	if callers, ok := ctx.Deadline(); ok && callers.Add(-reserve).Before(deadline) {
		deadline = callers.Add(-reserve)
	}
	for {
		m, size, err := l.attemptInTurn(ctx, allowed, attempt)
		_, isExceeded := errors.AsType[*ExceededError](err)
		switch {
		case isExceeded && allowed < Limit:
			// The attempt before this one has an answer, which asks Crossplane to call again.
			return nil
		case isExceeded:
			// What is remembered costs less, so a retry may fit.
			l.runSlowJobs(ctx, deadline, m.slowJobs, requestSize+size)
			return err
		case err != nil || len(m.slowJobs) == 0:
			return err
		}
		allowed -= m.spent
		done, hadRoom := l.runSlowJobs(ctx, deadline, m.slowJobs, requestSize+size)
		if done == 0 {
			return ctx.Err()
		}
		if !hadRoom {
			deadline = time.Now()
		}
	}
}

// attemptInTurn starts again if the heavy lane is full, so that a waiting call holds only its request.
func (l *Lanes) attemptInTurn(ctx context.Context, allowed time.Duration, attempt Attempt) (*Meter, int, error) {
	m := &Meter{ctx: ctx, lanes: l, allowed: allowed}
	size, err := m.runIn(l.light, attempt)
	if errors.Is(err, errHeavyLaneFull) {
		m = &Meter{ctx: ctx, lanes: l, allowed: allowed}
		size, err = m.runIn(l.heavy, attempt)
	}
	return m, size, err
}

func (m *Meter) runIn(first *lane, attempt Attempt) (size int, err error) {
	if err := first.enter(m.ctx); err != nil {
		return 0, err
	}
	m.lane = first
	defer func() {
		m.lane.leave()
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	return attempt(m), nil
}

// runSlowJobs queues anew for each job, so that the calls take turns. It returns how many it did. A call
// for which there is no room has only one turn: it must not hold its bytes for long, and must not starve.
func (l *Lanes) runSlowJobs(ctx context.Context, deadline time.Time, jobs []func(), size int) (done int, hadRoom bool) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	if hadRoom = l.slowRoom.TryAcquire(int64(size)); hadRoom {
		defer l.slowRoom.Release(int64(size))
	} else {
		jobs = jobs[:min(1, len(jobs))]
	}
	for _, job := range jobs {
		if l.slow.enter(ctx) != nil {
			break
		}
		func() {
			defer l.slow.leave()
			job()
		}()
		done++
	}
	return done, hadRoom
}
