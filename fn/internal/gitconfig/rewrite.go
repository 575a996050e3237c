package gitconfig

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// InsteadOf returns the settings that have git dial an address in place of each spelling of
// an SSH prefix. The ending follows both paths, as git compares plain text.
func InsteadOf(from, to giturl.URL, ending string) []Setting {
	pathOf := func(u giturl.URL) string {
		return strings.TrimPrefix(strings.TrimSuffix(u.Path, ".git")+ending, "/")
	}
	base := to
	base.Path = ""
	key, path := "url."+base.String()+"/"+pathOf(to)+".insteadOf", pathOf(from)

	user := "git@"
	if from.User != "" {
		user = from.User + "@"
	}
	// go-getter hands git ssh://, and submodules use scp syntax.
	spellings := []string{"ssh://" + user + from.Host + "/", "ssh://" + from.Host + "/"}
	if _, port := giturl.SplitPort(from.Host); port == "" {
		spellings = append(spellings, user+from.Host+":", "ssh://"+user+from.Host+":22/", "ssh://"+from.Host+":22/")
	}
	settings := make([]Setting, len(spellings))
	for i, spelling := range spellings {
		settings[i] = Setting{Key: key, Value: spelling + path}
	}
	return settings
}
