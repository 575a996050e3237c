//go:build unix

package verify

import (
	"os/exec"
	"syscall"
)

// killWithChildren also ends git's transport helpers when time runs out. With
// a session of its own, the command cannot prompt on the terminal either.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
