package verify

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// A Status is how a check ended.
type Status string

// The statuses of a check.
const (
	OK        Status = "ok"
	Failed    Status = "failed"
	Unchecked Status = "unchecked"
)

// A verdict never quotes git, ssh or go-getter, whose output can hold secrets.
type verdict struct {
	Status Status `json:"status"`
	Cause  string `json:"cause,omitempty"`
	Remedy string `json:"remedy,omitempty"`
}

func failed(cause, remedy string) verdict    { return verdict{Failed, cause, remedy} }
func unchecked(cause, remedy string) verdict { return verdict{Unchecked, cause, remedy} }

// A result is one line of output.
type result struct {
	verdict
	Subject string `json:"subject"`
	Source  string `json:"source,omitempty"`
}

func displayed(source string) string {
	if source == "" {
		return ""
	}
	return strings.Trim(giturl.Quote(source), `"`)
}

func (r result) String() string {
	line := fmt.Sprintf("%-9s %s", r.Status, r.Subject)
	if r.Source != "" {
		line += " (" + r.Source + ")"
	}
	if r.Cause != "" {
		line += ": " + r.Cause
	}
	if r.Remedy != "" {
		line += "; " + r.Remedy
	}
	// Names come from the manifests, and must not steer the terminal.
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return '?'
		}
		return c
	}, line)
}
