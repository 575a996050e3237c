package terraform

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// A grant gives a Workspace one credential. Module code can read whatever a
// Workspace is given, so it gets no more than its sources need.
type grant struct {
	credential *credential.Credential
	// registry makes it a module registry's token, and no git login.
	registry bool
}

func (g grant) id() string { return g.credential.Name + "," + strconv.FormatBool(g.registry) + "," }

func sortGrants(grants []grant) []grant {
	slices.SortFunc(grants, func(a, b grant) int { return cmp.Compare(a.id(), b.id()) })
	return slices.Compact(grants)
}

func nestedGrants(in *spec.Terraform, creds *credential.Set) ([]grant, problem.List) {
	var grants []grant
	var problems problem.List
	for i, name := range in.NestedCredentials {
		if name == "" {
			// The section says why it is not known.
			continue
		}
		c, why := creds.Named(in.At.Path(problem.Index("nestedCredentials", i)), name)
		problems.Add(why)
		if c != nil {
			grants = append(grants, grant{credential: c, registry: c.Registry})
		}
	}
	return grants, problems
}

func (p *planner) withNested(own []grant, w *workspace) []grant {
	all := slices.Clip(own)
	for _, g := range p.nested {
		if !g.credential.MadeBy(w.key) && !slices.Contains(all, g) {
			all = append(all, g)
		}
	}
	return all
}

// withCredential finds the credential for a source, and respells the source to suit it.
func (p *planner) withCredential(w *workspace, normalized modsource.Source, isNested bool) source {
	isRegistry := normalized.Kind == modsource.Registry
	match, dialled := p.choose(w, normalized.Repo, isRegistry)
	c := match.Credential
	s := source{Source: normalized, grant: grant{credential: c, registry: isRegistry}}
	switch {
	case match.Outcome == credential.Pending:
		s.problems.Add(match.Why)
	case match.Outcome == credential.Ambiguous:
		s.problems.Add(match.Tie(w.path(), giturl.Quote(dialled.String())))
	case match.Outcome == credential.None:
		s.problems.Add(p.creds.NearMiss(w.path(), giturl.Quote(dialled.String()), dialled))
	case hasTokenFor(c, dialled):
		s.Source = normalized.WithToken()
	case normalized.Repo.Scheme != giturl.SSH || !c.Material.Has(credential.SSHPrivateKey):
		s.problems.Add(unusable(c, "a Terraform source at "+dialled.Origin()))
	}
	if s.Kind == modsource.Git && s.problems.Blocking() == nil {
		s.problems.Add(noteOnProviderPod(w, s, isNested))
	}
	return s
}

func hasTokenFor(c *credential.Credential, u giturl.URL) bool {
	_, hasToken := c.Material.Token(u)
	return hasToken && u.IsHTTP()
}

func unusable(c *credential.Credential, by string) *problem.Problem {
	return problem.New(problem.UnusableCredential, c.String(), by+" cannot use "+c.Material.Kind(),
		"Terraform takes a token or password with an https:// scope (an External Secrets generator can mint one "+
			"for a GitHub App), or an SSH key with an SSH source")
}

// choose returns the match, and the spelling of the repository that its scope covers.
func (p *planner) choose(w *workspace, repo giturl.URL, isRegistry bool) (credential.Match, giturl.URL) {
	query := credential.Query{Consumer: w.key, Registry: isRegistry, Before: w.live.Resource}
	direct := p.creds.Lookup(repo, query)
	if isRegistry && direct.Credential == nil {
		// GitLab's registry takes the token that its repositories take.
		query.Registry = false
		direct = p.creds.Lookup(repo, query)
	}
	twin, hasTwin := forge.HTTPSOf(repo)
	if direct.Outcome == credential.Ambiguous || !hasTwin {
		return direct, repo
	}
	// Between equals HTTPS wins, as the providers' images have no ssh.
	overHTTPS := p.creds.Lookup(twin, query)
	if overHTTPS.Credential != nil && (direct.Credential == nil || overHTTPS.Depth >= direct.Depth) {
		return overHTTPS, twin
	}
	return direct, repo
}

// overHTTPS returns the spelling of a repository that a token would serve.
func overHTTPS(repo giturl.URL) giturl.URL {
	if twin, ok := forge.HTTPSOf(repo); ok {
		return twin
	}
	return repo
}

func sameAs(u giturl.URL) func(giturl.URL) bool {
	return func(other giturl.URL) bool { return overHTTPS(u).Prefix() == overHTTPS(other).Prefix() }
}

// noteOnProviderPod says what a source needs that only the provider's pod can
// have. The root module is downloaded before the Workspace's env applies.
func noteOnProviderPod(w *workspace, s source, isNested bool) *problem.Problem {
	c := s.grant.credential
	switch {
	case isNested && c != nil:
		// An SSH key has a note of its own.
	case s.Repo.Scheme == giturl.SSH:
		return w.problem(problem.ProviderPod,
			"downloads from "+s.Repo.Host+" over SSH, so the provider's pod needs ssh, a passwd entry and a key of its own",
			"a token with an https:// scope avoids that")
	case c != nil && (c.Material.Has(credential.CA) || c.Material.Has(credential.TLSClientCert)):
		return problem.New(problem.ProviderPod, section, "the certificates of "+c.String()+" reach nested modules only",
			"for root modules, mount them in the provider's pod")
	}
	return nil
}
