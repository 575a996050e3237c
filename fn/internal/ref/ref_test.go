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
		Context: wire.Map(wire.M(environmentKey, wire.S("e", "env"), wire.S("d", "data"), wire.S("zero", "0"),
			wire.M("by", wire.S("ns", "ours"), wire.S("true", "chosen")), wire.S("escape", "by].ns[x"),
			wire.S("dotted", "by.ns"))),
		Observed:  map[string]wire.Resource{"s": {Body: secret}},
		Namespace: "ns",
	}
}

func TestExpand(t *testing.T) {
	for template, want := range map[string]struct{ value, trusted string }{
		"$(env.e)/$(namespace)/$( xr.on )/x":                       {"env/ns/true/x", "env/ns/"},
		"$$(xr.v) ${a} $":                                          {"$(xr.v) ${a} $", "$(xr.v) ${a} $"},
		"$(xr.v:-empty)$(xr.absent:-)":                             {"empty", ""},
		"a$(xr.list[0])$(xr.list[9]:-b:-c)":                        {"aab:-c", "a"},
		"$(env.absent:-$(env.e)-$(namespace))":                     {"env-ns", "env-ns"},
		"$(env.e:-$(xr.absent))":                                   {"env", "env"},
		"a$(env.absent:-$(xr.on))":                                 {"atrue", "a"},
		"$(xr.absent:-$(env.e))":                                   {"env", ""},
		"$(env.by[$(namespace)])/$(env.by.$(xr.on))":               {"ours/chosen", "ours/"},
		"$(xr.list[$(env.zero)])":                                  {"a", ""},
		"$(env[$(env.escape)]:-one) $(env.$(env.dotted):-segment)": {"one segment", "one segment"},
		"$(env.absent:-f(x))$(env.absent:-$$(y)":                   {"f(x)$(y", "f(x)$(y"},
		"$(context[" + environmentKey + "].e)":                     {"env", ""},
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
		"$(xr.a) $(xr.b)":             "$(xr.b) has no value",
		"$(xr.list)":                  "is a list",
		"$(spec.a)":                   "must start with xr",
		"$(xr.a":                      "no closing",
		"$(xr..a)":                    "not a field path",
		"$(xr.a:-$(xr.b))":            "$(xr.b) has no value",
		"$(xr.a:-$(xr.b)":             "no closing",
		"$($(namespace).a)":           "not a field path",
		"$(xr[$(xr.v)])":              "for a name in a path",
		"$(resources[s][$(env.d)].k)": "would copy a Secret's data",
		"$(resources[r-$(env.e)].id)": "waiting for resources.r-env.id",
		strings.Repeat("$(xr.a:-", 9): "past the limit of 8 levels",
		"$(item.a)":                   "outside a forEach",
		"$(resources[s].data.k)":      "would copy a Secret's data",
		"$(resources[x].status.id)":   "waiting for resources[x].status.id",
		"$(xr.v)$(xr.v)":              "more than the limit",
	} {
		_, errs := expander(strings.Repeat("x", MaxLength)).Expand(template, Item{})
		if err := errors.Join(errs...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", template, want, err)
		}
	}
}

func TestTrustedPaths(t *testing.T) {
	text := wire.String("a")
	e := &Expander{XR: wire.Map(wire.M("spec",
		wire.M("cluster", wire.S("name", "n"), wire.S("a", "picked")), wire.F("clusterName", text),
		wire.F("cluster.name", text),
		wire.F("list", wire.List(wire.Map(wire.F("url", text), wire.F("name", text)), wire.Map(wire.F("url", text)))),
	))}
	for _, written := range []string{"$(xr.spec.cluster)", "xr.spec.list[0].url"} {
		path, err := ParseTrusted(written)
		if err != nil {
			t.Fatal(err)
		}
		e.Trusted = append(e.Trusted, path)
	}
	items, _ := e.List("xr.spec.list", false, 100)
	for _, tc := range []struct {
		template string
		item     int
		tenant   bool
	}{
		{template: "$(xr.spec.cluster.name)"},
		{template: "$(xr[spec][cluster].absent:-default)"},
		{template: "$(item.url)"},
		{template: "$(item.url)", item: 1, tenant: true},
		{template: "$(item.name)", tenant: true},
		{template: "$(xr.spec.clusterName)", tenant: true},
		{template: "$(xr.spec[cluster.name])", tenant: true},
		{template: "$(xr.spec.cluster[$(xr.spec.clusterName)])", tenant: true},
		{template: "$(xr.spec.cluster.absent:-$(xr.spec.clusterName))", tenant: true},
		{template: "$(xr.spec.absent:-$(xr.spec.cluster.name))", tenant: true},
	} {
		got, errs := e.Expand(tc.template, items[tc.item])
		if errs != nil || !got.FromXR || got.Tenant != tc.tenant {
			t.Errorf("%+v: got %+v, %v", tc, got, errs)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("a$(xr.list[0]:-d)$$(", "$(env.e)")
	f.Add("$(env.by[a-$(xr.v)]:-$(item:-x))", "].a[")
	f.Fuzz(func(t *testing.T, template, value string) {
		value = strings.ToValidUTF8(value, "")
		e := expander(value)
		if text, errs := e.Expand(template, Item{}); errs == nil && !strings.HasPrefix(text.Value, text.TrustedPrefix()) {
			t.Errorf("%+v has a wrong prefix", text)
		}
		_, _ = e.List(template, false, 100)
		if text, errs := e.Expand("<$(xr.v)>", Item{}); errs == nil && (text.Value != "<"+value+">" || !text.Tenant) {
			t.Errorf("%q came out as %+v", value, text)
		}
	})
}
