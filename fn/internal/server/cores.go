package server

import (
	"os"
	"runtime"
	"sync"
	"time"
)

// calmAfter is how long calls have to come one at a time before the other cores are given up.
const calmAfter = 5 * time.Second

// A coreSwitch keeps Go on one core while calls come one at a time. A call passes through three goroutines,
// and with more cores each hand-over wakes a thread that finds no work, which is a quarter of a small call's CPU.
// Go preempts a long call, so a second one begins within some 30 ms, and brings all cores back.
type coreSwitch struct {
	use func(all bool)

	mu          sync.Mutex
	calls       int
	isOnOneCore bool
	lastOverlap time.Time
}

// useCores changes nothing if GOMAXPROCS has chosen the number.
func useCores(all bool) {
	switch {
	case os.Getenv("GOMAXPROCS") != "":
	case all:
		runtime.SetDefaultGOMAXPROCS()
	default:
		runtime.GOMAXPROCS(1)
	}
}

func (s *coreSwitch) beginCall() {
	if isOnOneCore := s.addCall(); isOnOneCore {
		// Short calls would each run to their end while the others queue, and never be seen to overlap.
		runtime.Gosched()
	}
}

// addCall takes one more call into account, and switches if that is due.
func (s *coreSwitch) addCall() (isOnOneCore bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	if isCalm := s.calls == 1 && time.Since(s.lastOverlap) >= calmAfter; isCalm != s.isOnOneCore {
		s.isOnOneCore = isCalm
		s.use(!isCalm)
	}
	return s.isOnOneCore
}

func (s *coreSwitch) endCall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.calls > 1 {
		s.lastOverlap = time.Now()
	}
	s.calls--
}
