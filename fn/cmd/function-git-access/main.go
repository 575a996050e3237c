// Command function-git-access is a Crossplane composition function that gives Terraform Workspaces
// and Argo CD access to private repositories, with the commands that help to try it.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/function-git-access/function-git-access/fn/internal/serve"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve     serve.Command    `cmd:"" default:"withargs" help:"Serve the function. This is the default."`
	Verify    verifyCommand    `cmd:"" help:"Try every Workspace and Argo CD repository in some manifests."`
	Normalize normalizeCommand `cmd:"" help:"Print what module sources become, and why."`
	Download  downloadCommand  `cmd:"" hidden:""`
}

func main() {
	serve.Main(&cli{}, "function-git-access",
		"A Crossplane composition function that gives Terraform Workspaces and Argo CD access to private repositories.")
}
