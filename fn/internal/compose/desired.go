package compose

import (
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// SecretTypeLabel is how Argo CD finds its Secrets.
const SecretTypeLabel = "argocd.argoproj.io/secret-type"

// Put composes one of this function's resources.
func (r *Run) Put(key string, body wire.Value) {
	ready := fnv1.Ready_READY_TRUE
	// The other kinds are ready once they exist.
	if kind := body.Text("kind"); kind == "Object" || kind == "ExternalSecret" {
		if ConditionOf(r.Observed(key), "Ready").Text("status") != "True" {
			ready = fnv1.Ready_READY_FALSE
		}
	}
	r.record(key, wire.Resource{Body: body, Ready: ready})
}

// record stops holding bodies once no response could carry them.
func (r *Run) record(key string, resource wire.Resource) {
	if r.size <= MaxResponseSize {
		if r.size += resource.Body.Size() - r.changes[key].Body.Size(); r.size > MaxResponseSize {
			r.problems.add(TooLarge)
		}
	} else {
		resource.Body = wire.Value{}
	}
	r.changes[key] = resource
}

// Has reports whether this run composes or edits the resource.
func (r *Run) Has(key string) bool {
	_, ok := r.changes[key]
	return ok
}

// Keep composes one of this function's resources as it was observed, and
// reports whether it was.
func (r *Run) Keep(key string) bool {
	observed := r.Observed(key)
	if !observed.Exists() {
		return false
	}
	meta := observed.Get("metadata")
	id := ID{APIVersion: observed.Text("apiVersion"), Kind: observed.Text("kind"), Namespace: meta.Text("namespace"), Name: meta.Text("name")}
	r.Put(key, Object(id, Meta{Labels: OwnFields(meta.Get("labels")), Annotations: OwnFields(meta.Get("annotations"))},
		wire.F("data", observed.Get("data")), wire.F("spec", observed.Get("spec"))))
	return true
}

// OwnFields returns the labels or annotations that this function sets.
func OwnFields(all wire.Value) []wire.Field {
	var own []wire.Field
	for name, value := range all.Fields() {
		if strings.HasPrefix(name, names.Domain) || name == SecretTypeLabel {
			own = append(own, wire.F(name, value))
		}
	}
	return own
}

// Hold is for a resource that is wanted but cannot be worked out now. It stays
// as observed, under whichever of these keys that is; if it does not exist
// yet, the XR is not ready.
func (r *Run) Hold(keys ...string) {
	if !slices.ContainsFunc(keys, r.Keep) {
		r.heldBack = true
	}
}

// HoldRole is Hold where even the keys are unknown: nothing of this role is
// deleted.
func (r *Run) HoldRole(role string) {
	if !slices.Contains(r.keptRoles, role) {
		r.keptRoles = append(r.keptRoles, role)
	}
}

// KeepWhileWaiting keeps every resource of a role for as long as anything is
// missing, since what is held may be all that needs it.
func (r *Run) KeepWhileWaiting(role string) { r.fragileRoles = append(r.fragileRoles, role) }

// Edit replaces the body of an earlier step's resource.
func (r *Run) Edit(key string, body wire.Value) {
	resource := r.Request.Desired.Resources[key]
	resource.Body = body
	r.record(key, resource)
}

// Withhold keeps an earlier step's resource from being created yet. It never
// removes one that exists.
func (r *Run) Withhold(key string) {
	if !r.Observed(key).Exists() {
		r.withheld, r.heldBack = append(r.withheld, key), true
	}
}

func (r *Run) keepRoles() {
	for _, role := range r.keptRoles {
		r.heldBack = !r.keepRole(role) || r.heldBack
	}
	for _, role := range r.fragileRoles {
		if len(r.waits) > 0 {
			r.keepRole(role)
		}
	}
}

func (r *Run) keepRole(role string) (kept bool) {
	for key := range r.Request.Observed.Resources {
		if names.HasRole(key, role) && !r.Has(key) {
			kept = r.Keep(key)
		}
	}
	return kept
}

func (r *Run) desired() wire.State {
	state := r.Request.Desired
	for key, resource := range state.Resources {
		if !r.Has(key) {
			r.changes[key] = resource
		}
	}
	for _, key := range r.withheld {
		delete(r.changes, key)
	}
	if state.Resources = r.changes; r.heldBack {
		state.Composite.Ready = fnv1.Ready_READY_FALSE
	}
	return state
}

// NotReady keeps the XR from being ready, whatever its resources say.
func (r *Run) NotReady() { r.heldBack = true }
