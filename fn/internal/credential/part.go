package credential

import "strings"

// A Part is one piece of a credential.
type Part int

// The parts that a credential can have.
const (
	Username Part = iota
	Password
	BearerToken
	SSHPrivateKey
	Passphrase
	KnownHosts
	CA
	TLSClientCert
	TLSClientKey
	GitHubAppID
	GitHubAppInstallationID
	GitHubAppPrivateKey
	GitHubAppBaseURL
	GCPServiceAccountKey
	AzureWorkloadIdentity
	AzureClientID
	AzureTenantID
	AzureClientSecret
	AzureEndpoint
	GitCredentials
	DockerConfig
	URL
	partCount
)

// spellings has each part's name, which is Argo CD's where it has one, and
// then the other keys that people keep it under.
var spellings = [partCount][]string{
	Username: {"username", "user", "login", "git_username", "git_user"},
	Password: {
		"password",
		"token",
		"access_token",
		"personal_access_token",
		"pat",
		"api_token",
		"git_password",
		"git_token",
		"github_token",
		"gitlab_token",
	},
	BearerToken:             {"bearerToken"},
	SSHPrivateKey:           {"sshPrivateKey", "identity", "privateKey", "ssh_key", "id_rsa", "id_ed25519", "id_ecdsa"},
	Passphrase:              {"passphrase", "ssh_passphrase"},
	KnownHosts:              {"knownHosts", "ssh_known_hosts"},
	CA:                      {"ca", "ca.crt", "caFile"},
	TLSClientCert:           {"tlsClientCertData", "tls.crt", "certFile"},
	TLSClientKey:            {"tlsClientCertKey", "tls.key", "keyFile"},
	GitHubAppID:             {"githubAppID", "app_id"},
	GitHubAppInstallationID: {"githubAppInstallationID", "installation_id"},
	GitHubAppPrivateKey:     {"githubAppPrivateKey"},
	GitHubAppBaseURL:        {"githubAppEnterpriseBaseUrl", "githubAppBaseURL"},
	GCPServiceAccountKey:    {"gcpServiceAccountKey"},
	AzureWorkloadIdentity:   {"useAzureWorkloadIdentity"},
	AzureClientID:           {"azureServicePrincipalClientId", "azure_client_id", "clientId"},
	AzureTenantID:           {"azureServicePrincipalTenantId", "azure_tenant_id", "tenantId"},
	AzureClientSecret:       {"azureServicePrincipalClientSecret", "azure_client_secret", "clientSecret"},
	AzureEndpoint:           {"azureActiveDirectoryEndpoint"},
	GitCredentials:          {"gitCredentials"},
	DockerConfig:            {"dockerConfigJson", oldDockerKey},
	URL:                     {"url"},
}

func (p Part) String() string { return spellings[p][0] }

var partByKey = func() map[string]Part {
	parts := map[string]Part{}
	for part, keys := range spellings {
		for _, key := range keys {
			parts[fold(key)] = Part(part)
		}
	}
	return parts
}()

// fold makes letter case and separators not matter.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}
