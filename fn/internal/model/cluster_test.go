package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

// A cluster does to the function's answers what Crossplane and Kubernetes do.
type cluster struct {
	t        *testing.T
	composer *rig.Composer
	// users has the objects that users keep in the cluster.
	users []rig.Object
	// destroying has the Workspaces and Applications that were dropped and are not gone yet.
	// They are no longer among the XR's observed resources.
	destroying map[string]rig.Object
	// made has the Secrets that External Secrets has made, by name.
	made map[string]rig.Object
}

func newCluster(t *testing.T) *cluster {
	t.Helper()
	return &cluster{t: t, composer: fixture.Composer(t, rig.Composer{}), destroying: map[string]rig.Object{}}
}

func (c *cluster) composed() map[string]rig.Object {
	objects := map[string]rig.Object{}
	for key, resource := range c.composer.Observed {
		objects[key] = rig.Object{Struct: resource.GetResource()}
	}
	return objects
}

// ofKind returns every resource of a kind that exists, by its key.
func (c *cluster) ofKind(kind string) map[string]rig.Object {
	all := c.composed()
	maps.Copy(all, c.destroying)
	maps.Copy(all, c.made)
	maps.DeleteFunc(all, func(_ string, o rig.Object) bool { return o.Text("kind") != kind })
	return all
}

func (c *cluster) workspaces() map[string]rig.Object { return c.ofKind("Workspace") }

func (c *cluster) all() []rig.Object { return append(c.own(), c.users...) }

// own returns what is there for this XR's sake.
func (c *cluster) own() []rig.Object {
	var objects []rig.Object
	for _, some := range []map[string]rig.Object{c.composed(), c.destroying, c.made} {
		objects = slices.AppendSeq(objects, maps.Values(some))
	}
	return objects
}

// find returns the object of a kind and name. Names are unique here.
func (c *cluster) find(kind, name string) rig.Object {
	for _, o := range c.all() {
		if o.Text("kind") == kind && o.Name() == name {
			return o
		}
	}
	return rig.Object{}
}

func (c *cluster) configOf(workspace rig.Object) rig.Object {
	ref := workspace.At("spec.providerConfigRef")
	return c.find(cmp.Or(ref.Text("kind"), "ProviderConfig"), ref.Text("name"))
}

// A reconciliation is one answer, with what was composed before it.
type reconciliation struct {
	rig.Response
	before map[string]rig.Object
}

func (c *cluster) reconcile(w *world) reconciliation {
	c.users = rig.Objects(c.t, w.objects())
	c.composer.XR, c.composer.Input, c.composer.Earlier = w.xr(), w.input(), w.earlier()
	return c.reconcileAsSet(w)
}

// reconcileAsSet takes from the world only what the generators give.
func (c *cluster) reconcileAsSet(w *world) reconciliation {
	c.composer.Objects = c.all()
	r := reconciliation{before: c.composed()}
	r.Response = c.composer.Reconcile(c.t)
	for key, o := range r.before {
		if _, kept := c.composer.Observed[key]; !kept && !isOurs(key) {
			c.destroying[key] = o
		}
	}
	c.runUsageController()
	c.runExternalSecrets(w)
	return r
}

// runExternalSecrets makes a Secret for each ExternalSecret. Each generator is named after an owner.
func (c *cluster) runExternalSecrets(w *world) {
	generate := func(generator string) map[string]string {
		return map[string]string{"token": w.token(owners[slices.IndexFunc(owners,
			func(o owner) bool { return o.name == generator })])}
	}
	c.made = nil
	made := map[string]rig.Object{}
	for _, external := range c.ofKind("ExternalSecret") {
		data, err := fixture.MadeFrom(c.t, external, generate, c.own()...)
		if err != nil {
			c.t.Fatal(err)
		}
		external.SetCondition("Ready", "True")
		made[external.Name()] = rig.Objects(c.t, rig.SecretManifest("name: "+external.Name(), data))[0]
	}
	c.made = made
}

func isOurs(key string) bool { return strings.HasPrefix(key, "gitaccess-") }

const inUseLabel = "metadata.labels[crossplane.io/in-use]"

// runUsageController resolves each Usage's selectors, and marks what it guards.
func (c *cluster) runUsageController() {
	for _, usage := range c.composed() {
		if !strings.HasSuffix(usage.Text("kind"), "Usage") {
			continue
		}
		c.resolve(usage.At("spec.of"))
		c.resolve(usage.At("spec.by"))
		if of := c.find(usage.Text("spec.of.kind"), usage.Text("spec.of.resourceRef.name")); of.Struct != nil {
			of.SetText(inUseLabel, "true")
			usage.SetCondition("Ready", "True")
		}
	}
}

func (c *cluster) resolve(end rig.Object) {
	labels := end.At("resourceSelector.matchLabels").GetFields()
	for _, o := range c.all() {
		matches := end.Text("resourceRef.name") == "" && o.Text("kind") == end.Text("kind")
		for label, value := range labels {
			matches = matches && o.Text("metadata.labels["+label+"]") == value.GetStringValue()
		}
		if matches {
			end.SetText("resourceRef.name", o.Name())
		}
	}
}
