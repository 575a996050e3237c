package v1alpha1

// A Credential is a login and the URLs that it may be sent to.
type Credential struct {
	Repeat `json:",inline"`

	// Names the credential in messages and in `nestedCredentials`.
	Name string `json:"name"`

	// The URLs that the credential serves, with everything below them.
	// Defaults to the scopes that its Secret states.
	// +optional
	Scopes []string `json:"scopes,omitempty"`

	// Where the credential is kept. Defaults to the step credential with the
	// same name.
	// +optional
	From *Source `json:"from,omitempty"`

	// Says which key holds which part, such as `{password: attribute.token}`,
	// where the keys have unusual names. A name that no key has is read as a
	// path into a key's JSON.
	// +optional
	Keys map[string]string `json:"keys,omitempty"`

	// Replaces the Secret's username, or the forge's default for a token.
	// +optional
	Username string `json:"username,omitempty"`

	// Lets the credential be written into the tenant's namespace, where the
	// tenant can read it.
	// +optional
	ShareWithXRNamespace bool `json:"shareWithXRNamespace,omitempty"`

	// Marks a token for a Terraform module registry. It goes into
	// `.terraformrc` or `.tofurc`, and serves no git repository.
	// +optional
	Registry bool `json:"registry,omitempty"`

	// Who may use the credential. Defaults to both.
	// +kubebuilder:validation:items:Enum=argocd;terraform
	// +optional
	Consumers []string `json:"consumers,omitempty"`

	// Lets a GitHub App serve Terraform, with tokens that External Secrets
	// mints. Argo CD still gets the App itself.
	// +optional
	MintToken bool `json:"mintToken,omitempty"`

	// How often `mintToken` mints. A token lasts an hour, so this is at most
	// `30m`. Defaults to `10m`.
	// +optional
	MintInterval string `json:"mintInterval,omitempty"`

	// Says where Terraform finds SSH sources over HTTPS, on a host whose two
	// addresses differ in more than the scheme.
	// +optional
	SSHToHTTPS []SSHToHTTPS `json:"sshToHTTPS,omitempty"`
}

// The consumers of a credential.
const (
	ConsumerArgoCD    = "argocd"
	ConsumerTerraform = "terraform"
)

// SSHToHTTPS maps the repositories below one address to those below another.
type SSHToHTTPS struct {
	// An SSH address, such as `git@git.example.com:ops/`.
	From string `json:"from"`

	// An `https://` address in one of the credential's scopes.
	To string `json:"to"`
}

// A Source says where a credential is kept. Exactly one field is set.
type Source struct {
	// The name of one of the step's `credentials`.
	// +optional
	StepCredential *string `json:"stepCredential,omitempty"`

	// A Secret in the cluster.
	// +optional
	Secret *SecretSource `json:"secret,omitempty"`

	// The connection details of a sibling resource.
	// +optional
	ConnectionDetails *ConnectionDetailsSource `json:"connectionDetails,omitempty"`

	// A key in an External Secrets store, or one of its generators.
	// +optional
	ExternalSecret *ExternalSecretSource `json:"externalSecret,omitempty"`
}

// A SecretSource names a Secret.
type SecretSource struct {
	// The Secret's name.
	Name string `json:"name"`

	// Defaults to the tenant's own namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// A ConnectionDetailsSource names a sibling resource.
type ConnectionDetailsSource struct {
	// The sibling's composition resource name.
	Resource string `json:"resource"`
}

// The kinds of External Secrets store.
const (
	KindSecretStore        = "SecretStore"
	KindClusterSecretStore = "ClusterSecretStore"
)

// An ExternalSecretSource names a key in an External Secrets store, or a generator.
type ExternalSecretSource struct {
	// The store.
	// +optional
	StoreRef *StoreRef `json:"storeRef,omitempty"`

	// The key in the store, such as `prod/eks/argocd-token`.
	// +optional
	Key string `json:"key,omitempty"`

	// A generator of short-lived tokens, in place of `storeRef` and `key`.
	// +optional
	GeneratorRef *GeneratorRef `json:"generatorRef,omitempty"`

	// Says that the key holds a bare token or SSH key, and no JSON object.
	// +optional
	Plain bool `json:"plain,omitempty"`

	// How often the store is read, or a token generated. Defaults to `5m`;
	// an htpasswd password is by default generated only once.
	// +optional
	RefreshInterval string `json:"refreshInterval,omitempty"`
}

// KindClusterGenerator is the one kind of generator that is in no namespace.
const KindClusterGenerator = "ClusterGenerator"

// A GeneratorRef names an External Secrets generator.
type GeneratorRef struct {
	// Defaults to that of External Secrets' own generators.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Such as `ClusterGenerator` or `ECRAuthorizationToken`.
	Kind string `json:"kind"`

	// The generator's name.
	Name string `json:"name"`
}

// A StoreRef names an External Secrets store.
type StoreRef struct {
	// Defaults to `SecretStore`.
	// +kubebuilder:validation:Enum=SecretStore;ClusterSecretStore
	// +optional
	Kind string `json:"kind,omitempty"`

	// The store's name.
	Name string `json:"name"`
}
