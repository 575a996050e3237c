// Package v1alpha1 is the input of function-git-access.
// +groupName=gitaccess.fn.crossplane.io
// +versionName=v1alpha1
package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The type of the input.
const (
	APIVersion = "gitaccess.fn.crossplane.io/v1alpha1"
	Kind       = "GitAccess"
)

// GitAccess gives Terraform Workspaces and Argo CD access to private
// repositories. It is the input of a Composition step, and is never applied
// to a cluster.
// +kubebuilder:storageversion
// +kubebuilder:resource:categories=crossplane
type GitAccess struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Makes whoever writes the XR as trusted as the Composition's author. A
	// Secret's own annotations still bind.
	// +optional
	TrustXR bool `json:"trustXR,omitempty"`

	// Paths such as `xr.spec.cluster` whose values, with all below them, are
	// as trusted as the Composition's author. A Secret's own annotations
	// still bind.
	// +optional
	TrustedPaths []string `json:"trustedPaths,omitempty"`

	// Metadata for everything that this step composes.
	// +optional
	Composed Composed `json:"composed,omitempty"`

	// Where a cluster-scoped XR's helper Secrets go, and where Terraform
	// state is kept by default. Defaults to `crossplane-system`.
	// +optional
	SecretNamespace string `json:"secretNamespace,omitempty"`

	// The credentials, each bound to the URLs that it may be sent to.
	// +optional
	Credentials []Credential `json:"credentials,omitempty"`

	// Serves the Terraform and OpenTofu Workspaces of earlier steps.
	// +optional
	Terraform *Terraform `json:"terraform,omitempty"`

	// Serves the Applications and ApplicationSets of earlier steps, and the
	// repositories listed here.
	// +optional
	ArgoCD *ArgoCD `json:"argocd,omitempty"`

	// Secrets that hold an htpasswd file.
	// +optional
	Htpasswd []Htpasswd `json:"htpasswd,omitempty"`
}

// Composed is metadata for the step's own resources.
type Composed struct {
	// Labels to add.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations to add.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// A Condition is a string or a boolean. It holds unless it is empty or false.
type Condition string

// A Switch leaves a part of the input out, as if it were not written.
type Switch struct {
	// Leaves this out if the value is empty or `false`.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	When *Condition `json:"when,omitempty"`

	// Leaves this out if the value is neither empty nor `false`.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Unless *Condition `json:"unless,omitempty"`
}

// Repeat makes one entry stand for each item of a list, or for none.
type Repeat struct {
	Switch `json:",inline"`

	// The path of a list, such as `xr.spec.repositories`. The entry is
	// repeated for each item, which it refers to as `$(item)`.
	// +optional
	ForEach string `json:"forEach,omitempty"`

	// Takes an absent `forEach` list to be empty.
	// +optional
	Optional bool `json:"optional,omitempty"`
}

// A Selector chooses among the resources of earlier steps. A resource must
// match both fields.
type Selector struct {
	// Composition resource names.
	// +optional
	Names []string `json:"names,omitempty"`

	// Labels that the resource must have.
	// +optional
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}
