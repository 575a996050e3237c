package plan

import (
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A Count says how many of one thing a plan serves.
type Count struct {
	N                int
	Singular, Plural string
}

// Summary says what a plan serves, in a line that changes only when that does.
func (p Plan) Summary() string {
	var parts []string
	for _, c := range p.Served {
		switch {
		case c.N == 1:
			parts = append(parts, "1 "+c.Singular)
		case c.N > 1:
			parts = append(parts, strconv.Itoa(c.N)+" "+c.Plural)
		}
	}
	if len(parts) == 0 {
		return "serves nothing"
	}
	return "serves " + strings.Join(parts, ", ")
}

// NotesOnUnused names the credentials that are at hand and that a plan has no use for. While
// something waits, that may be what would use them.
func (p Plan) NotesOnUnused(creds *credential.Set) problem.List {
	if p.Problems.Blocking() != nil {
		return nil
	}
	used := make(map[string]bool, len(creds.All()))
	for _, c := range p.Used {
		if c != nil {
			used[c.Name] = true
		}
	}
	var notes problem.List
	for _, c := range creds.All() {
		if !used[c.Name] && len(c.Scopes) > 0 && (c.Unavailable == nil || c.ReadAtFarEnd) {
			notes.Add(problem.New(problem.Unused, c.String(), "serves nothing",
				"check its scopes or, if it is for nested modules, list it in terraform.nestedCredentials"))
		}
	}
	return notes
}
