//go:build !unix

package verify

import "os/exec"

// Without process groups, only the command itself is ended.
func killWithChildren(*exec.Cmd) {}
