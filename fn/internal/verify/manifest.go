package verify

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-git-access/function-git-access/fn/internal/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// MaxFileSize bounds one input, in bytes.
const MaxFileSize = 64 << 20

// Manifests are the objects to check, and those that they refer to.
type Manifests struct {
	objects []wire.Value
	byID    map[compose.ID]wire.Value
}

var lineNumber = regexp.MustCompile(`line \d+`)

// Read adds the objects of a YAML or JSON stream.
func (m *Manifests) Read(name string, r io.Reader) error {
	limited := &io.LimitedReader{R: r, N: MaxFileSize + 1}
	const sniff = 4096
	decoder := yaml.NewYAMLOrJSONDecoder(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), sniff)
	for number := 1; ; number++ {
		var document json.RawMessage
		err := decoder.Decode(&document)
		switch {
		case limited.N == 0:
			return fmt.Errorf("%s is larger than the limit of %d MiB; check it in parts", name, MaxFileSize>>20)
		case errors.Is(err, io.EOF):
			return nil
		case err == nil && len(document) == 0:
			continue
		}
		var object wire.Value
		if err == nil {
			object, err = wire.FromJSON(document)
		}
		if err != nil {
			// A parser's own message can quote a secret.
			return fmt.Errorf("%s: document %d is not valid YAML or JSON; correct it near its %s", name, number, cmp.Or(lineNumber.FindString(err.Error()), "start"))
		}
		if object.Exists() && object.Kind() != wire.KindList && object.Text("kind") == "" {
			return fmt.Errorf("%s: document %d has no kind; give only Kubernetes manifests", name, number)
		}
		m.add(object)
	}
}

func (m *Manifests) add(object wire.Value) {
	if strings.HasSuffix(object.Text("kind"), "List") {
		object = object.Get("items")
	}
	for _, item := range object.Items() {
		m.add(item)
	}
	if object, _ = argocd.Manifest(object); object.Kind() != wire.KindMap {
		return
	}
	if m.byID == nil {
		m.byID = map[compose.ID]wire.Value{}
	}
	m.objects, m.byID[idOf(object)] = append(m.objects, object), object
}

func idOf(object wire.Value) compose.ID {
	meta := object.Get("metadata")
	id := compose.ID{APIVersion: object.Text("apiVersion"), Kind: object.Text("kind"), Namespace: meta.Text("namespace"),
		Name: cmp.Or(meta.Text("name"), meta.Text("annotations", "crossplane.io/composition-resource-name"), meta.Text("generateName"))}
	if api, ok := tfapi.Of(object); ok && (!api.Namespaced || id.Kind == v1alpha1.KindClusterProviderConfig) {
		id.Namespace = ""
	}
	return id
}

// find also takes an object with no namespace, as files for kubectl -n have none.
func (m *Manifests) find(id compose.ID) wire.Value {
	if object, ok := m.byID[id]; ok {
		return object
	}
	id.Namespace = ""
	return m.byID[id]
}

// configMap returns the data of one of Argo CD's ConfigMaps.
func (m *Manifests) configMap(namespace, name string) wire.Value {
	return m.find(compose.ID{APIVersion: "v1", Kind: "ConfigMap", Namespace: namespace, Name: name}).Get("data")
}

// dataOf returns a Secret's data as the API server would store it.
func dataOf(object wire.Value) map[string]secret.Value {
	data := compose.SecretData(object)
	for key, value := range object.Get("stringData").Fields() {
		text, _ := value.Scalar()
		data[key] = secret.New(text)
	}
	return data
}
