package gitconfig

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// AppendInsteadOf adds the settings that have git dial an address in place of each spelling of
// an SSH prefix. The ending follows both paths, as git compares plain text.
func AppendInsteadOf(settings []Setting, from, to giturl.URL, ending string) []Setting {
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
	settings = append(settings,
		Setting{Key: key, Value: "ssh://" + user + from.Host + "/" + path},
		Setting{Key: key, Value: "ssh://" + from.Host + "/" + path})
	if _, port := giturl.SplitPort(from.Host); port != "" {
		return settings
	}
	return append(settings,
		Setting{Key: key, Value: user + from.Host + ":" + path},
		Setting{Key: key, Value: "ssh://" + user + from.Host + ":22/" + path},
		Setting{Key: key, Value: "ssh://" + from.Host + ":22/" + path})
}
