// Command argocd runs the three parts of Argo CD that turn an Application into
// a sync. Argo CD's own main links its API server and CLI too, which would
// double the build.
package main

import (
	"log"
	"os"

	controller "github.com/argoproj/argo-cd/v3/cmd/argocd-application-controller/commands"
	askpass "github.com/argoproj/argo-cd/v3/cmd/argocd-git-ask-pass/commands"
	reposerver "github.com/argoproj/argo-cd/v3/cmd/argocd-repo-server/commands"
	"github.com/spf13/cobra"
)

func main() {
	commands := map[string]func() *cobra.Command{
		"argocd-application-controller": controller.NewCommand,
		"argocd-repo-server":            reposerver.NewCommand,
		"argocd-git-ask-pass":           askpass.NewCommand,
	}
	// The repo-server sets this variable when git calls back for a password.
	name := os.Getenv("ARGOCD_BINARY_NAME")
	newCommand, known := commands[name]
	if !known {
		log.Fatalf("ARGOCD_BINARY_NAME is %q, which is not built in", name)
	}
	if err := newCommand().Execute(); err != nil {
		log.Fatal(err)
	}
}
