package argocd

import (
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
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
		{credential.GitHubAppPrivateKey, credential.GitHubAppID, credential.GitHubAppInstallationID, credential.GitHubAppBaseURL},
		{credential.GCPServiceAccountKey},
		workloadMethod,
		{credential.AzureClientSecret, credential.AzureClientID, credential.AzureTenantID, credential.AzureEndpoint},
	}
)

// methods returns what suits a repository beside a password, and says so in
// words. Argo CD itself ignores the scheme: a password beside an SSH key wins,
// and fails. So a Secret gets one method only.
func (r *repository) methods() (suitable []method, words string) {
	switch {
	case r.address.url.Scheme == giturl.SSH:
		return []method{sshMethod}, "an SSH URL needs an SSH key; use the https:// URL with a token"
	case r.isGitOverHTTP():
		return gitMethods, "an HTTPS URL needs a token, a password, a GitHub App or a cloud identity; a key needs an SSH URL and scope"
	case r.address.kind == v1alpha1.TypeHelm:
		return []method{workloadMethod, clientTLSMethod}, "Helm takes a password, a client certificate or an Azure workload identity"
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

// appendLogin reports false if the credential is unavailable or of no use.
func appendLogin(data []wire.Field, r *repository) ([]wire.Field, bool) {
	m := r.credential.Material()
	if m == nil {
		return nil, false
	}
	add := func(parts method) {
		for _, part := range parts {
			if m.Has(parts[0]) {
				data = append(data, compose.Datum(r.keyOf(part), m.Get(part).Reveal()))
			}
		}
	}
	overSSH := r.address.url.Scheme == giturl.SSH
	if login, ok := m.Login(r.address.url); ok && !overSSH {
		data = append(data, compose.Datum("username", login.Username.Reveal()), compose.Datum("password", login.Password.Reveal()))
		add(clientTLSMethod)
		return data, true
	}
	suitable, words := r.methods()
	for _, parts := range suitable {
		if m.Has(parts[0]) {
			if add(parts); !overSSH && parts[0] != credential.TLSClientCert {
				add(clientTLSMethod)
			}
			return data, true
		}
	}
	r.credential.Unusable("Argo CD, for "+r.address.kind+" at "+r.address.url.Origin()+",", words)
	return nil, false
}
