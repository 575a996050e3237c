// Package model has a test only. It takes the function through seeded random
// histories of a cluster, and checks after each reconcile what must always hold.
//
// world_test.go has what users have written, events_test.go what can happen,
// cluster_test.go what Crossplane and Kubernetes then do, and properties_test.go
// what must hold. shared_test.go and fleet_test.go have histories of their own, with several XRs or clusters.
package model
