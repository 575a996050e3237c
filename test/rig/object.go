package rig

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// An Object is a manifest, in the standard protobuf types. Its methods take
// field paths, such as spec.env[0].name.
type Object struct{ *structpb.Struct }

// Parse reads a stream of YAML or JSON documents.
func Parse(text string) ([]Object, error) {
	decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(text))
	var objects []Object
	for {
		var document json.RawMessage
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			// The decoder counts lines from the start of the document.
			return nil, fmt.Errorf("in document %d: %w", len(objects)+1, err)
		case len(document) == 0 || string(document) == "null":
			continue
		}
		o := Object{&structpb.Struct{}}
		if err := o.UnmarshalJSON(document); err != nil {
			return nil, err
		}
		objects = append(objects, o)
	}
}

// Objects is Parse for text that has to be valid.
func Objects(tb testing.TB, text string) []Object {
	tb.Helper()
	objects, err := Parse(text)
	if err != nil {
		tb.Fatalf("%v in:\n%s", err, text)
	}
	return objects
}

// FromJSON reads one JSON object, which has to be valid.
func FromJSON(tb testing.TB, text string) Object {
	tb.Helper()
	o := Object{&structpb.Struct{}}
	if err := o.UnmarshalJSON([]byte(text)); err != nil {
		tb.Fatalf("%v in:\n%s", err, text)
	}
	return o
}

// ToJSON returns a message as compact JSON.
func ToJSON(m proto.Message) string {
	// Marshalling again removes the spaces that protojson adds at random.
	text, _ := json.Marshal(json.RawMessage(protojson.Format(m)))
	return string(text)
}

// Quote returns s as a JSON string, which is also a YAML one.
func Quote(s string) string { return ToJSON(structpb.NewStringValue(s)) }

// Get returns the value at a path, or nil.
func (o Object) Get(path string) *structpb.Value {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		panic(err)
	}
	v := structpb.NewStructValue(o.Struct)
	for _, s := range segments {
		if items := v.GetListValue().GetValues(); s.Type == fieldpath.SegmentIndex && s.Index < uint(len(items)) {
			v = items[s.Index]
		} else {
			v = v.GetStructValue().GetFields()[s.Field]
		}
	}
	return v
}

// Text returns the string at a path.
func (o Object) Text(path string) string { return o.Get(path).GetStringValue() }

// At returns the object at a path.
func (o Object) At(path string) Object { return Object{o.Get(path).GetStructValue()} }

// Items returns the objects in the list at a path.
func (o Object) Items(path string) []Object {
	var items []Object
	for _, v := range o.Get(path).GetListValue().GetValues() {
		items = append(items, Object{v.GetStructValue()})
	}
	return items
}

// SetText sets the string at a path of fields, and makes the objects on the way.
func (o Object) SetText(path, text string) {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		panic(err)
	}
	parent := o.Struct
	for i, s := range segments {
		if parent.Fields == nil {
			parent.Fields = map[string]*structpb.Value{}
		}
		if i == len(segments)-1 {
			parent.Fields[s.Field] = structpb.NewStringValue(text)
			return
		}
		if parent.Fields[s.Field].GetStructValue() == nil {
			parent.Fields[s.Field] = structpb.NewStructValue(&structpb.Struct{})
		}
		parent = parent.Fields[s.Field].GetStructValue()
	}
}

// Condition returns the object's condition of a type.
func (o Object) Condition(conditionType string) Object {
	for _, condition := range o.Items("status.conditions") {
		if condition.Text("type") == conditionType {
			return condition
		}
	}
	return Object{}
}

// SetCondition gives the object this one condition.
func (o Object) SetCondition(conditionType, status string) {
	condition := Object{&structpb.Struct{}}
	condition.SetText("type", conditionType)
	condition.SetText("status", status)
	o.SetText("status.conditions", "")
	list := &structpb.ListValue{Values: []*structpb.Value{structpb.NewStructValue(condition.Struct)}}
	o.At("status").Fields["conditions"] = structpb.NewListValue(list)
}

// Name returns the object's name.
func (o Object) Name() string { return o.Text("metadata.name") }

// Key returns a composed resource's name in its Composition.
func (o Object) Key() string {
	return o.Text("metadata.annotations[crossplane.io/composition-resource-name]")
}

// Data returns a Secret's decoded data, and nothing for a ConfigMap.
func (o Object) Data() map[string]string {
	data := map[string]string{}
	if o.Text("kind") == "ConfigMap" {
		return data
	}
	for key, v := range o.At("data").GetFields() {
		decoded, err := base64.StdEncoding.DecodeString(v.GetStringValue())
		if err != nil {
			panic(err)
		}
		data[key] = string(decoded)
	}
	return data
}

// Clone returns a deep copy.
func (o Object) Clone() Object { return Object{proto.CloneOf(o.Struct)} }

// SecretManifest returns a Secret. The metadata is the inside of a YAML flow
// mapping.
func SecretManifest(metadata string, data map[string]string) string {
	encoded := map[string][]byte{}
	for key, value := range data {
		encoded[key] = append([]byte{}, value...)
	}
	text, _ := json.Marshal(encoded)
	return "---\napiVersion: v1\nkind: Secret\nmetadata: {" + metadata + "}\ndata: " + string(text) + "\n"
}
