package terraform

import (
	"cmp"
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// A grant gives a Workspace one credential. Module code can read whatever a
// Workspace is given, so it gets no more than its sources need.
type grant struct {
	credential *credential.Credential
	use        use
}

// A use is what a credential is given for. Its values are part of resource keys.
type use string

const (
	forGit      use = "false"
	forRegistry use = "true"
	forArchive  use = "archive"
	forOCI      use = "oci"
)

func registryOrGit(isRegistry bool) use {
	if isRegistry {
		return forRegistry
	}
	return forGit
}

func (g grant) id() string { return g.credential.Name + "," + string(g.use) + "," }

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
			grants = append(grants, grant{credential: c, use: registryOrGit(c.Registry)})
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
	s := source{Source: normalized, grant: grant{credential: c, use: registryOrGit(isRegistry)}}
	switch {
	case match.Outcome == credential.Pending:
		s.problems.Add(match.Why)
	case match.Outcome == credential.Ambiguous:
		s.problems.Add(match.Tie(w.path(), giturl.Quote(dialled.String())))
	case match.Outcome == credential.None:
		s.problems.Add(p.creds.Miss(w.path(), giturl.Quote(dialled.String()), dialled))
	case isRegistry && !c.Registry && c.SharedConfig != "":
		s.grant = grant{}
		s.problems.Add(w.problem(problem.NoLogin,
			c.String()+" has no token for the registry of "+giturl.Quote(dialled.String()),
			"if it is private, add a credential with registry: true to it"))
	case hasTokenFor(c, dialled):
		s.Source = normalized.WithToken(dialled)
	case normalized.Repo.Scheme != giturl.SSH || !c.Material.Has(credential.SSHPrivateKey):
		s.problems.Add(unusable(c, "a Terraform source at "+dialled.Origin()))
	}
	if s.Kind == modsource.Git && s.problems.Blocking() == nil {
		s.problems.Add(p.noteOnProviderPod(w, s, isNested))
	}
	return s
}

func hasTokenFor(c *credential.Credential, u giturl.URL) bool {
	_, hasToken := c.Material.Token(u)
	return hasToken && u.IsHTTP()
}

func unusable(c *credential.Credential, by string) *problem.Problem {
	return problem.New(problem.UnusableCredential, c.String(), by+" cannot use "+c.Material.Kind(),
		"Terraform takes a token or password with an https:// scope, a GitHub App with mintToken: true, "+
			"or an SSH key with an SSH source")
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
	twin, hasTwin := p.creds.HTTPSOf(repo)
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

// sameAs takes an SSH address for the HTTPS one of its name, as the mapping may have
// gone with its credential.
func sameAs(u giturl.URL) func(giturl.URL) bool {
	return func(other giturl.URL) bool {
		return u.Prefix() == other.Prefix() || u.Scheme != other.Scheme && u.Name() == other.Name()
	}
}

// noteOnProviderPod says what a source needs that only the provider's pod can
// have. The root module is downloaded before the Workspace's env applies.
func (p *planner) noteOnProviderPod(w *workspace, s source, isNested bool) *problem.Problem {
	c := s.grant.credential
	switch {
	case isNested && c != nil:
		// An SSH key has a note of its own.
	case s.Repo.Scheme == giturl.SSH:
		return w.problem(problem.ProviderPod,
			"downloads from "+s.Repo.Host+" over SSH, so the provider's pod needs ssh, a passwd entry and a key of its own",
			p.insteadOfSSH(s.Repo))
	case c != nil && (c.Material.Has(credential.CA) || c.Material.Has(credential.TLSClientCert)):
		return problem.New(problem.ProviderPod, section, "the certificates of "+c.String()+" reach nested modules only",
			"for root modules, mount them in the provider's pod")
	}
	return nil
}

// insteadOfSSH returns the remedy that is still open for an SSH source.
func (p *planner) insteadOfSSH(u giturl.URL) string {
	c := p.creds.OnHostNamed(u)
	switch twin, isUsual := p.creds.HTTPSOf(u); {
	case c != nil && isUsual:
		return "to use " + c.String() + ", give it a scope that covers " + giturl.Quote(twin.String()) +
			" or, if that is not the repository's address, sshToHTTPS"
	case c != nil:
		return "to use " + c.String() + ", give it sshToHTTPS, as nothing shows the repository's HTTPS address"
	case !isUsual:
		return "a token with an https:// scope and sshToHTTPS avoids that"
	}
	return "a token with an https:// scope avoids that"
}
