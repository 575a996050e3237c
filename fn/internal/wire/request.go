package wire

import (
	"errors"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// The fields of run_function.proto. Its v1 and v1beta1 are identical.
const (
	requestMeta        = 1<<numberShift | bytesType
	requestObserved    = 2<<numberShift | bytesType
	requestDesired     = 3<<numberShift | bytesType
	requestInput       = 4<<numberShift | bytesType
	requestContext     = 5<<numberShift | bytesType
	requestCredentials = 7<<numberShift | bytesType
	requestRequired    = 8<<numberShift | bytesType
	requestSchemas     = 9<<numberShift | bytesType

	metaTag          = 1<<numberShift | bytesType
	metaCapabilities = 2<<numberShift | bytesType
	// A repeated number need not be packed.
	metaCapability = 2<<numberShift | varintType

	stateComposite = 1<<numberShift | bytesType
	stateResources = 2<<numberShift | bytesType

	resourceBody    = 1<<numberShift | bytesType
	resourceDetails = 2<<numberShift | bytesType
	resourceReady   = 3<<numberShift | varintType

	responseDesired = 2<<numberShift | bytesType
	responseContext = 4<<numberShift | bytesType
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

func (d *decoder) scan(msg string, fn func(t tag, payload, whole string)) {
	if !scan(msg, fn) {
		d.malformed = true
	}
}

// once takes the payload of a message that is not repeated. Protobuf lets that come in parts, which no
// encoder writes, so a second part makes the request malformed.
func (d *decoder) once(seen *uint64, t tag, payload string) string {
	bit := uint64(1) << (t >> numberShift)
	d.malformed = d.malformed || *seen&bit != 0
	*seen |= bit
	return payload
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
	var seen uint64
	d.scan(msg, func(t tag, payload, _ string) {
		switch t {
		case requestMeta:
			d.meta(payload, req)
		case requestObserved:
			req.Observed = d.state(d.once(&seen, t, payload))
		case requestDesired:
			req.Desired = d.state(d.once(&seen, t, payload))
		case requestInput:
			req.Input = Value{kind: KindMap, raw: d.once(&seen, t, payload)}
		case requestContext:
			req.Context = Value{kind: KindMap, raw: d.once(&seen, t, payload)}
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
		return nil, errors.New("the request is not a valid RunFunctionRequest, or has a message in several parts")
	}
	return req, nil
}

func (d *decoder) meta(msg string, req *Request) {
	d.scan(msg, func(t tag, payload, _ string) {
		switch t {
		case metaTag:
			req.Tag = validUTF8(payload)
		case metaCapabilities, metaCapability:
			req.HasCapabilities = req.HasCapabilities || payload != ""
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
	d.scan(msg, func(tag, string, string) { count++ })
	const maxPrealloc = 1 << 13
	s := State{Resources: make(map[string]Resource, min(count, maxPrealloc))}
	var unknown []byte
	var seen uint64
	d.scan(msg, func(t tag, payload, whole string) {
		switch t {
		case stateComposite:
			s.Composite = d.resource(d.once(&seen, t, payload))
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
	var seen uint64
	d.scan(msg, func(t tag, payload, whole string) {
		switch t {
		case resourceBody:
			r.Body = Value{kind: KindMap, raw: d.once(&seen, t, payload)}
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
	d.scan(msg, func(t tag, payload, _ string) {
		if t == onlyField {
			items = append(items, d.resource(payload).Body)
		}
	})
	return items
}

func (d *decoder) schema(msg string) []Value {
	var found []Value
	var seen uint64
	d.scan(msg, func(t tag, payload, _ string) {
		if t == onlyField {
			found = []Value{{kind: KindMap, raw: d.once(&seen, t, payload)}}
		}
	})
	return found
}

func (d *decoder) credential(msg string) map[string]string {
	var data string
	var seen uint64
	d.scan(msg, func(t tag, payload, _ string) {
		if t == onlyField {
			data = d.once(&seen, t, payload)
		}
	})
	return stringMap(data, onlyField)
}

func stringMap(msg string, field tag) map[string]string {
	m := map[string]string{}
	scan(msg, func(t tag, payload, _ string) {
		if t == field {
			// Of bytes that come twice, the last hold.
			var key, value string
			scan(payload, func(t tag, payload, _ string) {
				switch t {
				case entryKey:
					key = payload
				case entryValue:
					value = payload
				}
			})
			m[key] = value
		}
	})
	return m
}
