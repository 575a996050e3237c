package credential

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// This file is about the tokens that External Secrets mints, and that this function never sees.

// A Recipe says how a token is minted and found. Its JSON is a stored format.
type Recipe struct {
	// Generator is zero for a GitHub App, whose generator this function composes.
	Generator   v1alpha1.GeneratorRef `json:"generator,omitzero"`
	Interval    string                `json:"interval"`
	Username    string                `json:"username,omitempty"`
	UsernameKey string                `json:"usernameKey,omitempty"`
	PasswordKey string                `json:"passwordKey,omitempty"`
}

// Remote returns how a template finds the token, if its generator's keys start with a prefix.
func (r Recipe) Remote(prefix string) Remote {
	remote := Remote{Username: r.Username, keys: keyMap{}}
	remote.Entry = api.StoreEntry{Generator: r.Generator, RefreshInterval: r.Interval, Prefix: prefix}
	for part, key := range (keyMap{Username: r.UsernameKey, Password: r.PasswordKey}) {
		if key != "" {
			remote.keys[part] = key
		}
	}
	return remote
}

// The words that stand where a login will be, in a Material that only says that there is one.
const (
	StandInUsername = "GITACCESSUSERNAME"
	StandInPassword = "GITACCESSPASSWORD"
)

// StandIn returns a Material with those words.
func StandIn() *Material {
	m := &Material{}
	m.parts[Username], m.parts[Password] = secret.New(StandInUsername), secret.New(StandInPassword)
	return m
}

// An App is a GitHub App's installation, and what its tokens are to read.
type App struct {
	ID, InstallationID string
	Key                secret.Value
	// API is empty for github.com. NamesItsAPI is true if it does not follow from a host that the author wrote.
	API         string
	NamesItsAPI bool
	// Repositories is empty for all of the installation's.
	Repositories []string
	interval     string
}

func isNotHTTPS(u giturl.URL) bool { return u.Scheme != giturl.HTTPS }

// appOf reads an available credential with mintToken.
func appOf(c *Credential, in spec.Credential) (*App, *problem.Problem) {
	m, scopes := c.Material, slices.DeleteFunc(slices.Clone(c.Scopes), isNotHTTPS)
	repositories, isOneInstallation := forge.GitHubRepositories(scopes)
	switch {
	case !isOneInstallation:
		code := problem.InvalidValue
		if len(in.Scopes) == 0 {
			code = problem.UnusableCredential
		}
		return nil, in.Problem(code, "scopes",
			"must be https:// URLs of one owner on one host, as mintToken has one installation",
			"give each owner a credential of its own")
	case !m.Has(GitHubAppPrivateKey):
		return nil, problem.New(problem.UnusableCredential, c.String(), "has mintToken, and is "+m.Kind(),
			"store a GitHub App's ID, installation ID and private key, or remove mintToken")
	case !m.Has(GitHubAppInstallationID):
		return nil, problem.New(problem.UnusableCredential, c.String(), "has mintToken, and no installation ID",
			"add the key githubAppInstallationID, with the number that ends the address of the installation's settings")
	}
	derived := forge.GitHubAPI(scopes[0])
	stated := strings.TrimRight(m.Get(GitHubAppBaseURL).Reveal(), "/")
	isOthers := len(in.Scopes) == 0 || slices.ContainsFunc(in.Scopes, spec.Scope.IsWhollyTenants)
	return &App{
		ID: m.Get(GitHubAppID).Reveal(), InstallationID: m.Get(GitHubAppInstallationID).Reveal(),
		Key: m.Get(GitHubAppPrivateKey), Repositories: repositories, interval: in.MintInterval,
		API:         cmp.Or(stated, derived),
		NamesItsAPI: stated != "" && stated != cmp.Or(derived, "https://api.github.com") || isOthers && derived != "",
	}, nil
}

func (c *Credential) isGenerated() bool {
	return c.Source != nil && c.Source.External != nil && c.Source.External.Entry.IsGenerated()
}

// checkRenewal refuses the interval with which External Secrets generates only once.
func checkRenewal(in spec.Credential) *problem.Problem {
	if interval, _ := time.ParseDuration(in.Source.From.ExternalSecret.RefreshInterval); interval > 0 {
		return nil
	}
	return in.Problem(problem.InvalidValue, "from.externalSecret.refreshInterval", "would never renew the token",
		"make it at most half of the token's life")
}

// asMinted returns the credential as Terraform gets it.
func (c *Credential) asMinted() *Credential {
	if !c.isGenerated() && c.App == nil && c.cannotMint == nil {
		return c
	}
	minted := *c
	minted.Material = StandIn()
	switch {
	case c.cannotMint != nil:
		minted.Material, minted.Unavailable = nil, c.cannotMint
	case c.App != nil:
		minted.Scopes, minted.Recipe = slices.DeleteFunc(slices.Clone(c.Scopes), isNotHTTPS),
			&Recipe{Interval: c.App.interval}
		for _, part := range []Part{CA, TLSClientCert, TLSClientKey} {
			minted.Material.parts[part] = c.Material.Get(part)
		}
	default:
		entry := c.Source.External.Entry
		minted.Recipe = &Recipe{
			Generator: entry.Generator, Interval: entry.RefreshInterval, Username: c.Username,
			UsernameKey: c.keys[Username], PasswordKey: cmp.Or(c.keys[Password], c.keys[BearerToken]),
		}
	}
	return &minted
}
