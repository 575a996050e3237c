// Package compose is the state of one call: what Crossplane sent, what the
// planners decided, and what stands in their way.
//
// Planners record their decisions in a Run. Nothing reaches the desired state
// until Respond, and then only if nothing was refused.
package compose

import (
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// An XR is the composite resource.
type XR struct {
	names.Owner
	UID string
	// TenantNamespace is the XR's namespace or its claim's, if it has either.
	TenantNamespace string
	// V2 is true if the request shows Crossplane 2.
	V2 bool
}

// A Run is one call.
type Run struct {
	XR XR
	// Request is read only.
	Request *wire.Request
	// SecretNamespace is the input's secretNamespace.
	SecretNamespace string

	expander ref.Expander
	entries  int

	changes                 map[string]wire.Resource
	size                    int
	withheld                []string
	keptRoles, fragileRoles []string
	heldBack                bool
	retrySoon               bool

	requirements map[string]*fnv1.ResourceSelector
	unfetched    bool
	secrets      map[ID]map[string]secret.Value

	malformed []string
	problems  messages
	waits     messages
	notes     messages
}

// New starts a run.
func New(req *wire.Request, trustXR bool) *Run {
	xr := readXR(req)
	return &Run{
		XR: xr, Request: req,
		expander: ref.Expander{
			XR: req.Observed.Composite.Body, Context: req.Context, Observed: req.Observed.Resources,
			Namespace: xr.TenantNamespace, TrustXR: trustXR,
		},
		changes: make(map[string]wire.Resource, len(req.Observed.Resources)),
	}
}

func readXR(req *wire.Request) XR {
	body := req.Observed.Composite.Body
	meta := body.Get("metadata")
	machinery := body.Get("spec", "crossplane")
	xr := XR{
		Owner: names.Owner{Group: Group(body), Kind: body.Text("kind"), Namespace: meta.Text("namespace"), Name: meta.Text("name")},
		UID:   meta.Text("uid"), V2: req.HasCapabilities || machinery.Exists(),
	}
	// Only a legacy XR has a claim. On any other, claimRef is a field that its
	// author wrote. In a cluster those always have this compositionRevisionRef, whereas
	// crossplane render adds spec.crossplane to any XR whose XRD it lacks.
	if xr.TenantNamespace = xr.Namespace; xr.Namespace == "" && !machinery.Get("compositionRevisionRef").Exists() {
		xr.TenantNamespace = body.Text("spec", "claimRef", "namespace")
	}
	return xr
}

// Group returns a resource's API group.
func Group(body wire.Value) string {
	if group, _, ok := strings.Cut(body.Text("apiVersion"), "/"); ok {
		return group
	}
	return ""
}

// Observed returns a composed resource as it is in the cluster.
func (r *Run) Observed(key string) wire.Value { return r.Request.Observed.Resources[key].Body }

// HelperNamespace returns where resources go that can be anywhere.
func (r *Run) HelperNamespace() string {
	if r.XR.Namespace != "" {
		return r.XR.Namespace
	}
	return r.SecretNamespace
}

// Refuse records a problem that stops the pipeline. The message says the
// cause and the remedy.
func (r *Run) Refuse(path, message string) {
	for _, broken := range r.malformed {
		if rest, ok := strings.CutPrefix(path, broken); ok && (rest == "" || strings.ContainsAny(rest[:1], ".[ ")) {
			return
		}
	}
	r.problems.add(path + ": " + message)
}

// RefuseMalformed is Refuse for the structure of the input. Later problems at
// or below the path follow from this one, and are dropped.
func (r *Run) RefuseMalformed(path, message string) {
	if r.Refuse(path, message); len(r.malformed) < maxListed {
		r.malformed = append(r.malformed, path)
	}
}

// Refused reports whether nothing will come of this run.
func (r *Run) Refused() bool { return len(r.problems) > 0 }

// Wait records something missing or damaged. The rest is still composed.
func (r *Run) Wait(message string) { r.waits.add(message) }

// Note records a lasting fact that the user should know.
func (r *Run) Note(message string) { r.notes.add(message) }

// RetrySoon asks Crossplane to call again without the usual delay.
func (r *Run) RetrySoon() { r.retrySoon = true }
