package ref

import (
	"errors"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

func expander(value string) *Expander {
	secret := wire.Map(wire.S("kind", "Secret"), wire.M("data", wire.S("k", "dg==")))
	return &Expander{
		XR: wire.Map(wire.F("v", wire.String(value)), wire.F("on", wire.Bool(true)),
			wire.F("list", wire.List(wire.String("a")))),
		Context:   wire.Map(wire.M(environmentKey, wire.S("e", "env"))),
		Observed:  map[string]wire.Resource{"s": {Body: secret}},
		Namespace: "ns",
	}
}

func TestExpand(t *testing.T) {
	for template, want := range map[string]struct{ value, trusted string }{
		"$(env.e)/$(namespace)/$( xr.on )/x":   {"env/ns/true/x", "env/ns/"},
		"$$(xr.v) ${a} $":                      {"$(xr.v) ${a} $", "$(xr.v) ${a} $"},
		"$(xr.v:-empty)$(xr.absent:-)":         {"empty", ""},
		"a$(xr.list[0])$(xr.list[9]:-b:-c)":    {"aab:-c", "a"},
		"$(context[" + environmentKey + "].e)": {"env", ""},
	} {
		got, errs := expander("").Expand(template, Item{})
		if errs != nil || got.Value != want.value || got.TrustedPrefix() != want.trusted ||
			got.Tenant != (want.value != want.trusted) {
			t.Errorf("%s: want %+v, got %+v, %v", template, want, got, errs)
		}
	}
}

func TestExpandErrors(t *testing.T) {
	for template, want := range map[string]string{
		"$(xr.a) $(xr.b)":           "$(xr.b) has no value",
		"$(xr.list)":                "is a list",
		"$(spec.a)":                 "must start with xr",
		"$(xr.a":                    "no closing",
		"$(xr..a)":                  "not a field path",
		"$(xr.a:-$(xr.b))":          "a reference inside a reference",
		"$(item.a)":                 "outside a forEach",
		"$(resources[s].data.k)":    "would copy a Secret's data",
		"$(resources[x].status.id)": "waiting for resources[x].status.id",
		"$(xr.v)$(xr.v)":            "more than the limit",
	} {
		_, errs := expander(strings.Repeat("x", MaxLength)).Expand(template, Item{})
		if err := errors.Join(errs...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", template, want, err)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("a$(xr.list[0]:-d)$$(", "$(env.e)")
	f.Fuzz(func(t *testing.T, template, value string) {
		value = strings.ToValidUTF8(value, "")
		e := expander(value)
		if text, errs := e.Expand(template, Item{}); errs == nil && !strings.HasPrefix(text.Value, text.TrustedPrefix()) {
			t.Errorf("%+v has a wrong prefix", text)
		}
		_, _ = e.List(template, false)
		if text, errs := e.Expand("<$(xr.v)>", Item{}); errs == nil && (text.Value != "<"+value+">" || !text.Tenant) {
			t.Errorf("%q came out as %+v", value, text)
		}
	})
}
