package wire

import (
	"errors"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers from run_function.proto. Its v1 and v1beta1 are identical.
const (
	requestMeta        = 1
	requestObserved    = 2
	requestDesired     = 3
	requestInput       = 4
	requestContext     = 5
	requestCredentials = 7
	requestRequired    = 8
	requestSchemas     = 9

	metaTag          = 1
	metaCapabilities = 2

	stateComposite = 1
	stateResources = 2

	resourceBody    = 1
	resourceDetails = 2
	resourceReady   = 3

	responseDesired = 2
	responseContext = 4
)

// A Request is a RunFunctionRequest.
type Request struct {
	Tag string
	// HasCapabilities is true from Crossplane 2.2 on.
	HasCapabilities bool
	// AnswersSchemas is true if those capabilities include required schemas.
	AnswersSchemas bool
	Observed       State
	Desired        State
	Input          Value
	Context        Value
	// Credentials holds the keys and values of each step credential.
	Credentials map[string]map[string]string
	// Required has an entry, perhaps empty, for each fetched requirement.
	Required map[string][]Value
	// Schemas is the same for required schemas.
	Schemas map[string][]Value
}

// A State is the observed or desired state of an XR.
type State struct {
	Composite Resource
	Resources map[string]Resource
	unknown   string
}

// A Resource is one resource of a State.
type Resource struct {
	Body  Value
	Ready fnv1.Ready
	// others holds the encoded connection details and unknown fields.
	others string
}

// ConnectionDetails returns the resource's connection details.
func (r Resource) ConnectionDetails() map[string]string { return stringMap(r.others, resourceDetails) }

// A decoder remembers whether any message that it read was malformed.
type decoder struct{ malformed bool }

func (d *decoder) scan(msg string, fn func(num protowire.Number, payload, whole string)) {
	if !scan(msg, fn) {
		d.malformed = true
	}
}

// DecodeRequest indexes a request. It does not look inside resources, so
// neither their size nor their depth costs anything.
func DecodeRequest(msg string) (*Request, error) {
	req := &Request{
		Credentials: map[string]map[string]string{},
		Required:    map[string][]Value{},
		Schemas:     map[string][]Value{},
	}
	d := &decoder{}
	d.scan(msg, func(num protowire.Number, payload, _ string) {
		switch num {
		case requestMeta:
			d.meta(payload, req)
		case requestObserved:
			req.Observed = d.state(payload)
		case requestDesired:
			req.Desired = d.state(payload)
		case requestInput:
			req.Input = Value{kind: KindMap, raw: payload}
		case requestContext:
			req.Context = Value{kind: KindMap, raw: payload}
		case requestCredentials:
			name, source := entry(payload)
			req.Credentials[name] = d.credential(source)
		case requestRequired:
			name, items := entry(payload)
			req.Required[name] = d.resources(items)
		case requestSchemas:
			name, schema := entry(payload)
			req.Schemas[name] = d.schema(schema)
		}
	})
	if d.malformed {
		return nil, errors.New("the request is not a valid RunFunctionRequest")
	}
	return req, nil
}

func (d *decoder) meta(msg string, req *Request) {
	d.scan(msg, func(num protowire.Number, payload, _ string) {
		switch num {
		case metaTag:
			req.Tag = validUTF8(payload)
		case metaCapabilities:
			req.HasCapabilities = true
			req.AnswersSchemas = req.AnswersSchemas || hasVarint(payload, uint64(fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS))
		}
	})
}

// hasVarint looks through a repeated field's payload, which may be packed.
func hasVarint(payload string, wanted uint64) bool {
	for value, n := varint(payload); n > 0; value, n = varint(payload) {
		if value == wanted {
			return true
		}
		payload = payload[n:]
	}
	return false
}

func (d *decoder) state(msg string) State {
	count := 0
	d.scan(msg, func(protowire.Number, string, string) { count++ })
	const maxPrealloc = 1 << 13
	s := State{Resources: make(map[string]Resource, min(count, maxPrealloc))}
	var unknown []byte
	d.scan(msg, func(num protowire.Number, payload, whole string) {
		switch num {
		case stateComposite:
			s.Composite = d.resource(payload)
		case stateResources:
			key, resource := entry(payload)
			s.Resources[key] = d.resource(resource)
		default:
			unknown = append(unknown, whole...)
		}
	})
	s.unknown = string(unknown)
	return s
}

func (d *decoder) resource(msg string) Resource {
	var r Resource
	var others []byte
	d.scan(msg, func(num protowire.Number, payload, whole string) {
		switch num {
		case resourceBody:
			r.Body = Value{kind: KindMap, raw: payload}
		case resourceReady:
			ready, _ := varint(payload)
			r.Ready = fnv1.Ready(ready)
		default:
			others = append(others, whole...)
		}
	})
	r.others = string(others)
	return r
}

func (d *decoder) resources(msg string) []Value {
	var items []Value
	d.scan(msg, func(num protowire.Number, payload, _ string) {
		if num == onlyField {
			items = append(items, d.resource(payload).Body)
		}
	})
	return items
}

func (d *decoder) schema(msg string) []Value {
	var found []Value
	d.scan(msg, func(num protowire.Number, payload, _ string) {
		if num == onlyField {
			found = []Value{{kind: KindMap, raw: payload}}
		}
	})
	return found
}

func (d *decoder) credential(msg string) map[string]string {
	var data string
	d.scan(msg, func(num protowire.Number, payload, _ string) {
		if num == onlyField {
			data = payload
		}
	})
	return stringMap(data, onlyField)
}

func stringMap(msg string, field protowire.Number) map[string]string {
	m := map[string]string{}
	scan(msg, func(num protowire.Number, payload, _ string) {
		if num == field {
			key, value := entry(payload)
			m[key] = value
		}
	})
	return m
}
