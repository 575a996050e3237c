// Command function-git-access-server is what the package holds. It only serves, so that the pod
// which sees every credential links nothing that downloads.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/function-git-access/function-git-access/fn/internal/serve"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve serve.Command `cmd:"" default:"withargs" help:"Serve the function. This is the default."`
}

func main() {
	serve.Main(&cli{}, "function-git-access-server",
		"The server of function-git-access. For verify and normalize, run the program function-git-access.")
}
