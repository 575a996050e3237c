package server

import (
	"os"
	"runtime/debug"
)

// TuneGC trades a little memory for fewer collections, unless GOGC is set.
// Almost nothing outlives a call, so by default Go would collect after every
// few.
func TuneGC() {
	const percent = 200
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
