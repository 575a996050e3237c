package v1alpha1

// ArgoCD configures what is composed for Argo CD.
type ArgoCD struct {
	Switch `json:",inline"`

	// Argo CD's namespace. Defaults to `argocd`.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// The project that repository Secrets serve. With none, they serve every
	// project.
	// +optional
	Project string `json:"project,omitempty"`

	// Lets a tenant's Secret serve every project.
	// +optional
	AllProjects bool `json:"allProjects,omitempty"`

	// Which Applications and ApplicationSets of earlier steps to serve.
	// Defaults to all.
	// +optional
	Applications Selector `json:"applications,omitempty"`

	// Repositories to register.
	// +optional
	Repositories []Repository `json:"repositories,omitempty"`

	// URL prefixes whose credential serves every repository below them, in
	// every project.
	// +optional
	CredentialTemplates []Connection `json:"credentialTemplates,omitempty"`

	// An app-of-apps Application, with its repository Secret.
	// +optional
	Bootstrap *Bootstrap `json:"bootstrap,omitempty"`

	// Keys of a ConfigMap or Secret that Argo CD neither compares nor syncs.
	// +optional
	IgnoreKeys []IgnoreKeys `json:"ignoreKeys,omitempty"`

	// How to reach Argo CD. Defaults to composing its resources directly.
	// +optional
	Via *Via `json:"via,omitempty"`
}

// The types of repository.
const (
	TypeGit  = "git"
	TypeHelm = "helm"
	TypeOCI  = "oci"
)

// A Connection has the settings that repositories and templates share.
type Connection struct {
	Repeat `json:",inline"`

	// The repository, or a template's prefix.
	URL string `json:"url"`

	// `git`, `helm` or `oci`. Defaults to `oci` for an `oci://` URL, and
	// otherwise to `git`.
	// +optional
	Type string `json:"type,omitempty"`

	// Chooses, by name, among the credentials whose scopes cover the URL.
	// Defaults to the one with the longest scope.
	// +optional
	Credential string `json:"credential,omitempty"`

	// Makes this the Secret for the source hydrator's pushes, which serves no
	// reads. Git only.
	// +optional
	Write bool `json:"write,omitempty"`

	// The URL of a proxy.
	// +optional
	Proxy string `json:"proxy,omitempty"`

	// Hosts to reach without the proxy, separated by commas.
	// +optional
	NoProxy string `json:"noProxy,omitempty"`

	// Marks a Helm repository as an OCI registry. A URL with `oci://` or no
	// scheme implies it.
	// +optional
	EnableOCI bool `json:"enableOCI,omitempty"`

	// Uses plain HTTP. OCI registries only, of type `oci` or `helm`.
	// +optional
	InsecureOCIForceHTTP bool `json:"insecureOCIForceHttp,omitempty"`

	// Sends basic authentication without negotiating. Git over HTTP(S) only.
	// +optional
	ForceHTTPBasicAuth bool `json:"forceHttpBasicAuth,omitempty"`
}

// A Repository is registered with Argo CD.
type Repository struct {
	Connection `json:",inline"`

	// The name that Argo CD shows. A Helm repository gets one by default.
	// +optional
	Name string `json:"name,omitempty"`

	// Replaces `argocd.project`.
	// +optional
	Project string `json:"project,omitempty"`

	// Registers the repository with no credential.
	// +optional
	Public bool `json:"public,omitempty"`

	// Skips the check of the TLS certificate or SSH host key.
	// +optional
	Insecure bool `json:"insecure,omitempty"`

	// Argo CD's older spelling of `insecure`. Git over SSH only.
	// +optional
	InsecureIgnoreHostKey bool `json:"insecureIgnoreHostKey,omitempty"`

	// Fetches Git LFS objects. Git only.
	// +optional
	EnableLFS bool `json:"enableLfs,omitempty"`

	// The depth of a shallow fetch. Git only; Argo CD 3.3 or later.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Depth int64 `json:"depth,omitempty"`

	// Stops webhooks from warming the manifest cache. Argo CD 3.5 or later.
	// +optional
	WebhookManifestCacheWarmDisabled bool `json:"webhookManifestCacheWarmDisabled,omitempty"`
}

// IgnoreKeys names keys that change in the cluster.
type IgnoreKeys struct {
	// The kind of the resource that has the keys.
	// +kubebuilder:validation:Enum=ConfigMap;Secret
	Kind string `json:"kind"`

	// Its name.
	Name string `json:"name"`

	// Its namespace. Defaults to any.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// What the keys start with, as plain text.
	Prefix string `json:"prefix"`

	// Which of the served Applications get the rule. A name is a composition
	// resource name, an Application's name, or `bootstrap`. Defaults to all.
	// +optional
	Applications Selector `json:"applications,omitempty"`
}

// Via is a route to Argo CD.
type Via struct {
	// Wraps each resource in a provider-kubernetes Object.
	ProviderKubernetes *ProviderKubernetes `json:"providerKubernetes"`
}

// ProviderKubernetes configures the Objects.
type ProviderKubernetes struct {
	// The config for Argo CD's cluster. With none, each Secret goes where its
	// Application's Object goes.
	// +optional
	ProviderConfigRef *ProviderConfigRef `json:"providerConfigRef,omitempty"`

	// The Objects' management policies. With no `providerConfigRef`, a Secret
	// is by default orphaned if its Application is.
	// +kubebuilder:validation:items:Enum=Observe;Create;Update;Delete;LateInitialize;"*"
	// +optional
	ManagementPolicies []string `json:"managementPolicies,omitempty"`

	// Lets a credential that is no `externalSecret` be written into an
	// Object, where whoever can read Objects can read it.
	// +optional
	ExposeCredentials bool `json:"exposeCredentials,omitempty"`
}

// The kinds of provider config.
const (
	KindProviderConfig        = "ProviderConfig"
	KindClusterProviderConfig = "ClusterProviderConfig"
)

// A ProviderConfigRef names a provider-kubernetes config.
type ProviderConfigRef struct {
	// The config's name.
	Name string `json:"name"`

	// Defaults to `ClusterProviderConfig` for a namespaced XR. A
	// cluster-scoped XR composes `kubernetes.crossplane.io` Objects without a
	// kind, and `kubernetes.m.crossplane.io` ones in `secretNamespace` with one.
	// +kubebuilder:validation:Enum=ProviderConfig;ClusterProviderConfig
	// +optional
	Kind string `json:"kind,omitempty"`
}
