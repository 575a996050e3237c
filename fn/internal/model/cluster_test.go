package model

import (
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
	maps.DeleteFunc(all, func(_ string, o rig.Object) bool { return o.Text("kind") != kind })
	return all
}

func (c *cluster) workspaces() map[string]rig.Object { return c.ofKind("Workspace") }

func (c *cluster) all() []rig.Object {
	return slices.Concat(c.users, slices.Collect(maps.Values(c.composed())), slices.Collect(maps.Values(c.destroying)))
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
	return c.find("ProviderConfig", workspace.Text("spec.providerConfigRef.name"))
}

// A reconciliation is one answer, with what was composed before it.
type reconciliation struct {
	rig.Response
	before map[string]rig.Object
}

func (c *cluster) reconcile(w *world) reconciliation {
	c.users = rig.Objects(c.t, w.objects())
	c.composer.XR, c.composer.Input, c.composer.Earlier = w.xr(), w.input(), w.earlier()
	c.composer.Objects = c.all()
	r := reconciliation{before: c.composed()}
	r.Response = c.composer.Reconcile(c.t)
	for key, o := range r.before {
		if _, kept := c.composer.Observed[key]; !kept && !isOurs(key) {
			c.destroying[key] = o
		}
	}
	c.runUsageController()
	return r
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
