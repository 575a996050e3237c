package rig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Composer imitates what Crossplane does around one step, quickly enough for
// hundreds of cases. The examples and the end-to-end suite use the real thing.
// Its text fields are YAML.
type Composer struct {
	Call func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse

	XR string
	// Input lacks its apiVersion and kind.
	Input   string
	Context string
	// Earlier maps the keys of earlier steps' resources to their manifests.
	Earlier     string
	Credentials map[string]map[string]string
	// Cluster has the objects that can be required.
	Cluster string
	// Objects has more of them, which are parsed already.
	Objects  []Object
	Observed map[string]*fnv1.Resource
	// MissingKinds has the kinds for which there is no schema.
	MissingKinds []string

	condition *structpb.Value
}

func (*Composer) one(tb testing.TB, text string) *structpb.Struct {
	tb.Helper()
	if objects := Objects(tb, text); len(objects) > 0 {
		return objects[0].Struct
	}
	return nil
}

// Request returns the first request of a reconcile.
func (c *Composer) Request(tb testing.TB) *fnv1.RunFunctionRequest {
	tb.Helper()
	xr := c.one(tb, c.XR)
	if c.condition != nil {
		conditions := structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{c.condition}})
		xr.Fields["status"] = structpb.NewStructValue(
			&structpb.Struct{Fields: map[string]*structpb.Value{"conditions": conditions}},
		)
	}
	req := &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{Tag: "tag", Capabilities: []fnv1.Capability{
			fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
		}},
		Observed:    &fnv1.State{Composite: &fnv1.Resource{Resource: xr}, Resources: c.Observed},
		Desired:     &fnv1.State{Resources: map[string]*fnv1.Resource{}},
		Input:       c.one(tb, "apiVersion: gitaccess.fn.crossplane.io/v1alpha1\nkind: GitAccess\n"+c.Input),
		Context:     c.one(tb, c.Context),
		Credentials: map[string]*fnv1.Credentials{},
	}
	for key, manifest := range c.one(tb, c.Earlier).GetFields() {
		req.Desired.Resources[key] = &fnv1.Resource{Resource: manifest.GetStructValue()}
	}
	for name, values := range c.Credentials {
		data := map[string][]byte{}
		for key, value := range values {
			data[key] = []byte(value)
		}
		req.Credentials[name] = &fnv1.Credentials{
			Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}},
		}
	}
	return req
}

// Run calls the function until its requirements are stable, and returns the
// last request and response.
func (c *Composer) Run(tb testing.TB) (*fnv1.RunFunctionRequest, Response) {
	tb.Helper()
	req, cluster := c.Request(tb), append(Objects(tb, c.Cluster), c.Objects...)
	var last *fnv1.Requirements
	const maxCalls = 6
	for range maxCalls {
		rsp := Response{c.Call(req)}
		if rsp.Fatal() != "" || proto.Equal(rsp.GetRequirements(), last) {
			return req, rsp
		}
		last, req.RequiredResources = rsp.GetRequirements(), map[string]*fnv1.Resources{}
		for key, selector := range last.GetResources() {
			req.RequiredResources[key] = fetch(cluster, selector)
		}
		req.RequiredSchemas = map[string]*fnv1.Schema{}
		for key, selector := range last.GetSchemas() {
			req.RequiredSchemas[key] = &fnv1.Schema{}
			if !slices.Contains(c.MissingKinds, selector.GetKind()) {
				req.RequiredSchemas[key].OpenapiV3 = c.one(tb, "{type: object}")
			}
		}
	}
	tb.Fatal("the requirements did not become stable")
	return nil, Response{}
}

func fetch(cluster []Object, s *fnv1.ResourceSelector) *fnv1.Resources {
	found := &fnv1.Resources{}
	for _, o := range cluster {
		// A selector by label with no namespace is for all of them.
		inNamespace := o.Text("metadata.namespace") == s.GetNamespace() || s.GetMatchName() == "" && s.GetNamespace() == ""
		matches := o.Text("apiVersion") == s.GetApiVersion() && o.Text("kind") == s.GetKind() && inNamespace &&
			(s.GetMatchName() == "" || s.GetMatchName() == o.Name())
		for label, value := range s.GetMatchLabels().GetLabels() {
			matches = matches && o.Text("metadata.labels["+label+"]") == value
		}
		if matches {
			found.Items = append(found.Items, &fnv1.Resource{Resource: o.Struct})
		}
	}
	return found
}

// Reconcile is Run, after which the desired state is the observed one, unless
// there was a Fatal result.
func (c *Composer) Reconcile(tb testing.TB) Response {
	tb.Helper()
	req, rsp := c.Run(tb)
	if len(rsp.GetConditions()) > 0 {
		condition := rsp.GetConditions()[0]
		status := map[bool]string{true: "True", false: "False"}[rsp.Available()]
		c.condition = structpb.NewStructValue(c.one(tb, fmt.Sprintf("{type: %s, status: '%s', reason: %s, message: %s}",
			condition.GetType(), status, condition.GetReason(), Quote(condition.GetMessage()))))
	}
	if rsp.Fatal() != "" {
		return rsp
	}
	namespace := Object{req.GetObserved().GetComposite().GetResource()}.Text("metadata.namespace")
	observed := map[string]*fnv1.Resource{}
	for key := range rsp.GetDesired().GetResources() {
		o := rsp.Resource(key).Clone()
		if len(o.At("metadata").GetFields()) == 0 {
			o.Fields["metadata"] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
		}
		if o.Name() == "" {
			o.At("metadata").Fields["name"] = structpb.NewStringValue("generated-" + key)
		}
		if namespace != "" {
			o.At("metadata").Fields["namespace"] = structpb.NewStringValue(namespace)
		}
		observed[key] = &fnv1.Resource{Resource: o.Struct, ConnectionDetails: c.Observed[key].GetConnectionDetails()}
	}
	c.Observed = observed
	return rsp
}

// A Response is a function's answer.
type Response struct{ *fnv1.RunFunctionResponse }

// Fatal returns the message of the Fatal result, if there is one.
func (r Response) Fatal() string {
	for _, result := range r.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result.GetMessage()
		}
	}
	return ""
}

// Available reports whether the condition is True.
func (r Response) Available() bool {
	return len(r.GetConditions()) == 1 && r.GetConditions()[0].GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE
}

// Message returns the condition's message.
func (r Response) Message() string {
	if len(r.GetConditions()) == 0 {
		return ""
	}
	return r.GetConditions()[0].GetMessage()
}

// Reason returns the condition's reason.
func (r Response) Reason() string {
	if len(r.GetConditions()) == 0 {
		return ""
	}
	return r.GetConditions()[0].GetReason()
}

var codeAtLineEnd = regexp.MustCompile(`(?m) \[(\w+)\]$`)

// Codes returns the distinct codes of the problems in the condition, sorted.
func (r Response) Codes() []string {
	var codes []string
	for _, match := range codeAtLineEnd.FindAllStringSubmatch(r.Message(), -1) {
		codes = append(codes, match[1])
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// HoldsBack reports whether the XR is kept from being ready, even if a later step
// resets its readiness.
func (r Response) HoldsBack() bool {
	isUnready := func(resource *fnv1.Resource) bool { return resource.GetReady() == fnv1.Ready_READY_FALSE }
	resources := slices.Collect(maps.Values(r.GetDesired().GetResources()))
	return isUnready(r.GetDesired().GetComposite()) && slices.ContainsFunc(resources, isUnready)
}

// Resource returns a desired resource.
func (r Response) Resource(key string) Object {
	return Object{r.GetDesired().GetResources()[key].GetResource()}
}

// Keys returns the sorted keys of the desired resources that start with prefix.
func (r Response) Keys(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.GetDesired().GetResources())),
		func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

// Role returns this function's resources of a role, such as repo.
func (r Response) Role(role string) []Object {
	var objects []Object
	for _, key := range r.Keys("gitaccess-" + role + "-") {
		objects = append(objects, r.Resource(key))
	}
	return objects
}

// Named returns the desired resource with this name, whose kind ends so.
func (r Response) Named(kind, name string) Object {
	for key := range r.GetDesired().GetResources() {
		if o := r.Resource(key); o.GetFields()["metadata"].GetStructValue().GetFields()["name"].GetStringValue() == name &&
			strings.HasSuffix(o.Text("kind"), kind) {
			return o
		}
	}
	return Object{}
}

// ConfigOf returns the config that a desired Workspace refers to.
func (r Response) ConfigOf(key string) Object {
	return r.Named("ProviderConfig", r.Resource(key).Text("spec.providerConfigRef.name"))
}

// FilesOf returns the files that a Workspace's config mounts from desired Secrets.
func (r Response) FilesOf(key string) map[string]string {
	files := map[string]string{}
	for _, entry := range r.ConfigOf(key).Items("spec.credentials") {
		if name := entry.Text("secretRef.name"); name != "" && r.Named("Secret", name).Struct != nil {
			files[entry.Text("filename")] = r.Named("Secret", name).Data()[entry.Text("secretRef.key")]
		}
	}
	return files
}

// EnvOf returns a Workspace's env as the provider resolves it.
func (r Response) EnvOf(key string) []string {
	var env []string
	for _, variable := range r.Resource(key).Items("spec.forProvider.env") {
		value := variable.Text("value")
		if name := variable.Text("secretKeyRef.name"); name != "" {
			value = r.Named("Secret", name).Data()[variable.Text("secretKeyRef.key")]
		}
		env = append(env, variable.Text("name")+"="+value)
	}
	return env
}
