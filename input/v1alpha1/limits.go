package v1alpha1

// Limits on the input.
const (
	// MaxListLength bounds every list and map, also once forEach is expanded.
	MaxListLength = 5000
	// MaxScopes bounds the scopes of one credential.
	MaxScopes = 100
	// MinBcryptCost and MaxBcryptCost bound the work for one password.
	MinBcryptCost = 4
	MaxBcryptCost = 12
)
