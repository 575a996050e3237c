package serve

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

// Version names the release, and the Go that built it.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok:
		return "function-git-access " + version
	case version == "":
		return "function-git-access " + info.Main.Version + " " + info.GoVersion
	}
	return "function-git-access " + version + " " + info.GoVersion
}

// Main parses the arguments into some commands, and runs the chosen one until a signal comes.
func Main[V any](commands *V, name, description string) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	parsed := kong.Parse(commands, kong.Name(name), kong.Vars{"version": Version()}, kong.BindFor(ctx),
		kong.Description(description+"\n\nWith no command it serves; \"serve --help\" lists the flags for that."))
	parsed.FatalIfErrorf(parsed.Run())
}
