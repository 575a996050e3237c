package compose

import (
	"fmt"
	"slices"
	"strings"
)

// These keep a message within the 32 KiB that a condition can hold.
const (
	maxListed        = 50
	maxMessageLength = 600
)

// messages is a set of sentences for a result or a condition.
type messages []string

func (m *messages) add(message string) {
	if len(message) > maxMessageLength {
		// The remedy comes last, so the cut is in the middle.
		const half = maxMessageLength / 2
		message = message[:half] + "…" + message[len(message)-half:]
	}
	*m = append(*m, strings.ToValidUTF8(message, "?"))
}

// String is sorted, so that the same state always has the same text.
func (m messages) String() string {
	lines := slices.Compact(slices.Sorted(slices.Values(m)))
	if len(lines) > maxListed {
		lines = append(lines[:maxListed], fmt.Sprintf("and %d more", len(lines)-maxListed))
	}
	return strings.Join(lines, "\n")
}
