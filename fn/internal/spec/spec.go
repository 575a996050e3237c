// Package spec turns the step's input into a validated, typed spec. Every
// reference is expanded and every forEach unrolled, and the spec remembers which
// values came from the XR and which are not known yet.
package spec

import (
	"cmp"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Spec is what one call is asked to compose.
type Spec struct {
	TrustXR bool
	// SecretNamespace is the input's. HelperNamespace is where resources go that
	// can be anywhere: that, or a namespaced XR's own.
	SecretNamespace, HelperNamespace string

	Composed    api.Added
	Credentials []Credential
	// Terraform and ArgoCD are nil if the input lacks the section.
	Terraform *Terraform
	ArgoCD    *ArgoCD
	Htpasswd  []Htpasswd

	// HasSwitchedOff is true if a when or an unless leaves anything out. What then has no use is no mistake.
	HasSwitchedOff bool

	// FromXR has each field that the XR's author can influence, for package policy to judge.
	FromXR []Field
}

// Expand returns the spec, which is nil only if there is no input. It goes on
// after a problem, so that one result can list them all.
func Expand(snap *api.Snapshot) (*Spec, problem.List) {
	req := snap.Request()
	snap.Meter.Spend(budget.Text, req.Input.Size(), 15*time.Nanosecond)
	in, malformed := decodeInput(req.Input)
	if in == nil {
		return nil, malformed
	}
	in.Default()
	malformed = malformed.Then(validate(in))

	r := &reader{
		xr: snap.XR, meter: snap.Meter,
		spec: &Spec{TrustXR: in.TrustXR},
		expander: ref.Expander{
			XR: req.Observed.Composite.Body, Context: req.Context, Observed: req.Observed.Resources,
			Namespace: snap.XR.TenantNamespace, TrustXR: in.TrustXR, Meter: snap.Meter,
		},
	}
	r.readTrustedPaths(in.TrustedPaths)
	r.readSecretNamespace(in.SecretNamespace)
	r.spec.Composed = r.composed(in.Composed)
	r.spec.Credentials = r.credentials(in.Credentials)
	if in.Terraform != nil {
		r.ifSwitchedOn("terraform", in.Terraform.Switch, func() { r.spec.Terraform = r.terraform(in.Terraform) })
	}
	if in.ArgoCD != nil {
		r.ifSwitchedOn("argocd", in.ArgoCD.Switch, func() { r.spec.ArgoCD = r.argoCD(in.ArgoCD) })
	}
	r.spec.Htpasswd = r.htpasswd(in.Htpasswd)
	if in.Terraform == nil && in.ArgoCD == nil && len(in.Htpasswd) == 0 {
		// It is no error, as this is how a Composition leaves the function.
		r.problems.Add(problem.New(problem.NothingToDo, "input", "asks for nothing",
			"add terraform: {}, argocd: {} or htpasswd, or remove the step once it composes nothing"))
	}
	return r.spec, malformed.Then(r.problems)
}

func validate(in *v1alpha1.GitAccess) problem.List {
	var problems problem.List
	for _, err := range in.Validate() {
		problems.Add(malformed(err.Field, err.Detail))
	}
	return problems
}

func (r *reader) readTrustedPaths(written []string) {
	for i, text := range written {
		path, err := ref.ParseTrusted(text)
		if err != nil {
			r.problems.Add(malformed(problem.Index("trustedPaths", i), err.Error()))
			continue
		}
		r.expander.Trusted = append(r.expander.Trusted, path)
	}
}

func (r *reader) readSecretNamespace(template string) {
	e := r.entry("", "")
	r.spec.SecretNamespace = e.namespace("secretNamespace", template)
	r.spec.HelperNamespace = cmp.Or(r.xr.Namespace, r.spec.SecretNamespace)
	if e.done().Unknown != nil {
		// Too much depends on it to wait.
		r.problems.Add(problem.New(problem.InvalidInput, "secretNamespace", "has no valid value", "correct it"))
	}
}
