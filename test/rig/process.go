package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// A Process is a server that was started here.
type Process struct {
	cmd  *exec.Cmd
	log  *os.File
	done chan struct{}
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress() string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	defer func() { _ = l.Close() }()
	return l.Addr().String()
}

// Start starts a server, and waits until it listens on address unless that is
// empty.
func Start(cmd *exec.Cmd, address string) (*Process, error) {
	log, err := os.CreateTemp("", filepath.Base(cmd.Path)+"-*.log")
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, log: log, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = log, log
	if err := errors.Join(os.Remove(log.Name()), cmd.Start()); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait()
		close(p.done)
	}()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for address != "" {
		if conn, err := net.Dial("tcp", address); err == nil {
			return p, conn.Close()
		}
		select {
		case <-p.done:
			return nil, fmt.Errorf("%s exited:\n%s", cmd.Path, p.Log())
		case <-ctx.Done():
			p.Stop()
			return nil, fmt.Errorf("%s does not listen on %s:\n%s", cmd.Path, address, p.Log())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return p, nil
}

// Serve is Start for a server that stops with the test.
func Serve(tb testing.TB, cmd *exec.Cmd, address string) *Process {
	tb.Helper()
	p, err := Start(cmd, address)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { p.Stop() })
	return p
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Log returns what the process has printed.
func (p *Process) Log() string {
	info, err := p.log.Stat()
	if err != nil {
		return err.Error()
	}
	content := make([]byte, info.Size())
	n, _ := p.log.ReadAt(content, 0)
	return string(content[:n])
}

// Stop ends the process with SIGTERM, and returns its exit code.
func (p *Process) Stop() int {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.done:
	case <-time.After(5 * time.Second):
		_ = p.cmd.Process.Kill()
		<-p.done
	}
	return p.cmd.ProcessState.ExitCode()
}

// FunctionCommand returns the command that serves a build of this function in
// plain text.
func FunctionCommand(binary, address string, flags ...string) *exec.Cmd {
	return exec.Command(binary, append([]string{"--insecure", "--address=" + address, "--metrics-address="}, flags...)...)
}
