package terraform

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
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

func (p *planner) withNested(own []grant, w *workspace) []grant {
	all := slices.Clip(own)
	for _, g := range p.nested {
		if !g.credential.MadeBy(w.key) && !slices.Contains(all, g) {
			all = append(all, g)
		}
	}
	return all
}

// grantFor finds the credential for a source, and respells the source to suit
// it. It reports false if the Workspace has to wait.
func (p *planner) grantFor(w *workspace, source *modsource.Source) (g grant, ok bool, err error) {
	g.registry = source.Kind == modsource.Registry
	dial := source.Repo
	if g.credential, dial, err = p.choose(w, dial, g.registry); err != nil {
		return g, false, err
	}
	if p.creds.Uncertain(g.credential != nil, w.observed.Text("metadata", "annotations", credential.Annotation), w.key) {
		return g, false, nil
	}
	if g.credential == nil {
		if near := p.creds.NearMiss(dial); near != "" {
			w.note(giturl.Quote(dial.String()) + " " + near)
		}
		return g, true, nil
	}
	material := g.credential.Material()
	if material == nil {
		return g, false, nil
	}
	if _, hasToken := material.Token(dial); hasToken && dial.IsHTTP() {
		*source = source.WithToken()
		return g, true, nil
	}
	if source.Repo.Scheme == giturl.SSH && material.Has(credential.SSHPrivateKey) {
		return g, true, nil
	}
	g.credential.Unusable("a Terraform source at "+dial.Origin(), usableKinds)
	return g, false, nil
}

const usableKinds = "Terraform takes a token or password with an https:// scope (an External Secrets generator can mint one for a GitHub App), or an SSH key with an SSH source"

// choose returns the credential, and the spelling of the repository that its
// scope covers.
func (p *planner) choose(w *workspace, repo giturl.URL, registry bool) (*credential.Credential, giturl.URL, error) {
	query := credential.Query{Consumer: w.key, Registry: registry}
	direct, err := p.creds.For(repo, query)
	if registry && direct.Credential == nil && err == nil {
		// GitLab's registry takes the token that its repositories take.
		query.Registry = false
		direct, err = p.creds.For(repo, query)
	}
	twin, hasTwin := forge.HTTPSOf(repo)
	if err != nil || !hasTwin {
		return direct.Credential, repo, err
	}
	// Between equals HTTPS wins, as the providers' images have no ssh.
	overHTTPS, err := p.creds.For(twin, query)
	if err != nil || overHTTPS.Credential != nil && (direct.Credential == nil || overHTTPS.Depth >= direct.Depth) {
		return overHTTPS.Credential, twin, err
	}
	return direct.Credential, repo, nil
}

// noteProviderPod says what a source needs that only the provider's pod can
// have. The root module is downloaded before the Workspace's env applies.
func noteProviderPod(w *workspace, repo giturl.URL, g grant, nested bool) {
	switch {
	case repo.Scheme == giturl.SSH && nested && g.credential != nil:
		// The credential has a note of its own.
	case repo.Scheme == giturl.SSH:
		w.note("downloads from " + repo.Host + " over SSH, so the provider's pod needs ssh, a passwd entry and a key of its own; a token with an https:// scope avoids that")
	case !nested && g.credential != nil && (g.credential.Material().Has(credential.CA) || g.credential.Material().Has(credential.TLSClientCert)):
		w.run.Note("terraform: the certificates of " + g.credential.String() + " reach nested modules only; for root modules, mount them in the provider's pod")
	}
}
