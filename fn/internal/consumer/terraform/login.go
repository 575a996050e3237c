package terraform

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
)

// Git's store has one login for an origin, and it alone serves a root module. For nested modules,
// the Workspace's env gives each scope a helper of its own, and the rest of the origin none of ours.

// A host is one origin's tokens.
type host struct {
	origin giturl.URL
	tokens []scopedToken
}

func hostsOf(logins []scopedToken) []*host {
	var hosts []*host
	byOrigin := map[string]*host{}
	for _, l := range logins {
		h := byOrigin[l.scope.Origin()]
		if h == nil {
			h = &host{origin: giturl.URL{Scheme: l.scope.Scheme, Host: l.scope.Host}}
			hosts, byOrigin[l.scope.Origin()] = append(hosts, h), h
		}
		h.tokens = append(h.tokens, l)
	}
	return hosts
}

// addLogins takes the origins for which the base's own store has a login.
func (a *access) addLogins(logins []scopedToken, theirs map[string]bool, adjustsGit bool) {
	for _, h := range hostsOf(logins) {
		first, origin := h.tokens[0], h.origin.Origin()
		isShared := slices.ContainsFunc(h.tokens, func(t scopedToken) bool { return t.Name != first.Name })
		coversHost := slices.ContainsFunc(h.tokens, func(t scopedToken) bool { return t.scope.Path == "" })
		keepsTheirs := theirs[origin] && !coversHost
		// A root module that is outside our scopes goes on with the login that it had.
		leavesStore := keepsTheirs && !first.isForSource
		if !leavesStore {
			a.addSlot(gitconfig.StoreFile, origin, first.holder)
		}
		// The empty helper drops those before it, the store included.
		switch {
		case leavesStore:
		case keepsTheirs:
			a.env.setForScope("credential", h.origin, "helper", "", gitconfig.StoreHelper(gitconfig.Displaced(h.origin)))
		case adjustsGit && !coversHost:
			a.env.setForScope("credential", h.origin, "helper", "")
		}
		if isShared || leavesStore {
			a.addHelpers(h.tokens)
			continue
		}
		for _, t := range h.tokens {
			// This also serves a URL with another user, as Azure DevOps' have, for which git skips the store's line.
			if keepsTheirs {
				a.env.setForScope("credential", t.scope, "helper", "", gitconfig.StoreHelper(h.origin))
			} else if adjustsGit {
				a.env.setForScope("credential", t.scope, "helper", gitconfig.StoreHelper(h.origin))
			}
		}
	}
}

// addHelpers gives each scope its token through variables or, if it is minted, a line of its own.
func (a *access) addHelpers(tokens []scopedToken) {
	// Git applies every matching entry in order, so the longest goes last.
	byDepth := slices.SortedStableFunc(slices.Values(tokens), func(x, y scopedToken) int {
		return cmp.Compare(x.scope.Prefix().Depth(), y.scope.Prefix().Depth())
	})
	for _, t := range byDepth {
		if t.Recipe != nil {
			aside := gitconfig.Aside(t.scope.Origin(), t.Name)
			a.env.setForScope("credential", t.scope, "helper", "", gitconfig.StoreHelper(aside))
			a.add(slot{key: gitconfig.StoreFile, origin: t.scope.Origin(), aside: true}, t.holder)
			continue
		}
		// The variables are named after the credential, and not numbered, as a dropped
		// Workspace keeps its env while the Secret changes.
		tag := names.Tag(t.Name, t.scope.Origin())
		// The empty value drops the helpers before it, the store included.
		a.env.setForScope("credential", t.scope, "helper", "", gitconfig.Helper(tag))
		a.addSlot(gitconfig.UsernameVariable+tag, t.scope.Origin(), t.holder)
		a.addSlot(gitconfig.PasswordVariable+tag, t.scope.Origin(), t.holder)
	}
}
