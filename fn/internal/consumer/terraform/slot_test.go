package terraform

import (
	"slices"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

func TestReplace(t *testing.T) {
	store := slot{key: ".git-credentials", origin: "https://h.test"}
	registry := slot{key: ".tofurc", origin: "https://h.test"}
	const (
		others = "https://a:b@h.test:8443\n# a comment\n"
		theirs = "credentials \"h.test\" {\n  token = \"theirs\"\n}\n"
		ours   = "credentials \"h.test\" {\n  token = \"\\n}\\n\"\n}\n"
	)
	for _, tc := range []struct {
		reason              string
		slot                slot
		before, value, want string
	}{
		{
			reason: "Only its own line changes.", slot: store, before: others + "https://u:p@h.test\n", value: "x\n",
			want: "x\n" + others,
		},
		{reason: "A withdrawn line goes.", slot: store, before: "https://u:p@h.test\n" + others, want: others},
		{reason: "One that returns comes first.", slot: store, before: others, value: "x\n", want: "x\n" + others},
		{
			reason: "Ours is the last block for a host.", slot: registry, before: theirs + ours + "# end",
			want: theirs + "# end",
		},
		{
			reason: "Once ours has gone, the last is theirs.", before: theirs, value: ours, want: theirs + ours,
			slot: slot{key: ".tofurc", origin: "https://h.test", emptied: true},
		},
		{
			reason: "A variable is a whole key.", slot: slot{key: "GIT_ACCESS_SSH_KEY_A"}, before: "old", value: "new",
			want: "new",
		},
	} {
		data := contents{tc.slot.key: secret.New(tc.before)}
		data.take(tc.slot)
		rest := data[tc.slot.key]
		data, _ = contentsOf([]filledSlot{{slot: tc.slot, value: secret.New(tc.value)}})
		data.merge(nil, tc.slot.key, rest)
		if got, stays := data[tc.slot.key]; got.Reveal() != tc.want || !stays {
			t.Errorf("%s Want %q, got %q", tc.reason, tc.want, got.Reveal())
		}
	}
}

// The annotation lives in clusters.
func TestSlotsAnnotationIsPermanent(t *testing.T) {
	const stored = ".git-credentials https://h.test:8443 source X.Y a name\nGIT_ACCESS_SSH_KEY_A - nested empty b"
	slots := []slot{
		{key: ".git-credentials", origin: "https://h.test:8443", Given: credential.Given{Name: "a name", From: "X.Y"}},
		{key: "GIT_ACCESS_SSH_KEY_A", Given: credential.Given{Name: "b"}, nested: true, emptied: true},
	}
	if got := parseSlots(stored); !slices.Equal(slots, got) {
		t.Errorf("want %v, got %v", slots, got)
	}
	if got := formatSlots([]filledSlot{{slot: slots[0]}, {slot: slots[1]}}); got != stored {
		t.Errorf("want %q, got %q", stored, got)
	}
}

func FuzzSlots(f *testing.F) {
	f.Add(".git-credentials https://h.test source X a", "https://u:p@h.test\nhttps://a:b@other.test")
	f.Add(".tofurc https://h.test nested - a b", "credentials \"h.test\" {\n  token = \"t\"\n}\n")
	f.Fuzz(func(t *testing.T, annotation, text string) {
		for _, s := range parseSlots(annotation) {
			if before, value, after := s.cut(text); before+value+after != text {
				t.Errorf("%v cuts %q into %q, %q and %q", s, text, before, value, after)
			}
		}
	})
}
