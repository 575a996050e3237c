package terraform

import (
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// contents is the data of a config's Secret.
type contents map[string]secret.Value

// contentsOf returns the data that some slots come to, and the names of the files among
// it. An emptied slot keeps its key, as the provider fails on a missing one.
func contentsOf(slots []filledSlot) (c contents, files []string) {
	c = make(contents, len(slots))
	for _, s := range slots {
		sofar, seen := c[s.key]
		if !seen && !s.isVariable() {
			files = append(files, s.key)
		}
		c[s.key] = secret.New(sofar.Reveal() + s.value.Reveal())
	}
	return c, files
}

// merge adds someone else's content to a key, such that ours wins for its hosts.
func (c contents) merge(m *budget.Meter, key string, theirs secret.Value) {
	text := theirs.Reveal()
	m.Spend(budget.Secrets, len(text), 100*time.Nanosecond)
	switch {
	case key == gitconfig.StoreFile:
		c[key] = gitconfig.MergeStores(c[key], theirs)
		return
	case key == netrcFile:
		c[key] = secret.New(c[key].Reveal() + text)
		return
	case isCLIConfig(key):
		text = tfcode.CLIConfigAsHCL(m, text)
	}
	if text != "" && c[key].IsSet() && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	c[key] = secret.New(text + c[key].Reveal())
}

// take removes a slot's value, and returns it.
func (c contents) take(s slot) secret.Value {
	if s.emptied {
		// Whatever is there for its host is someone else's.
		return secret.Value{}
	}
	before, value, after := s.cut(c[s.key].Reveal())
	c[s.key] = secret.New(before + after)
	return secret.New(value)
}

// cut splits the text of the slot's key around the slot's value.
func (s slot) cut(text string) (before, value, after string) {
	switch {
	case s.key == gitconfig.StoreFile:
		// Ours is the only line for its origin.
		start := 0
		for line := range strings.Lines(text) {
			if logins := gitconfig.ParseStore(secret.New(line)); len(logins) > 0 && logins[0].Origin.Origin() == s.lineOrigin() {
				return text[:start], line, text[start+len(line):]
			}
			start += len(line)
		}
		return text, "", ""
	case isCLIConfig(s.key) || s.key == netrcFile:
		// Ours is the one that wins: a CLI's last block for a host, or a .netrc's first line.
		start := strings.LastIndex("\n"+text, "\n"+s.partStart())
		if s.key == netrcFile {
			start = strings.Index(text, s.partStart())
		}
		length := strings.Index(text[max(start, 0):], s.partEnd())
		if start < 0 || length < 0 {
			return text, "", ""
		}
		end := start + length + len(s.partEnd())
		return text[:start], text[start:end], text[end:]
	}
	return "", text, ""
}
