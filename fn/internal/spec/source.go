package spec

import (
	"reflect"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Source says where values are kept, and how to read them.
type Source struct {
	From v1alpha1.Source
	// Keys says which key holds which part.
	Keys map[string]string
	// Shared is the input's shareWithXRNamespace.
	Shared bool
	// Origin stands for the source as it was written, and so is known even while
	// its values are not.
	Origin string
}

func (e *entryReader) source(repeat v1alpha1.Repeat, from v1alpha1.Source, keys map[string]string, shared bool) Source {
	s := mappedSource(repeat, from, e.required)
	s.Shared = shared
	if len(keys) > 0 {
		s.Keys = make(map[string]string, len(keys))
	}
	for _, part := range sorted.Keys(keys) {
		s.Keys[part] = e.expand("keys["+part+"]", keys[part])
	}
	return s
}

// unexpandedSource returns all that is known of a source whose forEach list is not.
func unexpandedSource(repeat v1alpha1.Repeat, from v1alpha1.Source) Source {
	return Source{Origin: mappedSource(repeat, from, func(_, template string) string { return template }).Origin}
}

// mappedSource replaces each string that is set. It goes by the type, so that a new
// kind of source needs no code here.
func mappedSource(repeat v1alpha1.Repeat, from v1alpha1.Source, expand func(field, template string) string) Source {
	var templates []string
	replaceIn("from", reflect.ValueOf(&from).Elem(), func(field, template string) string {
		templates = append(templates, template)
		return expand(field, template)
	})
	return Source{From: from, Origin: names.Tag(repeat.ForEach, templates...)}
}

func replaceIn(path string, v reflect.Value, replace func(field, value string) string) {
	switch v.Kind() {
	case reflect.String:
		if v.String() != "" {
			v.SetString(replace(path, v.String()))
		}
	case reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		replaceIn(path, copied.Elem(), replace)
		v.Set(copied)
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
				replaceIn(path+"."+name, v.Field(i), replace)
			}
		}
	default:
	}
}
