package tfcode

import "testing"

func TestCLIConfigAsHCL(t *testing.T) {
	const native = "credentials \"h.test\" {\n  token = \"t\"\n}\n"
	for _, tc := range []struct{ given, want string }{
		{native, native},
		{
			"\ufeff" + `{"credentials": {"h.test": {"token": "${t}"}}}`,
			"credentials \"h.test\" {\n\"token\" = \"\\u0024\\u007bt}\"\n}\n",
		},
		{
			`{"a": true, "b": {"c": [{}, {"d": ["e"]}]}}`,
			"\"a\" = true\n\"b\" {\n\"c\" {\n}\n\"c\" {\n\"d\" = [\"e\"]\n}\n}\n",
		},
	} {
		if got := CLIConfigAsHCL(nil, tc.given); got != tc.want {
			t.Errorf("want %q, got %q", tc.want, got)
		}
	}
}

// A dropped Workspace's file is merged again on each reconcile, and must then stay the same.
func FuzzCLIConfigAsHCL(f *testing.F) {
	f.Add(`{"credentials": {"h.test": {"token": "t"}}, "provider_installation": {"direct": [{"exclude": ["a"]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if once := CLIConfigAsHCL(nil, text); CLIConfigAsHCL(nil, once) != once {
			t.Errorf("%q changes twice", text)
		}
	})
}
