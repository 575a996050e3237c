package v1alpha1

// Htpasswd is a Secret that holds an htpasswd file.
type Htpasswd struct {
	// The Secret to compose.
	Secret HtpasswdSecret `json:"secret"`

	// Where the users come from.
	Users []HtpasswdUsers `json:"users"`

	// The bcrypt cost of new hashes. The web server pays it on each request.
	// Defaults to 10.
	// +kubebuilder:validation:Minimum=4
	// +kubebuilder:validation:Maximum=12
	// +optional
	Cost int64 `json:"cost,omitempty"`
}

// An HtpasswdSecret says where the file goes.
type HtpasswdSecret struct {
	// The Secret's name.
	Name string `json:"name"`

	// Defaults to the tenant's own namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Defaults to `auth`.
	// +optional
	Key string `json:"key,omitempty"`

	// The Secret's type, such as `nginx.org/htpasswd`. Defaults to `Opaque`.
	// +optional
	Type string `json:"type,omitempty"`
}

// HtpasswdUsers is a source of one user, or of many.
type HtpasswdUsers struct {
	Repeat `json:",inline"`

	// Where the username and password are kept.
	From Source `json:"from"`

	// Makes each key a user, and each value that user's password.
	// +optional
	EveryKey bool `json:"everyKey,omitempty"`

	// Says which keys hold `username` and `password`.
	// +optional
	Keys map[string]string `json:"keys,omitempty"`

	// Replaces the source's username.
	// +optional
	Username string `json:"username,omitempty"`

	// Lets the hashes be written into the tenant's namespace.
	// +optional
	ShareWithXRNamespace bool `json:"shareWithXRNamespace,omitempty"`
}
