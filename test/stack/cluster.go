package stack

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// A Ref names an object. With no name it stands for a kind.
type Ref struct{ APIVersion, Kind, Namespace, Name string }

// RefOf returns the name of an object.
func RefOf(o rig.Object) Ref {
	return Ref{o.Text("apiVersion"), o.Text("kind"), o.Text("metadata.namespace"), o.Name()}
}

// Named returns an object of this kind.
func (r Ref) Named(namespace, name string) Ref { return Ref{r.APIVersion, r.Kind, namespace, name} }

func (r Ref) String() string { return r.Kind + " " + path.Join(r.Namespace, r.Name) }

// A Cluster is one test's view of the cluster, as an administrator. A request
// that fails ends that test.
type Cluster struct {
	t   *testing.T
	api *apiServer
}

// Cluster returns the view for a test.
func (s *Stack) Cluster(t *testing.T) Cluster { return Cluster{t: t, api: s.api} }

// request returns an empty object for one that does not exist, if it only reads.
func (c Cluster) request(method string, ref Ref, suffix, contentType, body string) rig.Object {
	c.t.Helper()
	var objectPath string
	// A kind is served a moment after its CRD is made.
	Eventually(c.t, "the API server serves "+ref.Kind, func() (err error) {
		objectPath, err = c.api.pathOf(ref)
		return err
	})
	answer, err := c.api.send(method, objectPath+suffix, contentType, body)
	if method == http.MethodGet && errors.Is(err, errNotFound) {
		return rig.Object{}
	}
	if err != nil {
		c.t.Fatal(err)
	}
	return rig.FromJSON(c.t, answer)
}

// Get returns an object, whose Struct is nil if it does not exist.
func (c Cluster) Get(ref Ref) rig.Object {
	c.t.Helper()
	return c.request(http.MethodGet, ref, "", "", "")
}

// List returns the objects of a kind that match a label selector.
func (c Cluster) List(kind Ref, selector string) []rig.Object {
	c.t.Helper()
	items := c.request(http.MethodGet, kind, "?labelSelector="+url.QueryEscape(selector), "", "").Items("items")
	// Lists of Kubernetes' own kinds leave these out.
	for _, item := range items {
		item.SetText("apiVersion", kind.APIVersion)
		item.SetText("kind", kind.Kind)
	}
	return items
}

// Apply creates or changes the objects of a YAML stream.
func (c Cluster) Apply(manifests string) {
	c.t.Helper()
	for _, o := range rig.Objects(c.t, manifests) {
		const options = "?fieldManager=test&force=true&fieldValidation=Strict"
		c.request(http.MethodPatch, RefOf(o), options, "application/apply-patch+yaml", rig.ToJSON(o.Struct))
	}
}

// Patch merges YAML into an object.
func (c Cluster) Patch(ref Ref, patch string) {
	c.t.Helper()
	c.merge(ref, "", patch)
}

func (c Cluster) merge(ref Ref, subresource, patch string) {
	c.t.Helper()
	body := rig.ToJSON(rig.Objects(c.t, patch)[0].Struct)
	c.request(http.MethodPatch, ref, subresource, "application/merge-patch+json", body)
}

// Annotate sets an annotation.
func (c Cluster) Annotate(ref Ref, name, value string) {
	c.t.Helper()
	c.Patch(ref, fmt.Sprintf("metadata: {annotations: {%q: %q}}", name, value))
}

// A Propagation says in which order Kubernetes deletes an object and what it owns.
type Propagation string

// The orders of deletion.
const (
	Background Propagation = "Background"
	Foreground Propagation = "Foreground"
)

// Delete starts the deletion of an object.
func (c Cluster) Delete(ref Ref, order Propagation) {
	c.t.Helper()
	c.request(http.MethodDelete, ref, "?propagationPolicy="+string(order), "", "")
}

// CreateNamespace creates a namespace, unless it exists.
func (c Cluster) CreateNamespace(name string) {
	c.t.Helper()
	c.Apply("{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}")
}

// Await waits until an object passes a check, and returns it.
func (c Cluster) Await(ref Ref, what string, check func(rig.Object) bool) rig.Object {
	c.t.Helper()
	var o rig.Object
	Eventually(c.t, ref.String()+" "+what, func() error {
		if o = c.Get(ref); check(o) {
			return nil
		}
		return fmt.Errorf("its status is %s", rig.ToJSON(o.At("status").Struct))
	})
	return o
}

// AwaitCondition waits for a condition whose message has some text.
func (c Cluster) AwaitCondition(ref Ref, conditionType, status, message string) rig.Object {
	c.t.Helper()
	return c.Await(ref, fmt.Sprintf("has %s=%s with %q", conditionType, status, message), func(o rig.Object) bool {
		condition := o.Condition(conditionType)
		return condition.Text("status") == status && strings.Contains(condition.Text("message"), message)
	})
}

// AwaitGone waits until an object does not exist.
func (c Cluster) AwaitGone(ref Ref) {
	c.t.Helper()
	c.Await(ref, "is gone", func(o rig.Object) bool { return o.Struct == nil })
}
