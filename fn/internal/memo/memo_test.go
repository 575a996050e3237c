package memo

import (
	"strconv"
	"testing"
)

func TestForgetsWhatIsNotUsed(t *testing.T) {
	const entries = 100
	c := New[int](entries * entryOverhead)
	c.Put(KeyOf("used"), 1, 0)
	for i := range 100 * entries {
		c.Put(KeyOf(strconv.Itoa(i)), i, 0)
		if v, ok := c.Get(KeyOf("used")); !ok || v != 1 {
			t.Fatalf("forgot an entry in use after %d others", i)
		}
	}
	if held := len(c.young) + len(c.old); held > entries {
		t.Errorf("holds %d entries", held)
	}
	if KeyOf("ab", "c") == KeyOf("a", "bc") {
		t.Error("inputs run together")
	}
}
