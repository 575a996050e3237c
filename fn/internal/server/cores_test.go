package server

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestCoresFollowTheCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var switches []bool
		s := &coreSwitch{use: func(all bool) { switches = append(switches, all) }}
		for _, step := range []struct {
			reason         string
			after, lasting time.Duration
			calls          int
			want           []bool
		}{
			{reason: "a lone call needs one core", calls: 1, want: []bool{false}},
			{reason: "the next changes nothing", calls: 1},
			{reason: "calls that overlap get all", calls: 3, lasting: 2 * calmAfter, want: []bool{true}},
			{reason: "a short pause keeps them", after: calmAfter - time.Second, calls: 1},
			{reason: "a long one gives them up", after: time.Second, calls: 1, want: []bool{false}},
		} {
			switches = nil
			time.Sleep(step.after)
			for range step.calls {
				s.beginCall()
			}
			time.Sleep(step.lasting)
			for range step.calls {
				s.endCall()
			}
			if !slices.Equal(switches, step.want) {
				t.Errorf("%s: want the switches %v, got %v", step.reason, step.want, switches)
			}
		}
	})
}

func TestQueuedShortCallsGetAllCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	hasAll := false
	s := &coreSwitch{use: func(all bool) { hasAll = all }}
	var calls sync.WaitGroup
	for range 10 {
		calls.Go(func() {
			s.beginCall()
			s.endCall()
		})
	}
	if calls.Wait(); !hasAll {
		t.Error("ten calls that were ready at once stayed on one core")
	}
}

func TestGOMAXPROCSIsObeyed(t *testing.T) {
	const chosen = 3
	t.Setenv("GOMAXPROCS", "3")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(chosen))
	useCores(false)
	if got := runtime.GOMAXPROCS(0); got != chosen {
		t.Errorf("Go is on %d cores", got)
	}
}
