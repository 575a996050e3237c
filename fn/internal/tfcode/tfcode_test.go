package tfcode

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/function-git-access/function-git-access/fn/internal/ref"
)

const module = "\ufeff# module \"no\" { source = \"old\" }\r\nlocals { source = \"old\" }\r\n" +
	"module \"a\" {\r\n\tsource=\"old\"  // é\r\n  v = { source = \"old\" }\r\n}\r\n" +
	"module \"b\" { source = \"${var.x}\" }\r\nmodule \"c\" { source = \"./\\u0063\" }"

func TestRewriteChangesNoOtherByte(t *testing.T) {
	const jsonModule = `{"module": {"a": [{"source" :"old", "v": "old"}], "b": {"source": "${var.x}"}, ` +
		`"c": {"source": ".\/c"}}}`
	for code, want := range map[string]string{
		module:     strings.Replace(module, `source="old"`, `source="new?a&b"`, 1),
		jsonModule: strings.Replace(jsonModule, `:"old"`, `:"new?a&b"`, 1),
	} {
		m, err := Scan(nil, code, code == jsonModule)
		if err != nil || len(m.Calls) != 3 {
			t.Fatalf("got %+v, %v", m, err)
		}
		if got := m.Rewrite(code, code == jsonModule, []string{"new?a&b", "", "./c"}); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestLimits(t *testing.T) {
	const many = 100_000
	for _, code := range []string{
		"a = " + strings.Repeat("(", many), "a = " + strings.Repeat("[)", many), "a = " + strings.Repeat("!", many) + "b",
		"a = " + strings.Repeat(`"${`, many), "a = " + strings.Repeat("b?c:", many) + "d",
		`a = "` + strings.Repeat("%{if a}", many/2), strings.Repeat(" ", MaxLength+1),
	} {
		if _, err := Scan(nil, code, false); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20s: got %v", code, err)
		}
	}
	if _, err := Scan(nil, strings.Repeat("[", many)+strings.Repeat("]", many), true); err == nil {
		t.Error("deep JSON was accepted")
	}
}

func around(before, value, after string) ref.Text {
	return ref.Text{Parts: []ref.Part{{Value: before}, {Value: value, Reference: "xr.v", Tenant: true}, {Value: after}}}
}

func TestTenantTextOutsideAString(t *testing.T) {
	for _, tc := range []struct {
		before, value, after string
		allowed              bool
	}{
		{"a = ", "3", "", true}, {"a = ", "var.secret", "", false}, {`a = "${`, `file("x")`, `}"`, false},
		{"a = <<EOT\n", "eu-west-1", "\nEOT\n", true},
		{"a = <<EOT\n", " EOT", "\nEOT\n", false},
		{"a = <<EOT\n", "${x}", "\nEOT\n", false},
		{"# ", "x\nb = 1", "\n", false}, {"/* *", "/ b = 1", " */", false}, {`a = "\`, `"`, `"`, false},
	} {
		if _, err := Interpolate(around(tc.before, tc.value, tc.after)); (err == nil) != tc.allowed {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, value := range []string{`"`, "${a}", "%{if a}", "$", "%", "{", `\`, "\n", "$${"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for _, edge := range [][2]string{{"", ""}, {"$", "x"}, {"%", "x"}, {"x", "{}"}} {
			code, err := Interpolate(around(`module "m" { source = "`+edge[0], value, edge[1]+`" }`))
			m, err2 := scan(nil, code, false)
			want := cty.NormalizeString(edge[0] + value + edge[1])
			if utf8.ValidString(value) && len(code) <= MaxLength &&
				(err != nil || err2 != nil || len(m.Calls) != 1 || m.Calls[0].Source != want) {
				t.Fatalf("%q gives %q, read as %+v: %v, %v", value, code, m, err, err2)
			}
		}
	})
}

func FuzzScan(f *testing.F) {
	f.Add(module, false)
	f.Add("module \"a\" {\n source = <<E\nx\nE\n}\nterraform {\n backend \"s3\" { a = [1] }\n}", false)
	f.Add(`{"module": {"a": {"source": "x"}}, "terraform": {"backend": {"s3": {}}}}`, true)
	f.Fuzz(func(t *testing.T, code string, isJSON bool) {
		m, err := scan(nil, code, isJSON)
		if err != nil {
			return
		}
		var sources []string
		for _, call := range m.Calls {
			sources = append(sources, map[bool]string{true: "git::https://h.test/r?a&b"}[call.Source != ""])
		}
		again, err := scan(nil, m.Rewrite(code, isJSON, sources), isJSON)
		if err != nil ||
			!slices.EqualFunc(again.Calls, sources, func(c Call, source string) bool { return c.Source == source }) {
			t.Fatalf("%q was rewritten to %+v, %v", code, again, err)
		}
	})
}
