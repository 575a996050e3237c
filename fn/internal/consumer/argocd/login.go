package argocd

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A method is a way for Argo CD to log in. Its first part shows that a
// credential has it.
type method []credential.Part

var (
	sshMethod       = method{credential.SSHPrivateKey}
	passwordMethod  = method{credential.Password, credential.Username}
	clientTLSMethod = method{credential.TLSClientCert, credential.TLSClientKey}
	workloadMethod  = method{credential.AzureWorkloadIdentity}

	// gitMethods is in Argo CD's order.
	gitMethods = []method{
		{credential.BearerToken},
		{
			credential.GitHubAppPrivateKey, credential.GitHubAppID,
			credential.GitHubAppInstallationID, credential.GitHubAppBaseURL,
		},
		{credential.GCPServiceAccountKey},
		workloadMethod,
		{credential.AzureClientSecret, credential.AzureClientID, credential.AzureTenantID, credential.AzureEndpoint},
	}

	loginParts    = slices.Concat(append([]method{sshMethod, passwordMethod, clientTLSMethod}, gitMethods...)...)
	optionalParts = method{credential.GitHubAppInstallationID, credential.GitHubAppBaseURL, credential.AzureEndpoint}
)

// methods returns what suits a repository beside a password, and says so in
// words. Argo CD itself ignores the scheme: a password beside an SSH key wins,
// and fails. So a Secret gets one method only.
func (r *repository) methods() (suitable []method, words string) {
	switch {
	case r.address.url.Scheme == giturl.SSH:
		return []method{sshMethod}, "an SSH URL needs an SSH key, and a token needs the https:// URL"
	case r.isGitOverHTTP():
		return gitMethods, "an HTTPS URL needs a token, a password, a GitHub App or a cloud identity, " +
			"and a key needs an SSH URL and scope"
	case r.address.kind == v1alpha1.TypeHelm:
		return []method{workloadMethod, clientTLSMethod},
			"Helm takes a password, a client certificate or an Azure workload identity"
	}
	return []method{clientTLSMethod}, "OCI takes a password or a client certificate"
}

// keyOf returns Argo CD's key for a part.
func (r *repository) keyOf(part credential.Part) string {
	// Argo CD 3.5 reads another spelling in templates.
	if r.template && (part == credential.AzureClientID || part == credential.AzureTenantID) {
		return strings.TrimSuffix(part.String(), "Id") + "ID"
	}
	return part.String()
}

func (r *repository) isLoginKey(key string) bool {
	return slices.ContainsFunc(loginParts, func(part credential.Part) bool { return r.keyOf(part) == key })
}

// withLogin returns a Secret's data with the login of the repository's credential,
// or else why that is of no use.
func (r *repository) withLogin(data []api.Datum) ([]api.Datum, *problem.Problem) {
	m := r.credential.Material
	add := func(parts method) {
		for _, part := range parts {
			if m.Has(parts[0]) && m.Has(part) {
				data = append(data, api.Datum{Key: r.keyOf(part), Value: m.Get(part)})
			}
		}
	}
	overSSH := r.address.url.Scheme == giturl.SSH
	if login, ok := m.Login(r.address.url); ok && !overSSH {
		data = append(data, api.Datum{Key: "username", Value: login.Username},
			api.Datum{Key: "password", Value: login.Password})
		add(clientTLSMethod)
		return data, nil
	}
	suitable, words := r.methods()
	i := slices.IndexFunc(suitable, func(parts method) bool { return m.Has(parts[0]) })
	if i < 0 {
		return nil, problem.New(problem.UnusableCredential, r.credential.String(),
			"Argo CD, for "+r.address.kind+" at "+r.address.url.Origin()+", cannot use "+m.Kind(), words)
	}
	add(suitable[i])
	data = append(data, r.gitHubAPIFor(slices.DeleteFunc(slices.Clone(suitable[i]), func(part credential.Part) bool {
		return !m.Has(part)
	}))...)
	if !overSSH && suitable[i][0] != credential.TLSClientCert {
		add(clientTLSMethod)
	}
	return data, nil
}

// gitHubAPIFor returns the base URL that a GitHub App with these parts lacks. Argo CD
// would otherwise ask api.github.com, whatever the repository's host.
func (r *repository) gitHubAPIFor(parts method) []api.Datum {
	base := forge.GitHubAPI(r.address.url)
	if parts[0] != credential.GitHubAppPrivateKey || base == "" || slices.Contains(parts, credential.GitHubAppBaseURL) {
		return nil
	}
	return []api.Datum{{Key: credential.GitHubAppBaseURL.String(), Value: secret.New(base)}}
}

// farLogin returns the keys of a login that this function cannot see: the method
// that the credential's keys name, or else the usual one for the URL.
func (r *repository) farLogin() []deliver.LoginKey {
	var keys []deliver.LoginKey
	for _, part := range r.farMethod() {
		keys = append(keys, deliver.LoginKey{Key: r.keyOf(part), Part: part})
	}
	return keys
}

func (r *repository) farMethod() method {
	if r.address.url.Scheme == giturl.SSH {
		return sshMethod
	}
	isNamed := func(part credential.Part) bool {
		_, named := r.credential.Remote().KeysOf(part)
		return named
	}
	parts := passwordMethod
	suitable, _ := r.methods()
	i := slices.IndexFunc(suitable, func(m method) bool { return isNamed(m[0]) })
	if i >= 0 && !isNamed(credential.Password) {
		parts = slices.DeleteFunc(slices.Clone(suitable[i]), func(part credential.Part) bool {
			return !isNamed(part) && slices.Contains(optionalParts, part)
		})
	}
	if parts[0] != credential.TLSClientCert && isNamed(credential.TLSClientCert) {
		parts = slices.Concat(parts, clientTLSMethod)
	}
	return parts
}
