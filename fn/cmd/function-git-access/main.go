// Command function-git-access is a Crossplane composition function that gives
// Terraform Workspaces and Argo CD access to private repositories.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release.
var version string

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve     serveCommand     `cmd:"" default:"withargs" help:"Serve the function. This is the default."`
	Verify    verifyCommand    `cmd:"" help:"Try every Workspace and Argo CD repository in some manifests."`
	Normalize normalizeCommand `cmd:"" help:"Print what module sources become, and why."`
	Download  downloadCommand  `cmd:"" hidden:""`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	parsed := kong.Parse(
		&cli{},
		kong.Name("function-git-access"),
		kong.Vars{"version": build()},
		kong.BindFor(ctx),
		kong.Description(
			"A Crossplane composition function that gives Terraform Workspaces and Argo CD access to private repositories.\n\n"+
				"With no command it serves; \"serve --help\" lists the flags for that.",
		),
	)
	parsed.FatalIfErrorf(parsed.Run())
}

func build() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok:
		return "function-git-access " + version
	case version == "":
		return "function-git-access " + info.Main.Version + " " + info.GoVersion
	}
	return "function-git-access " + version + " " + info.GoVersion
}
