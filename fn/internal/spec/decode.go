package spec

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A decoder fills in the input's types strictly. JSON libraries stop at the
// first wrong type, and do not say which element of a list had it. The types
// are not recursive, so they bound the depth.
type decoder struct {
	// steps lead to the value that is being read. They are spelled out only for a problem.
	steps    []step
	problems problem.List
}

// A step is a field's name, or else the key or index of an element.
type step struct {
	name      string
	isElement bool
}

// decodeAt decodes a value that is one step further in.
func (d *decoder) decodeAt(s step, v wire.Value, into reflect.Value) {
	d.steps = append(d.steps, s)
	d.decode(v, into)
	d.steps = d.steps[:len(d.steps)-1]
}

func decodeInput(v wire.Value) (*v1alpha1.GitAccess, problem.List) {
	const usualDepth = 6
	in, d := &v1alpha1.GitAccess{}, &decoder{steps: make([]step, 0, usualDepth)}
	if !v.Exists() {
		return nil, problem.List{malformed("input", "is missing; give the step an input with apiVersion: "+
			v1alpha1.APIVersion+" and kind: "+v1alpha1.Kind)}
	}
	d.decode(v, reflect.ValueOf(in).Elem())
	return in, d.problems
}

// refuse is for the value that is being read, or for one that lies some steps further in.
func (d *decoder) refuse(message string, further ...step) {
	var path strings.Builder
	for _, s := range slices.Concat(d.steps, further) {
		switch {
		case s.isElement:
			path.WriteString("[" + s.name + "]")
		case path.Len() > 0:
			path.WriteString("." + s.name)
		default:
			path.WriteString(s.name)
		}
	}
	d.problems.Add(malformed(path.String(), message))
}

// malformed takes a message that reads "CAUSE; REMEDY".
func malformed(path, message string) *problem.Problem {
	return problem.FromError(problem.InvalidInput, path, "", errors.New(message))
}

var wireKinds = map[reflect.Kind]wire.Kind{
	reflect.Struct: wire.KindMap, reflect.Map: wire.KindMap, reflect.Slice: wire.KindList,
	reflect.String: wire.KindString, reflect.Bool: wire.KindBool, reflect.Int64: wire.KindNumber,
}

func (d *decoder) decode(v wire.Value, into reflect.Value) {
	if into.Kind() == reflect.Pointer {
		// A null section is an empty one. Server-side apply leaves null where an
		// edit empties a section, and YAML reads "terraform:" so.
		if v.Exists() || into.Type().Elem().Kind() == reflect.Struct {
			into.Set(reflect.New(into.Type().Elem()))
			d.decode(v, into.Elem())
		}
		return
	}
	if into.Type() == reflect.TypeFor[v1alpha1.Condition]() && v.Kind() == wire.KindBool {
		v = wire.String(strconv.FormatBool(v.Bool()))
	}
	if want := wireKinds[into.Kind()]; v.Exists() && v.Kind() != want {
		d.refuse(fmt.Sprintf("is %s; write %s%s", v.Kind(), want, hintFor(v.Kind(), want)))
		return
	}
	switch into.Kind() {
	case reflect.Struct:
		d.decodeStruct(v, into)
	case reflect.Map, reflect.Slice:
		d.decodeCollection(v, into)
	case reflect.String:
		if len(v.Text()) > ref.MaxLength {
			d.refuse(fmt.Sprintf("is longer than the limit of %d bytes; shorten it", ref.MaxLength))
			return
		}
		into.SetString(v.Text())
	case reflect.Bool:
		into.SetBool(v.Bool())
	default:
		if n := v.Number(); n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
			d.refuse("is not a small whole number; write one")
			return
		}
		into.SetInt(int64(v.Number()))
	}
}

func hintFor(got, want wire.Kind) string {
	switch {
	case want == wire.KindString && (got == wire.KindNumber || got == wire.KindBool):
		return ", in quotes"
	case got == wire.KindString && (want == wire.KindNumber || want == wire.KindBool):
		return ", with no quotes and no reference"
	}
	return ""
}

func (d *decoder) decodeStruct(v wire.Value, into reflect.Value) {
	if into.Type() == reflect.TypeFor[metav1.ObjectMeta]() {
		return
	}
	fields := fieldsByType()[into.Type()]
	for name, value := range v.Fields() {
		if index, ok := fields[name]; ok {
			d.decodeAt(step{name: name}, value, into.FieldByIndex(index))
		} else {
			d.refuse("is an unknown field; the fields here are "+strings.Join(sorted.Keys(fields), ", "),
				step{name: name})
		}
	}
}

func (d *decoder) decodeCollection(v wire.Value, into reflect.Value) {
	items := v.Items()
	var keys []string
	for key, value := range v.Fields() {
		keys, items = append(keys, key), append(items, value)
	}
	switch {
	case len(items) > v1alpha1.MaxListLength:
		d.refuse(fmt.Sprintf("has more than the limit of %d entries; split them among several XRs",
			v1alpha1.MaxListLength))
	case !v.Exists():
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decodeAt(step{name: strconv.Itoa(i), isElement: true}, item, into.Index(i))
		}
	default:
		into.Set(reflect.MakeMap(into.Type()))
		for i, item := range items {
			element := reflect.New(into.Type().Elem()).Elem()
			d.decodeAt(step{name: keys[i], isElement: true}, item, element)
			into.SetMapIndex(reflect.ValueOf(keys[i]), element)
		}
	}
}

// fieldsByType has, for each struct of the input, its fields by JSON name.
var fieldsByType = sync.OnceValue(func() map[reflect.Type]map[string][]int {
	all := map[reflect.Type]map[string][]int{}
	indexFields(all, reflect.TypeFor[v1alpha1.GitAccess]())
	return all
})

func indexFields(all map[reflect.Type]map[string][]int, t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t == reflect.TypeFor[metav1.ObjectMeta]() {
		return
	}
	all[t] = map[string][]int{}
	for field := range t.Fields() {
		indexFields(all, field.Type)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" {
			all[t][name] = field.Index
			continue
		}
		for inlined, index := range all[field.Type] {
			all[t][inlined] = slices.Concat(field.Index, index)
		}
	}
}
