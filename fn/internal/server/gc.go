package server

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
)

// Almost nothing outlives a call, so with Go's default the collector would run after every few calls, and
// under load would let the heap double. Here the heap may grow by garbageRoom, or by half if that is more.
const (
	garbageRoom    = 16 << 20
	leastGCPercent = 50
	// Go's smallest heap goal is this, times the percentage.
	smallestHeap = 4 << 20
)

// paceCollector sets the pace after each collection until ctx ends, unless GOGC has set one.
func paceCollector(ctx context.Context) {
	if ctx.Err() != nil || os.Getenv("GOGC") != "" {
		return
	}
	live := []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}}
	runtimemetrics.Read(live)
	debug.SetGCPercent(max(leastGCPercent, int(100*garbageRoom/max(smallestHeap, live[0].Value.Uint64()))))
	// The next collection finds this unreachable. It is too large to share a block with other objects.
	runtime.AddCleanup(new([32]byte), paceCollector, ctx)
}
