package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Renderer runs the real Crossplane CLI and core, with no Docker.
type Renderer struct {
	// Function and Templating are where the two functions listen. An empty one
	// is started for the render.
	Function, Templating string
}

// NewRenderer returns a Renderer whose function stops with the test.
func NewRenderer(tb testing.TB) Renderer {
	tb.Helper()
	Need(tb, "crossplane-core")
	address := FreeAddress()
	Serve(tb, FunctionCommand(Need(tb, "function-git-access"), address), address)
	return Renderer{Function: address}
}

// WithoutXR returns the composed resources of a render, which follow the XR.
func WithoutXR(rendered string) string { return strings.SplitN(rendered+"---\n", "---\n", 3)[2] }

// Bin returns the path of a program that the Makefile builds.
func Bin(name string) string { return filepath.Join(Root(), "bin", name) }

// Examples returns the examples' directories.
func Examples() []string {
	compositions, _ := filepath.Glob(filepath.Join(Root(), "example", "*", "composition.yaml"))
	for i, file := range compositions {
		compositions[i] = filepath.Dir(file)
	}
	return compositions
}

// Render renders a directory with xr.yaml and composition.yaml, and any
// cluster.yaml and observed.yaml.
func (r Renderer) Render(dir string, flags ...string) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, "composition.yaml")); err != nil {
		return "", fmt.Errorf("%s is no example: it has no composition.yaml; see example/README.md for the list", dir)
	}
	if r.Function == "" {
		r.Function = FreeAddress()
		function, err := Start(FunctionCommand(Bin("function-git-access"), r.Function), r.Function)
		if err != nil {
			return "", err
		}
		defer function.Stop()
	}
	if r.Templating == "" {
		address, stop, err := serveTemplating()
		if err != nil {
			return "", err
		}
		defer stop()
		r.Templating = address
	}
	functions, err := r.writeFunctions()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(functions) }()
	args := append(
		[]string{
			"composition",
			"render",
			"xr.yaml",
			"composition.yaml",
			functions,
			"--crossplane-binary",
			Bin("crossplane-core"),
		},
		flags...)
	// A Secret among the required resources also serves as a step credential.
	for _, fixture := range [][2]string{
		{"--required-resources", "cluster.yaml"},
		{"--observed-resources", "observed.yaml"},
		{"--xrd", "xrd.yaml"},
	} {
		if _, err := os.Stat(filepath.Join(dir, fixture[1])); err == nil {
			args = append(args, fixture[:]...)
		}
	}
	cmd := exec.Command(Bin("crossplane"), args...)
	cmd.Dir = dir
	return Output(cmd)
}

func (r Renderer) writeFunctions() (string, error) {
	file, err := os.CreateTemp("", "functions-*.yaml")
	if err != nil {
		return "", err
	}
	const function = `---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: %s
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: %s
spec: {package: example.org/not-pulled:v0}
`
	_, err = fmt.Fprintf(file, function+function, "function-git-access", r.Function, "function-go-templating",
		r.Templating)
	return file.Name(), errors.Join(err, file.Close())
}
