package terraform

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// A module is a Workspace's module, corrected.
type module struct {
	text string
	// rewritten says what changed, and is empty if nothing did.
	rewritten  string
	hasBackend bool
	// repositories counts the sources that are git repositories or in a registry.
	// grants has the credentials that those need, and unserved those that get none.
	repositories int
	grants       []grant
	unserved     []giturl.URL
	// lacksLogin is true if some source has no credential and may need one, or needs a scope to be read.
	lacksLogin bool
	problems   problem.List
}

// A source is one address in a module, corrected.
type source struct {
	modsource.Source
	// grant has no credential if none covers the source.
	grant grant
	// mayBeGit is true if a scope would have shown that it is a repository.
	mayBeGit bool
	problems problem.List
}

// maxRewritten keeps the annotation readable, and far below Kubernetes' limit.
const maxRewritten = 8 << 10

// add takes one source into the module, and returns its corrected text.
func (m *module) add(subject, typed string, s source) string {
	m.problems.Add(s.problems...)
	if s.grant.credential != nil {
		m.grants = append(m.grants, s.grant)
	}
	if s.grant.credential == nil {
		m.lacksLogin = m.lacksLogin || s.Kind != modsource.Other || s.Download.Host != "" || s.mayBeGit
	}
	if s.problems.Blocking() != nil {
		return ""
	}
	if s.Kind != modsource.Other {
		m.repositories++
		if s.grant.credential == nil {
			m.unserved = append(m.unserved, s.Repo)
		}
	}
	text := s.String()
	if text != typed && len(m.rewritten) < maxRewritten {
		if m.rewritten != "" {
			m.rewritten += "\n"
		}
		m.rewritten += subject + " was " + giturl.Quote(typed) + ": " + strings.Join(s.Changes, "; ")
	}
	return text
}

func (p *planner) readModule(w *workspace) module {
	var m module
	switch typed := w.Module(); typed.Source {
	case api.SourceRemote:
		const subject = "module"
		options := modsource.Options{Entrypoint: typed.Entrypoint != ""}
		m.text = m.add(subject, typed.Text, p.readSource(w, subject, typed.Text, options))
	case api.SourceInline:
		m = p.readInline(w, typed)
	case api.SourceFlux:
		m.text = typed.Text
	default:
		m.problems.Add(w.problem(problem.InvalidModule, "has no valid spec.forProvider.source",
			"set it to Remote, Inline or Flux"))
	}
	return m
}

func (p *planner) readInline(w *workspace, typed api.Module) module {
	scanned, err := tfcode.Scan(p.snap.Meter, typed.Text, typed.JSON)
	if err != nil {
		invalid := problem.FromError(problem.InvalidModule, w.path(), "the Inline module", err)
		if _, notAnAddress := modsource.Normalize(typed.Text, modsource.Options{}); notAnAddress == nil {
			invalid = w.problem(problem.InvalidModule, "module is an address, but source is Inline", "set source: Remote")
		}
		return module{problems: problem.List{invalid}}
	}
	p.spendOnPairs(len(scanned.Calls))
	m := module{hasBackend: scanned.HasBackend}
	subjectOf := func(call tfcode.Call) string { return "module " + strconv.Quote(call.Name) + " source" }
	read := make([]source, len(scanned.Calls))
	for i, call := range scanned.Calls {
		if call.Source != "" {
			read[i] = p.readSource(w, subjectOf(call), call.Source, modsource.Options{Block: true})
		}
	}
	w.withoutSharedHosts(read)
	sources := make([]string, len(scanned.Calls))
	for i, call := range scanned.Calls {
		if call.Source == "" {
			m.problems.Add(w.problem(problem.UncheckedSource,
				subjectOf(call)+" is not a constant, so it is unchecked and gets only the nestedCredentials", ""))
			continue
		}
		sources[i] = m.add(subjectOf(call), call.Source, read[i])
	}
	m.text, m.grants = scanned.Rewrite(typed.Text, typed.JSON, sources), sortGrants(m.grants)
	return m
}

// readSource corrects one address, and finds its credential.
func (p *planner) readSource(w *workspace, subject, typed string, o modsource.Options) source {
	p.spendOnSource(typed)
	askedInVain := false
	o.InScope = func(u giturl.URL) bool {
		askedInVain = !p.creds.Covers(u)
		return !askedInVain
	}
	normalized, err := modsource.Normalize(typed, o)
	var obstacle *problem.Problem
	if askedInVain {
		// A scope that is not known now may be what shows that this is git.
		obstacle = p.creds.UnknownScopes(credential.Query{Consumer: w.key})
	}
	switch {
	case obstacle != nil:
	case err != nil:
		obstacle = problem.FromError(problem.InvalidModule, w.path(), subject+" "+giturl.Quote(typed), err)
	case normalized.Kind == modsource.Other:
		s := p.withDownloadLogin(w, normalized, o.Block)
		s.mayBeGit = askedInVain
		return s
	case normalized.Kind == modsource.Git && !normalized.NamesRef && p.in.RequireRef:
		obstacle = w.problem(problem.RefRequired,
			subject+" "+giturl.Quote(typed)+" names no ref, and terraform.requireRef is set", "add ?ref= with a tag or commit")
	default:
		return p.withCredential(w, normalized, o.Block)
	}
	return source{problems: problem.List{obstacle}, mayBeGit: askedInVain}
}

// assumeInScope reads an address as it was read when it had a credential.
func assumeInScope(giturl.URL) bool { return true }

// liveRepositories returns the git repositories and registry modules that a
// Workspace downloads now.
func (p *planner) liveRepositories(w *api.Workspace) []giturl.URL {
	var repositories []giturl.URL
	for _, s := range p.liveSources(w) {
		if s.Kind != modsource.Other {
			repositories = append(repositories, s.Repo)
		}
	}
	return repositories
}

// liveAddresses has its archives and artifacts too.
func (p *planner) liveAddresses(w *api.Workspace) []giturl.URL {
	var all []giturl.URL
	for _, s := range p.liveSources(w) {
		all = append(all, cmp.Or(s.Repo, s.Download))
	}
	return all
}

func (p *planner) liveSources(w *api.Workspace) []modsource.Source {
	m := w.Module()
	var addresses []string
	switch m.Source {
	case api.SourceRemote:
		addresses = []string{m.Text}
	case api.SourceInline:
		scanned, _ := tfcode.Scan(p.snap.Meter, m.Text, m.JSON)
		for _, call := range scanned.Calls {
			addresses = append(addresses, call.Source)
		}
	}
	o := modsource.Options{Block: m.Source == api.SourceInline, Entrypoint: m.Entrypoint != "", InScope: assumeInScope}
	var sources []modsource.Source
	for _, address := range addresses {
		p.spendOnSource(address)
		if s, err := modsource.Normalize(address, o); err == nil {
			sources = append(sources, s)
		}
	}
	return sources
}

// checkArchiveRoot refuses to take back the //* that an archive was given, as
// leaving the selector or a scope would. Any other uncorrected source fails loudly.
func (w *workspace) checkArchiveRoot(corrected string) *problem.Problem {
	const root = "//*"
	if !strings.Contains(w.live.Module().Text, root) || strings.Contains(cmp.Or(corrected, w.Module().Text), root) {
		return nil
	}
	typed := w.Module()
	s, err := modsource.Normalize(typed.Text,
		modsource.Options{Entrypoint: typed.Entrypoint != "", InScope: assumeInScope})
	if err != nil || s.Kind != modsource.Other || !strings.Contains(s.String(), root) {
		return nil
	}
	return w.problem(problem.ArchiveRootLost,
		"would lose the //* that this function added to its archive, and Terraform would destroy everything",
		"write "+giturl.Quote(s.String())+" in the earlier step first")
}
