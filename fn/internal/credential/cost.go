package credential

import (
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// What the steps cost that one XR can ask for many times.
const (
	comparisonCost = 20 * time.Nanosecond
	lookUpCost     = 100 * time.Nanosecond
)

// spendOnReading counts one search of some data for the parts of a credential.
func (d data) spendOnReading(m *budget.Meter, keys keyMap) {
	// JSON is decoded anew at each step of a path.
	passes := 1
	for _, key := range keys {
		passes += strings.Count(key, ".") + strings.Count(key, "[")
	}
	size := 0
	for key, value := range d {
		size += len(key) + min(len(value.Reveal()), MaxValueLength)
	}
	m.Spend(budget.Secrets, len(d), time.Microsecond)
	m.Spend(budget.Secrets, passes*size, 60*time.Nanosecond)
}

// spendOnScopes counts parsing or indexing some scopes.
func spendOnScopes(m *budget.Meter, scopes []giturl.URL) {
	for _, scope := range scopes {
		m.Spend(budget.Scopes, 100+len(scope.Path), 20*time.Nanosecond)
	}
}
