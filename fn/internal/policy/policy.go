// Package policy has every rule on which credential an XR may reach, and where
// a credential may go. docs/security.md gives the reasons.
//
// The rules are of three sorts: on the fields that a tenant may write
// (input.go), on the sources that an XR may read (source.go), and on the
// destinations of what was planned (destination.go).
package policy

import (
	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// A Policy judges one call. Each method returns its verdict, and changes nothing.
type Policy struct {
	xr   api.XR
	spec *spec.Spec
}

// New returns the policy for an XR and its spec.
func New(xr api.XR, s *spec.Spec) Policy { return Policy{xr: xr, spec: s} }

// isTenants reports whether a namespace is the one that the tenant can read and write.
func (p Policy) isTenants(namespace string) bool {
	return namespace != "" && namespace == p.xr.TenantNamespace
}

const orTrustIt = ", or trust the field with trustedPaths or trustXR"
