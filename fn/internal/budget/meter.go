// Package budget keeps one call from taking the server from the others.
//
// Each stage tells a Meter of its work before it does it. The amounts are estimates
// from the size of the input and no clock is read, so a busy node refuses nothing
// that an idle one answers.
package budget

import (
	"context"
	"time"
)

// An Account is a kind of work. A refusal names the one that took most.
type Account int

// The accounts.
const (
	Entries Account = iota
	Text
	Secrets
	Scopes
	Code
	Resources
	accountCount
)

// Accounts returns them all.
func Accounts() []Account { return []Account{Entries, Text, Secrets, Scopes, Code, Resources} }

// String names the account in metrics.
func (a Account) String() string {
	return [accountCount]string{"entries", "text", "secrets", "scopes", "code", "resources"}[a]
}

// What a call may do, in the time that it takes on the machine of docs/performance.md.
const (
	// lightShare needs no turn in the heavy lane.
	lightShare = 30 * time.Millisecond
	// Limit leaves room, within 250 ms, for reading the request and sending the response.
	Limit = 200 * time.Millisecond
)

// A Meter counts the work of one attempt at a call. A nil Meter allows everything.
type Meter struct {
	ctx   context.Context
	lanes *Lanes
	// lane is the one in which the attempt has a place.
	lane           *lane
	spent, allowed time.Duration
	byAccount      [accountCount]time.Duration
	slowJobs       []func()
}

// An ExceededError is for a call that needs more than the Limit.
type ExceededError struct{ Most Account }

func (e *ExceededError) Error() string { return "too much work, most of it on " + e.Most.String() }

// A stop unwinds an attempt, so that no stage has to pass a refusal on, and none can
// remember a result that is not whole. Lanes.Run recovers it.
type stop struct{ err error }

// Spend counts work that is about to be done, as a number of things and the time for each.
// It does not return if the work is too much, or the caller has gone.
func (m *Meter) Spend(a Account, count int, each time.Duration) {
	if m == nil {
		return
	}
	work := time.Duration(count) * each
	before := m.spent
	m.spent += work
	m.byAccount[a] += work
	if m.spent > m.allowed {
		panic(stop{&ExceededError{Most: m.most()}})
	}
	// Looking once in each millisecond is soon enough.
	if before/time.Millisecond != m.spent/time.Millisecond && m.ctx.Err() != nil {
		panic(stop{m.ctx.Err()})
	}
	if m.spent > lightShare && m.lane != m.lanes.heavy {
		if !m.lanes.heavy.tryEnter() {
			panic(stop{errHeavyLaneFull})
		}
		m.lane.leave()
		m.lane = m.lanes.heavy
	}
}

func (m *Meter) most() Account {
	var most Account
	for a := range accountCount {
		if m.byAccount[a] > m.byAccount[most] {
			most = a
		}
	}
	return most
}
