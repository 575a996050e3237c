package server

import (
	"context"
	"runtime"
)

// deferCollection makes Go collect less often while the heap is small, until
// ctx ends. Almost nothing outlives a call, so it would collect after every
// few. A higher GOGC would do that too, but would multiply the peak under load.
func deferCollection(ctx context.Context) {
	// The pages are never touched, and so never resident.
	ballast := make([]byte, 16<<20)
	context.AfterFunc(ctx, func() { runtime.KeepAlive(ballast) })
}
