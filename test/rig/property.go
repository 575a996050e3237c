package rig

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check checks a property with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "1")
	}
	_ = flag.Set("rapid.nofailfile", "true")
	rapid.Check(t, property)
}
