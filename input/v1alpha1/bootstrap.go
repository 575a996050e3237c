package v1alpha1

// Bootstrap is an app-of-apps Application.
type Bootstrap struct {
	Switch `json:",inline"`

	// The git repository.
	URL string `json:"url"`

	// The directory. Defaults to the repository's root.
	// +optional
	Path string `json:"path,omitempty"`

	// The branch, tag or commit. Defaults to `HEAD`.
	// +optional
	TargetRevision string `json:"targetRevision,omitempty"`

	// The Application's name. Defaults to one that is unique to the XR.
	// +optional
	Name string `json:"name,omitempty"`

	// The Application's project. Defaults to `argocd.project`, or else to
	// `default`.
	// +optional
	Project string `json:"project,omitempty"`

	// Says that the repository needs no credential.
	// +optional
	Public bool `json:"public,omitempty"`

	// Defaults to Argo CD's own cluster and namespace.
	// +optional
	Destination Destination `json:"destination,omitempty"`

	// Argo CD's sync policy. Defaults to automated sync without pruning; `{}`
	// is manual sync.
	// +optional
	SyncPolicy *SyncPolicy `json:"syncPolicy,omitempty"`
}

// A Destination is where an Application deploys.
type Destination struct {
	// The URL of a cluster.
	// +optional
	Server string `json:"server,omitempty"`

	// The name of a cluster, in place of `server`.
	// +optional
	Name string `json:"name,omitempty"`

	// The namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// A SyncPolicy is Argo CD's.
type SyncPolicy struct {
	// Syncs on every change.
	// +optional
	Automated *Automated `json:"automated,omitempty"`

	// Options such as `CreateNamespace=true`.
	// +optional
	SyncOptions []string `json:"syncOptions,omitempty"`

	// Retries a failed sync.
	// +optional
	Retry *Retry `json:"retry,omitempty"`
}

// Automated configures automatic syncs.
type Automated struct {
	// Deletes resources that left git.
	// +optional
	Prune bool `json:"prune,omitempty"`

	// Reverts changes made in the cluster.
	// +optional
	SelfHeal bool `json:"selfHeal,omitempty"`

	// Allows a sync that leaves no resources.
	// +optional
	AllowEmpty bool `json:"allowEmpty,omitempty"`
}

// Retry configures retries of a failed sync.
type Retry struct {
	// The number of retries; negative for no limit.
	// +optional
	Limit int64 `json:"limit,omitempty"`

	// The wait between retries.
	// +optional
	Backoff *Backoff `json:"backoff,omitempty"`
}

// Backoff configures the wait between retries.
type Backoff struct {
	// The first wait, such as `5s`.
	// +optional
	Duration string `json:"duration,omitempty"`

	// What each wait is multiplied by.
	// +optional
	Factor int64 `json:"factor,omitempty"`

	// The longest wait.
	// +optional
	MaxDuration string `json:"maxDuration,omitempty"`
}
