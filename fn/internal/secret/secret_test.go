package secret

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestCannotPrint(t *testing.T) {
	v := New("hunter2")
	holder := struct {
		Public  Value
		private Value
		list    []Value
	}{v, v, []Value{v}}
	encoded, err := json.Marshal(holder)
	printed := string(encoded)
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
		printed += fmt.Sprintf(verb+verb+verb, v, holder, &holder)
	}
	if err != nil || strings.Contains(printed, "hunter2") || strings.Contains(printed, "68756e74657232") ||
		v.Reveal() != "hunter2" {
		t.Errorf("printed %s, %v", printed, err)
	}
}

func TestIsPlaceholder(t *testing.T) {
	for text, want := range map[string]bool{
		"<path:a/b#c>": true, "x<no value>": true, "${TOKEN}\n": true, "{{ .Values.token }}": true, "%!s(<nil>)": true,
		"$GITHUB_TOKEN": true, "<token>": true, "null": true, "$ECRET": false, "p<a>ss": false, "${a}b": false, "$(": false,
	} {
		if New(text).IsPlaceholder() != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
