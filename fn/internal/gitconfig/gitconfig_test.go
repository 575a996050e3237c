package gitconfig

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

func TestParseStore(t *testing.T) {
	for file, want := range map[string]string{
		"\ufeff https://u:p@H.test:443/path\r\n": "https://u:p@h.test\n",
		"https://u@x:p@ss%zq%41@h.test":          "https://u%40x:p%40ss%25zqA@h.test\n",
		"https://token@h.test\n# note\nh.test\n": "https://:token@h.test\n",
	} {
		if logins := ParseStore(secret.New(file)); len(logins) != 1 || logins[0].Line() != want {
			t.Errorf("%q: want %q, got %d logins", file, want, len(logins))
		}
	}
}

func TestIsHelper(t *testing.T) {
	if !IsHelper(Helper("A2")) || IsHelper(Helper("A2")+"; id") || IsHelper("!id") {
		t.Error("want only our own helper to be recognized")
	}
}

func FuzzStore(f *testing.F) {
	f.Add("u", "p@ss/%41 +\n", "https://a:b@other.test\r\nhttps://c:d@h.test")
	f.Fuzz(func(t *testing.T, username, password, theirs string) {
		ours := Login{
			Origin:   giturl.URL{Scheme: "https", Host: "h.test"},
			Username: secret.New(username),
			Password: secret.New("x" + password),
		}
		for i, l := range ParseStore(MergeStores(secret.New(ours.Line()), secret.New(theirs))) {
			if isOurs := l.Origin.Origin() == "https://h.test"; isOurs != (i == 0) || isOurs && l.Line() != ours.Line() {
				t.Fatalf("line %d is %q", i, l.Line())
			}
		}
	})
}
