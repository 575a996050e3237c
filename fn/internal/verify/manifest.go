package verify

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// MaxFileSize bounds one input, in bytes.
const MaxFileSize = 64 << 20

// Manifests are the objects to check, and those that they refer to.
type Manifests struct {
	objects []wire.Value
	byID    map[api.ID]wire.Value
}

var (
	lineNumber = regexp.MustCompile(`line \d+`)
	// The library reads YAML 1.1, which wants --- after ... and knows no later version.
	documentEnd      = regexp.MustCompile(`(?m)(^|\r)\.\.\.([ \t\r]|$)`)
	versionDirective = regexp.MustCompile(`(?m)(^|\r)%YAML `)
)

// Read adds the objects of a YAML or JSON stream.
func (m *Manifests) Read(name string, r io.Reader) error {
	limited := &io.LimitedReader{R: r, N: MaxFileSize + 1}
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", name, err)
	case limited.N == 0:
		return fmt.Errorf("%s is larger than the limit of %d MiB; check it in parts", name, MaxFileSize>>20)
	}
	objects, err := decodeJSON(text)
	if err != nil {
		objects, err = decodeYAML(text)
	}
	// A parser's own message can quote a secret.
	if err != nil {
		return fmt.Errorf("%s: document %d is not valid YAML or JSON, or lacks a --- between two objects; correct it near %s",
			name, len(objects)+1, cmp.Or(lineNumber.FindString(err.Error()), "its start"))
	}
	for i, object := range objects {
		if understood := m.add(object); !understood {
			return fmt.Errorf("%s: document %d, or an item in it, has no kind; "+
				"give only Kubernetes manifests (and run make with -s)",
				name, i+1)
		}
	}
	return nil
}

// decodeJSON reads values that follow each other, as jq prints them.
func decodeJSON(text []byte) ([]wire.Value, error) {
	values := json.NewDecoder(bytes.NewReader(text))
	return decodeEach(func() ([]byte, error) {
		var raw json.RawMessage
		err := values.Decode(&raw)
		return raw, err
	})
}

func decodeYAML(text []byte) ([]wire.Value, error) {
	text = versionDirective.ReplaceAll(documentEnd.ReplaceAll(text, []byte("$1---$2")), []byte("$1#"))
	documents := yaml.NewDecoder(bytes.NewReader(text))
	return decodeEach(func() ([]byte, error) {
		// This applies merge keys, and refuses a repeated key, which would silently replace a whole object.
		var document any //nolint:forbidigo // a manifest can have any shape
		if err := documents.Decode(&document); err != nil {
			return nil, err
		}
		plain, err := yaml.Marshal(document)
		if err != nil {
			return nil, err
		}
		return kubeyaml.YAMLToJSON(plain)
	})
}

// decodeEach returns the documents up to the end, or up to an error.
func decodeEach(nextAsJSON func() ([]byte, error)) ([]wire.Value, error) {
	var objects []wire.Value
	for {
		raw, err := nextAsJSON()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		var object wire.Value
		if err == nil {
			object, err = wire.FromJSON(raw)
		}
		if err != nil {
			return objects, err
		}
		objects = append(objects, object)
	}
}

// add reports whether the object, and each item of a list, says what it is.
func (m *Manifests) add(object wire.Value) (understood bool) {
	itemKind, isList := strings.CutSuffix(object.Text("kind"), "List")
	if items := object.Get("items"); isList || object.Kind() == wire.KindList {
		understood = true
		for _, item := range append(object.Items(), items.Items()...) {
			// The API server leaves out what the list's own kind says.
			if item.Text("kind") == "" && item.Kind() == wire.KindMap {
				item = item.Set(wire.S("kind", itemKind), wire.S("apiVersion", object.Text("apiVersion")))
			}
			understood = m.add(item) && understood
		}
		return understood
	}
	if object.Text("kind") == "" {
		return !object.Exists()
	}
	object = api.View(object).Unwrapped().Body()
	if object.Kind() != wire.KindMap {
		return true
	}
	if m.byID == nil {
		m.byID = map[api.ID]wire.Value{}
	}
	m.objects, m.byID[idOf(object)] = append(m.objects, object), object
	return true
}

func idOf(object wire.Value) api.ID {
	r := api.View(object)
	id := r.ID()
	id.Name = cmp.Or(id.Name, r.Annotation(api.ResourceNameAnnotation), object.Text("metadata", "generateName"))
	return id.Scoped()
}

// find also takes an object with no namespace, as files for kubectl -n have none.
func (m *Manifests) find(id api.ID) wire.Value {
	if object, ok := m.byID[id]; ok {
		return object
	}
	id.Namespace = ""
	return m.byID[id]
}

// configMap returns the data of one of Argo CD's ConfigMaps.
func (m *Manifests) configMap(namespace, name string) wire.Value {
	return m.find(api.ID{APIVersion: "v1", Kind: "ConfigMap", Namespace: namespace, Name: name}).Get("data")
}

// dataOf returns a Secret's data as the API server would store it.
func dataOf(object wire.Value) map[string]secret.Value {
	data := api.View(object).Data()
	for key, value := range object.Get("stringData").Fields() {
		text, _ := value.Scalar()
		data[key] = secret.New(text)
	}
	return data
}

// checkEncoding catches a Secret that the API server would refuse.
func checkEncoding(object wire.Value) (verdict, bool) {
	for key, value := range object.Get("data").Fields() {
		if _, err := base64.StdEncoding.DecodeString(value.Text()); err != nil {
			cause := "data." + key + " of " + idOf(object).String() + " is not base64"
			return failed(cause, "encode it, or move it to stringData"), false
		}
	}
	return verdict{}, true
}
