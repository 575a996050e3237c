package rig

import (
	"strconv"
	"strings"
)

// Repeat returns n copies of a text, with each # replaced by the number of its copy.
func Repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(text, "#", strconv.Itoa(i)))
	}
	return b.String()
}
