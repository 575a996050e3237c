package stack

import (
	"testing"
	"time"
)

const (
	// patience covers a few of the controllers' longest back-offs, which are a
	// minute each, on a machine that runs every scenario at once.
	patience = 12 * time.Minute

	shortestPause = 100 * time.Millisecond
	longestPause  = 2 * time.Second
)

// Eventually repeats a check until it passes, and ends the test if it never does.
func Eventually(t *testing.T, what string, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s: %v", what, err)
		}
		time.Sleep(pause)
	}
}
