package rig

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The functions that a Renderer has.
const (
	GitAccess    = "function-git-access"
	GoTemplating = "function-go-templating"
	AutoReady    = "function-auto-ready"
)

var functions = []string{GitAccess, GoTemplating, AutoReady}

// A Renderer runs the real Crossplane CLI, core and functions, with no Docker. It says where
// each function listens. One that it lacks is started for the render.
type Renderer map[string]string

// NewRenderer returns a Renderer whose functions stop with the test.
func NewRenderer(tb testing.TB) Renderer {
	tb.Helper()
	Need(tb, "crossplane-core")
	r := Renderer{}
	for _, function := range functions {
		r[function] = FreeAddress()
		Serve(tb, commandOf(function, r[function]), r[function])
	}
	return r
}

func commandOf(function, address string) *exec.Cmd {
	if function == GitAccess {
		return FunctionCommand(Bin("function-git-access-server"), address)
	}
	return exec.Command(Bin(function), "--insecure", "--address", address)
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
// cluster.yaml, observed.yaml and xrd.yaml.
func (r Renderer) Render(dir string, flags ...string) (string, error) {
	named, err := functionsNamedIn(dir)
	if err != nil {
		return "", err
	}
	addresses := Renderer{}
	maps.Copy(addresses, r)
	var manifests strings.Builder
	for name, function := range named {
		if addresses[function] == "" {
			addresses[function] = FreeAddress()
			process, err := Start(commandOf(function, addresses[function]), addresses[function])
			if err != nil {
				return "", err
			}
			defer process.Stop()
		}
		fmt.Fprintf(&manifests, developmentFunction, name, addresses[function])
	}

	scratch, err := os.MkdirTemp("", "render-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	functionsFile := filepath.Join(scratch, "functions.yaml")
	fixtures, err := fixtureFlags(dir, scratch)
	if err = errors.Join(err, os.WriteFile(functionsFile, []byte(manifests.String()), 0o600)); err != nil {
		return "", err
	}
	args := []string{"composition", "render", "xr.yaml", "composition.yaml", functionsFile}
	cmd := exec.Command(Bin("crossplane"),
		slices.Concat(args, []string{"--crossplane-binary", Bin("crossplane-core")}, flags, fixtures)...)
	cmd.Dir = dir
	return Output(cmd)
}

const developmentFunction = `---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: %s
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: %s
spec: {package: example.org/not-pulled:v0}
`

// functionsNamedIn returns the function behind each name in a directory's Composition. That is
// the one which ends the name, or which the directory's functions.yaml gives it as its package.
func functionsNamedIn(dir string) (map[string]string, error) {
	composition, err := parseFile(dir, "composition.yaml")
	if err != nil {
		return nil, err
	}
	if len(composition) == 0 {
		absolute, _ := filepath.Abs(dir)
		return nil, fmt.Errorf("%s has no composition.yaml; give a name from example/README.md, or a full path", absolute)
	}
	installed, err := parseFile(dir, "functions.yaml")
	if err != nil {
		return nil, err
	}
	packages := map[string]string{}
	for _, o := range installed {
		packages[o.Name()] = o.Text("spec.package")
	}
	named := map[string]string{}
	for _, step := range composition[0].Items("spec.pipeline") {
		name := step.Text("functionRef.name")
		i := slices.IndexFunc(functions, func(function string) bool {
			return strings.HasSuffix(name, function) || strings.Contains(packages[name], function)
		})
		if i < 0 {
			return nil, fmt.Errorf("step %q names the function %q, and make render has only %s; "+
				"leave the step out, or run crossplane render with Docker (see docs/testing.md)",
				step.Text("step"), name, strings.Join(functions, ", "))
		}
		named[name] = functions[i]
	}
	return named, nil
}
