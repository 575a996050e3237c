package verify

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	secretYAML    = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\ndata:\n  k: YQpiCg==\n"
	secretJSON    = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "data": {"k": "YQpiCg=="}}`
	stringDataDoc = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {k: eA==}\nstringData:\n  k: |\n" +
		"    a\n    b\n"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(secretYAML)
	for name, file := range map[string]string{
		"Plain": secretYAML, "JSON": secretJSON, "UTF16": utf16, "StringData": stringDataDoc,
		"BOMAndJSON":     "\ufeff" + secretJSON,
		"BOMAndCRLF":     "\ufeff" + strings.ReplaceAll("---\n"+stringDataDoc, "\n", "\r\n"),
		"EmptyDocuments": "---\n# note\n---\n\n--- # note\n" + secretYAML + "---\n",
		"List":           "apiVersion: v1\nkind: List\nitems:\n- " + secretJSON,
		"Directive":      "%YAML 1.2\n---\n" + secretYAML + "...\n",
		"MergeKey":       "kind: Secret\nx: &x {k: eA==}\ndata: {k: YQpiCg==, <<: *x}\ny: {9000: port}\n",
		"TypedList":      "{apiVersion: v1, kind: SecretList, items: [{metadata: {name: s}, data: {k: YQpiCg==}}]}",
		"Array":          "[" + secretJSON + "]",
		"Object": "apiVersion: kubernetes.crossplane.io/v1alpha2\nkind: Object\nspec: {forProvider: {manifest: " +
			secretJSON + "}}",
	} {
		m := &Manifests{}
		if err := m.Read(name, strings.NewReader(file)); err != nil || len(m.objects) != 1 ||
			dataOf(m.objects[0])["k"].Reveal() != "a\nb\n" {
			t.Errorf("%s: got %d objects, %v", name, len(m.objects), err)
		}
	}
}

func TestEveryDocumentIsRead(t *testing.T) {
	for name, file := range map[string]string{
		"DocumentEnd":   secretYAML + "...\n" + secretYAML,
		"EndAndStart":   secretYAML + "... # end\n%YAML 1.1\n---\n" + secretYAML,
		"CR":            strings.ReplaceAll(secretYAML+"---\n"+secretYAML, "\n", "\r"),
		"OnTheSameLine": "--- " + secretJSON + "\n--- " + secretJSON,
		"JSONLines":     secretJSON + "\n" + secretJSON,
	} {
		m := &Manifests{}
		if err := m.Read(name, strings.NewReader(file)); err != nil || len(m.objects) != 2 {
			t.Errorf("%s: got %d objects, %v", name, len(m.objects), err)
		}
	}
}

func TestBadFilesShowNoSecret(t *testing.T) {
	for _, file := range []string{
		secretYAML + "---\nkind: Secret\nk: *" + rig.Marker,
		secretYAML + "---\n{kind: List, items: [{a: b}]}",
		secretYAML + "---\n" + rig.Marker, secretYAML + "---\n" + secretYAML + secretYAML,
	} {
		if err := (&Manifests{}).Read("f.yaml", strings.NewReader(file)); err == nil ||
			!strings.HasPrefix(err.Error(), "f.yaml: document 2") ||
			rig.Leaks(err.Error()) {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(stringDataDoc + "---\nkind: List\nitems: [" + secretJSON + "]")
	f.Fuzz(func(t *testing.T, file string) {
		m := &Manifests{}
		_ = m.Read("f", strings.NewReader(file))
		for _, object := range m.objects {
			if !m.find(idOf(object)).Exists() {
				t.Errorf("%v cannot be found", idOf(object))
			}
			readArgoSecret(object).badValue()
		}
	})
}
