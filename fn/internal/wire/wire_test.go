package wire

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

const seedRequest = `{
	"meta": {"tag": "t", "capabilities": ["CAPABILITY_CAPABILITIES"]},
	"observed": {"composite": {"resource": {"a": [1.5, null, true, false, "é", {}, [[]]]}},
		"resources": {"": {}, "r": {"connectionDetails": {"k": "AP8="}}}},
	"desired": {"composite": {"ready": "READY_FALSE"},
		"resources": {"r": {"resource": {"": {"x": ""}}, "ready": "READY_TRUE", "connectionDetails": {"k": ""}}}},
	"input": {"long": "%s"}, "context": {"k": {"n": -0}},
	"credentials": {"c": {"credentialData": {"data": {"k": "dg=="}}}, "none": {}},
	"requiredResources": {"found": {"items": [{"resource": {"a": 1}}, {}]}, "missing": {}}
}`

// same compares a Value with the standard codec's, through every reader.
func same(v Value, want *structpb.Value) bool {
	switch k := want.GetKind().(type) {
	case *structpb.Value_NullValue:
		return v.Kind() == KindNull
	case *structpb.Value_NumberValue:
		return v.Kind() == KindNumber && math.Float64bits(v.Number()) == math.Float64bits(k.NumberValue)
	case *structpb.Value_StringValue:
		return v.Kind() == KindString && v.Text() == k.StringValue
	case *structpb.Value_BoolValue:
		return v.Kind() == KindBool && v.Bool() == k.BoolValue
	case *structpb.Value_ListValue:
		items := v.Items()
		ok := v.Kind() == KindList && len(items) == len(k.ListValue.GetValues())
		for i := 0; ok && i < len(items); i++ {
			ok = same(items[i], k.ListValue.GetValues()[i])
		}
		return ok
	case *structpb.Value_StructValue:
		return sameStruct(v, k.StructValue)
	}
	return v.Kind() == Absent
}

func sameStruct(v Value, want *structpb.Struct) bool {
	fields := maps.Collect(v.Fields())
	ok := v.Exists() == (want != nil) && len(fields) == len(want.GetFields())
	for name, field := range want.GetFields() {
		ok = ok && fields[name] == v.Get(name) && same(v.Get(name), field)
	}
	return ok
}

func sameBytes(got map[string]string, want map[string][]byte) bool {
	return maps.EqualFunc(got, want, func(s string, b []byte) bool { return s == string(b) })
}

func sameResource(r Resource, want *fnv1.Resource) bool {
	return sameStruct(r.Body, want.GetResource()) && r.Ready == want.GetReady() &&
		sameBytes(r.ConnectionDetails(), want.GetConnectionDetails())
}

func sameRequest(r *Request, want *fnv1.RunFunctionRequest) bool {
	sameItems := func(items []Value, want *fnv1.Resources) bool {
		ok := len(items) == len(want.GetItems())
		for i := 0; ok && i < len(items); i++ {
			ok = sameStruct(items[i], want.GetItems()[i].GetResource())
		}
		return ok
	}
	sameData := func(data map[string]string, want *fnv1.Credentials) bool {
		return sameBytes(data, want.GetCredentialData().GetData())
	}
	return r.Tag == want.GetMeta().GetTag() && r.HasCapabilities == (len(want.GetMeta().GetCapabilities()) > 0) &&
		sameStruct(r.Input, want.GetInput()) && sameStruct(r.Context, want.GetContext()) &&
		sameResource(r.Observed.Composite, want.GetObserved().GetComposite()) &&
		maps.EqualFunc(r.Observed.Resources, want.GetObserved().GetResources(), sameResource) &&
		maps.EqualFunc(r.Required, want.GetRequiredResources(), sameItems) &&
		maps.EqualFunc(r.Credentials, want.GetCredentials(), sameData)
}

// rebuild copies a Value through the writers.
func rebuild(v Value, depth int) Value {
	switch {
	case depth > 50:
		return v
	case v.Kind() == KindList:
		items := v.Items()
		for i := range items {
			items[i] = rebuild(items[i], depth+1)
		}
		return List(items...)
	}
	for name, field := range v.Fields() {
		if field.Kind() != Absent {
			v = v.Set(F(name, rebuild(field, depth+1)))
		}
	}
	return v
}

var withoutUnknown = proto.UnmarshalOptions{DiscardUnknown: true}

// unusualRequests are valid, although Go's encoder writes none of them.
func unusualRequests() []string {
	field := func(t tag, parts ...string) string { return string(appendString(nil, t, strings.Join(parts, ""))) }
	member := func(name string, values ...string) string {
		encoded := field(entryKey, name)
		for _, value := range values {
			encoded += field(entryValue, value)
		}
		return field(onlyField, encoded)
	}
	const isTrue, isFalse, longFalse, group = "\x20\x01", "\x20\x00", "\x20\x80\x00", "\x4b\x08\x01\x4c"
	object := func(name string) string { return field(KindMap.tag(), member(name, isTrue)) }
	resource := func(key string) string { return field(stateResources, field(entryKey, key)) }
	return []string{
		field(requestInput, member("trustXR", longFalse)),
		field(requestInput, member("trustXR", isTrue), member("trustXR", isFalse)),
		field(requestInput, strings.Repeat(member("a", isTrue)+member("b", isFalse), 20), member("a", isFalse)),
		field(requestInput, member("trustXR", isTrue+isFalse)),
		field(requestInput, member("wrongType", field(4<<numberShift|bytesType, "x"))),
		field(requestInput, member("parts", object("a"), object("b")), member("joined", object("a")+object("b"))),
		field(requestInput, group, member("afterAGroup", group+isTrue)),
		field(requestDesired, resource("a")) + field(requestDesired, resource("b")),
	}
}

func FuzzAgainstStandardCodec(f *testing.F) {
	seed := &fnv1.RunFunctionRequest{}
	if err := protojson.Unmarshal(fmt.Appendf(nil, seedRequest, strings.Repeat("x", 200)), seed); err != nil {
		f.Fatal(err)
	}
	encoded, _ := proto.Marshal(seed)
	f.Add(encoded)
	f.Add(encoded[:len(encoded)/2])
	for _, request := range unusualRequests() {
		f.Add([]byte(request))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// Any bytes must be safe to read.
		if req, err := DecodeRequest(string(data)); err == nil {
			rebuild(req.Input, 0)
		}
		want := &fnv1.RunFunctionRequest{}
		if withoutUnknown.Unmarshal(data, want) != nil {
			return
		}
		// Valid bytes read the same, or are refused. What an encoder writes is never refused.
		req, err := DecodeRequest(string(data))
		if err != nil {
			data, _ = proto.Marshal(want)
			req, err = DecodeRequest(string(data))
		}
		if err != nil || !sameRequest(req, want) {
			t.Fatalf("the request reads differently: %v", err)
		}
		response, _, err := Response{Head: &fnv1.RunFunctionResponse{}, Desired: req.Desired, Context: req.Context}.Encode()
		got := &fnv1.RunFunctionResponse{}
		if err != nil || withoutUnknown.Unmarshal(response, got) != nil ||
			!proto.Equal(got.GetContext(), want.GetContext()) ||
			!sameResource(req.Desired.Composite, got.GetDesired().GetComposite()) ||
			!maps.EqualFunc(got.GetDesired().GetResources(), want.GetDesired().GetResources(),
				func(a, b *fnv1.Resource) bool { return proto.Equal(a, b) }) {
			t.Fatalf("the response differs: %v", err)
		}
		rebuilt := &structpb.Struct{}
		if body := rebuild(req.Observed.Composite.Body, 0); body.Exists() &&
			(proto.Unmarshal([]byte(body.raw), rebuilt) != nil || !sameStruct(body, rebuilt) ||
				len(rebuilt.GetFields()) != len(want.GetObserved().GetComposite().GetResource().GetFields())) {
			t.Fatal("the standard codec reads a rebuilt value differently")
		}
	})
}

func TestEditing(t *testing.T) {
	v, err := FromJSON([]byte(`{"keep": 1, "drop": 2, "a": {"b": {"c": null}}, "empty": {}}`))
	if err != nil {
		t.Fatal(err)
	}
	got := v.Set(S("drop", ""), v.Edit("absent"), v.Edit("empty"), M("none"),
		F("list", List(Bool(true), Value{}, String("\xff")))).
		SetIn([]string{"a", "b"}, S("d", "x"))
	want := &structpb.Value{}
	const asJSON = `{"keep": 1, "a": {"b": {"c": null, "d": "x"}}, "empty": {}, "list": [true, "\ufffd"]}`
	if err := want.UnmarshalJSON([]byte(asJSON)); err != nil || !same(got, want) {
		t.Errorf("got %q, %v", got.raw, err)
	}
	if printed := fmt.Sprintf("%v %#v", String("secret"), String("secret")); printed != "a string a string" {
		t.Errorf("a Value prints as %s", printed)
	}
}

// Nothing here recurses, so depth needs no limit.
func TestDeepResourcePassesThrough(t *testing.T) {
	deep := Map()
	for range 10000 {
		deep = Map(F("a", deep))
	}
	state := State{Resources: map[string]Resource{"r": {Body: deep}}}
	var w Writer
	Response{Desired: state}.writeDesired(&w)
	req, err := DecodeRequest(string(appendString(nil, requestDesired, string(w.b))))
	if err != nil || req.Desired.Resources["r"].Body != deep {
		t.Errorf("the resource changed: %v", err)
	}
}

func TestWrittenResources(t *testing.T) {
	// The sizes lie around those at which a length takes another byte.
	for _, size := range []int{0, 1, 100, 127, 128, 16350, 16384, 1 << 21} {
		text, key := strings.Repeat("x", size), strings.Repeat("k", size%1000)
		earlier := Resource{
			Body: Map(S("old", "gone")), Ready: fnv1.Ready_READY_TRUE,
			others: string(appendString(nil, resourceDetails, string(appendString(nil, entryKey, "detail")))),
		}
		encoded, _, err := Response{Head: &fnv1.RunFunctionResponse{}, Resources: func(resources ResourceWriter) {
			resources.Write(key, earlier, func(w *Writer) {
				w.Value("list", BuildList(func(list *Writer) { list.ObjectItem(func() { list.Text("text", text) }) }))
			})
			resources.Keep("unchanged", earlier)
		}}.Encode()
		got := &fnv1.RunFunctionResponse{}
		if err != nil || proto.Unmarshal(encoded, got) != nil {
			t.Fatalf("size %d: the response is not valid: %v", size, err)
		}
		written := earlier
		written.Body = Map(F("list", List(Map(S("text", text)))))
		want := map[string]Resource{key: written, "unchanged": earlier}
		if !maps.EqualFunc(want, got.GetDesired().GetResources(), sameResource) {
			t.Errorf("size %d: the standard codec reads other resources", size)
		}
	}
}

func TestAResponseStaysUntilItIsReleased(t *testing.T) {
	encode := func(letter string, size int) ([]byte, func()) {
		encoded, release, _ := Response{
			Head: &fnv1.RunFunctionResponse{}, Context: Map(S("text", strings.Repeat(letter, size))),
		}.Encode()
		return encoded, release
	}
	const large = 1 << 20
	for _, size := range []int{100, large} {
		_, release := encode("a", large)
		release()
		held, _ := encode("b", size)
		before := string(held)
		encode("c", large)
		if string(held) != before || cap(held) > 2*len(held) {
			t.Errorf("a response of %d bytes changed, or holds %d", len(held), cap(held))
		}
	}
}

func TestMalformedRequest(t *testing.T) {
	for _, msg := range []string{"\x12\x05ab", "\x12\x02\x12\x09", "\x00", "\x0b"} {
		if _, err := DecodeRequest(msg); err == nil {
			t.Errorf("%q was accepted", msg)
		}
	}
}
