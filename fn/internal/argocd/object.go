package argocd

import (
	"cmp"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const (
	clusterObjects    = "kubernetes.crossplane.io"
	namespacedObjects = "kubernetes.m.crossplane.io"
	viaAt             = "via.providerKubernetes."
)

// Manifest returns the resource inside a provider-kubernetes Object, and the
// path to it. Any other resource is its own manifest.
func Manifest(body wire.Value) (manifest wire.Value, path []string) {
	if body.Text("kind") == "Object" {
		if group := compose.Group(body); group == clusterObjects || group == namespacedObjects {
			path = []string{"spec", "forProvider", "manifest"}
		}
	}
	return body.Get(path...), path
}

// objectConfig returns the name of an Object's config, or "" for another kind.
func objectConfig(body wire.Value) string {
	if _, path := Manifest(body); path == nil {
		return ""
	}
	return cmp.Or(body.Text("spec", "providerConfigRef", "name"), "default")
}

// objectRoute wraps the resource in a provider-kubernetes Object.
type objectRoute struct {
	run                *compose.Run
	configKind, config string
	expose             bool
}

func newObjectRoute(run *compose.Run, e *compose.Entry, in *v1alpha1.ProviderKubernetes) objectRoute {
	const field = viaAt + "providerConfigRef.name"
	o := objectRoute{
		run: run, expose: in.ExposeCredentials,
		configKind: in.ProviderConfigRef.Kind, config: e.CheckName(field, e.Trusted(field, in.ProviderConfigRef.Name)),
	}
	if run.XR.Namespace != "" {
		o.configKind = cmp.Or(o.configKind, v1alpha1.KindClusterProviderConfig)
	}
	return o
}

func (o objectRoute) id() string { return o.configKind + "/" + o.config }

func (o objectRoute) mayCarry(c *credential.Credential) bool {
	if !o.expose {
		o.run.Refuse("argocd."+viaAt+"exposeCredentials", c.String()+" would be readable in an Object's spec and status; "+
			"take it from an externalSecret, whose value is in no Object, or set exposeCredentials: true")
	}
	return c.MayWriteTo(o.run.XR.Namespace) && o.expose
}

func (o objectRoute) configName() string { return o.config }

// The far cluster cannot be asked, so only earlier steps' Objects are.
func (o objectRoute) mayName(e *compose.Entry, _ string, id compose.ID) bool {
	for _, resource := range o.run.Request.Desired.Resources {
		manifest, _ := Manifest(resource.Body)
		if meta := manifest.Get("metadata"); objectConfig(resource.Body) == o.config &&
			manifest.Text("kind") == id.Kind && meta.Text("namespace") == id.Namespace && meta.Text("name") == id.Name {
			e.Refuse("name", id.String()+" is in an Object of an earlier step; choose another name")
			return false
		}
	}
	return true
}

func (o objectRoute) deliver(key, hint string, manifest wire.Value, annotations []wire.Field) {
	id := compose.ID{APIVersion: clusterObjects + "/v1alpha2", Kind: "Object", Name: o.run.XR.Object(hint, key)}
	if o.configKind != "" {
		id.APIVersion, id.Namespace = namespacedObjects+"/v1alpha1", o.run.HelperNamespace()
	}
	var readiness wire.Field
	if manifest.Text("kind") == "ExternalSecret" {
		readiness = wire.M("readiness", wire.S("policy", "DeriveFromObject"))
	}
	o.run.Put(key, compose.Object(id, compose.Meta{Annotations: annotations}, wire.M("spec",
		wire.M("providerConfigRef", wire.S("kind", o.configKind), wire.S("name", o.config)),
		wire.M("forProvider", wire.F("manifest", manifest)), readiness,
	)))
}
