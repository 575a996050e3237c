package terraform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
)

// inferSlots migrates a Secret of format version 1, which lists no slots, from what its
// Workspaces were given. A slot counts as nested, which withdraws least, unless it serves a source.
func (p *planner) inferSlots(data contents, readers []reader) []slot {
	var given []string
	var repositories []giturl.URL
	for _, r := range readers {
		repositories = append(repositories, p.liveRepositories(r.Workspace)...)
		for _, name := range credential.GivenTo(r.Resource) {
			if !slices.Contains(given, name) {
				given = append(given, name)
			}
		}
	}
	var slots []slot
	add := func(key, origin, name string) {
		if _, exists := data[key]; !exists || name == "" {
			return
		}
		s := slot{key: key, origin: origin, Given: credential.Given{Name: name}}
		s.nested = !slices.ContainsFunc(repositories, s.mayServe) ||
			slices.ContainsFunc(p.nested, func(g grant) bool { return g.credential.Name == name })
		slots = append(slots, s)
	}
	for _, file := range sorted.Keys(data) {
		for _, origin := range originsIn(file, data) {
			add(file, origin, ownerOf(origin, given, p.creds))
		}
	}
	for _, name := range given {
		for _, origin := range originsIn(gitconfig.StoreFile, data) {
			add(gitconfig.UsernameVariable+names.Tag(name, origin), origin, name)
			add(gitconfig.PasswordVariable+names.Tag(name, origin), origin, name)
		}
		add(gitconfig.SSHKeyVariable+names.Tag(name), "", name)
		add(gitconfig.KnownHostsVariable+names.Tag(name), "", name)
		for _, file := range certificateFiles {
			add(file.nameFor(name), "", name)
		}
	}
	return slots
}

var registryBlock = regexp.MustCompile(`(?m)^credentials "([^"]+)" \{$`)

func originsIn(file string, data contents) []string {
	var origins []string
	switch {
	case file == gitconfig.StoreFile:
		for _, login := range gitconfig.ParseStore(data[file]) {
			origins = append(origins, login.Origin.Origin())
		}
	case isCLIConfig(file):
		for _, match := range registryBlock.FindAllStringSubmatch(data[file].Reveal(), -1) {
			origins = append(origins, "https://"+strings.ToLower(match[1]))
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// ownerOf returns the first credential that has a scope on an origin, or else one
// whose scopes are not known. With neither, the login is the original config's.
func ownerOf(origin string, given []string, creds *credential.Set) string {
	missing, gone := "", ""
	for _, name := range given {
		isOnOrigin := func(scope giturl.URL) bool { return scope.Origin() == origin }
		switch standing, c := creds.Recall(credential.Given{Name: name}, isOnOrigin); {
		case c != nil && slices.ContainsFunc(c.Scopes, isOnOrigin):
			return name
		case standing == credential.Keep:
			missing = name
		case c == nil || c.Withdrawn:
			gone = name
		}
	}
	// A value that may be a withdrawn one's has to go.
	return cmp.Or(gone, missing)
}
