package v1alpha1

// Terraform configures the Workspaces of earlier steps.
type Terraform struct {
	Switch `json:",inline"`

	// Which Workspaces to serve. Defaults to all.
	// +optional
	Workspaces Selector `json:"workspaces,omitempty"`

	// The ProviderConfig to compose. Defaults to a copy of each Workspace's
	// own.
	// +optional
	ProviderConfig *ProviderConfig `json:"providerConfig,omitempty"`

	// Copies of cluster-scoped configs, with credentials added, for the
	// Workspaces of other XRs. The XR has to be cluster-scoped.
	// +optional
	SharedConfigs []SharedConfig `json:"sharedConfigs,omitempty"`

	// Credentials, by name, that every Workspace gets for the modules that
	// its root module pulls in.
	// +optional
	NestedCredentials []string `json:"nestedCredentials,omitempty"`

	// Refuses a git source that names no ref.
	// +optional
	RequireRef bool `json:"requireRef,omitempty"`

	// Sends nested SSH sources in a token's scope over HTTPS, through the
	// Workspace's `env`. Defaults to true.
	// +optional
	RewriteNestedSSH *bool `json:"rewriteNestedSSH,omitempty"`

	// Composes the Usages that keep a Workspace's config and credentials until it
	// is destroyed. Defaults to true.
	// +optional
	Usages *bool `json:"usages,omitempty"`

	// Lets a live Workspace move to another state backend. Set it only while
	// you migrate state.
	// +optional
	AllowBackendChange bool `json:"allowBackendChange,omitempty"`
}

// A SharedConfig serves the Workspaces that refer to its original, and that
// their own step has no credential for.
type SharedConfig struct {
	Repeat `json:",inline"`

	// The original.
	CopyOf ConfigRef `json:"copyOf"`

	// The credentials to add, by name. Each host takes one.
	Credentials []string `json:"credentials"`

	// The namespaces whose XRs may use the copy. Only `*` admits an XR that
	// has neither a namespace nor a claim. An item may list several, with commas.
	AllowedNamespaces []string `json:"allowedNamespaces"`

	// The copy's name. Defaults to one that is unique to the XR.
	// +optional
	Name string `json:"name,omitempty"`
}

// A ConfigRef names a cluster-scoped config of either provider.
type ConfigRef struct {
	// Such as `tf.m.upbound.io/v1beta1`.
	APIVersion string `json:"apiVersion"`

	// Defaults to the group's cluster-scoped kind.
	// +optional
	Kind string `json:"kind,omitempty"`

	// The config's name.
	Name string `json:"name"`
}

// A ProviderConfig is composed for the selected Workspaces.
type ProviderConfig struct {
	// HCL, such as provider blocks.
	// +optional
	Configuration string `json:"configuration,omitempty"`

	// The state backend. Defaults to Kubernetes, unless `configuration` has a
	// backend or `backendFile` is set.
	// +optional
	Backend *Backend `json:"backend,omitempty"`

	// The content of a `-backend-config` file.
	// +optional
	BackendFile string `json:"backendFile,omitempty"`

	// Further files to mount, in the provider's own form.
	// +optional
	Credentials []ProviderCredential `json:"credentials,omitempty"`

	// The provider's plugin cache, which it enables by default.
	// +optional
	PluginCache *bool `json:"pluginCache,omitempty"`
}

// The types of Backend.
const (
	BackendKubernetes = "Kubernetes"
	BackendNone       = "None"
)

// A Backend says where Terraform keeps state.
type Backend struct {
	// `None` is for modules that bring their own backend. Defaults to
	// `Kubernetes`.
	// +kubebuilder:validation:Enum=Kubernetes;None
	// +optional
	Type string `json:"type,omitempty"`

	// The namespace of the state Secrets. Defaults to `secretNamespace`.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// The backend's `secret_suffix`. Defaults to one that is unique to the XR.
	// +optional
	Suffix string `json:"suffix,omitempty"`
}

// The sources of a ProviderCredential.
const (
	SourceNone        = "None"
	SourceSecret      = "Secret"
	SourceEnvironment = "Environment"
	SourceFilesystem  = "Filesystem"
)

// A ProviderCredential is a file that the provider writes beside the module.
type ProviderCredential struct {
	// The file's name.
	Filename string `json:"filename"`

	// Where the provider reads the content.
	// +kubebuilder:validation:Enum=None;Secret;Environment;Filesystem
	Source string `json:"source"`

	// For the source `Secret`.
	// +optional
	SecretRef *SecretKeyRef `json:"secretRef,omitempty"`

	// For the source `Environment`.
	// +optional
	Env *EnvSelector `json:"env,omitempty"`

	// For the source `Filesystem`.
	// +optional
	Fs *FsSelector `json:"fs,omitempty"`
}

// A SecretKeyRef names a key of a Secret.
type SecretKeyRef struct {
	// Defaults to a namespaced Workspace's namespace, or else to
	// `secretNamespace`.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// The Secret's name.
	Name string `json:"name"`

	// The key.
	Key string `json:"key"`
}

// An EnvSelector names a variable of the provider's pod.
type EnvSelector struct {
	// The variable's name.
	Name string `json:"name"`
}

// An FsSelector names a file of the provider's pod.
type FsSelector struct {
	// The file's path.
	Path string `json:"path"`
}
