package main

import (
	"fmt"
	"os"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
)

type normalizeCommand struct {
	Sources    []string `arg:"" help:"Module sources, as in a Remote Workspace." name:"source"`
	Block      bool     `help:"Read them as the sources of module blocks."`
	Entrypoint bool     `help:"Read them for a Workspace that has an entrypoint."`
	Token      bool     `help:"Read them as if a token's scope covered them."`
}

// Run prints each result on standard output and the reasons on standard
// error, so that a script can use the results.
func (c *normalizeCommand) Run() error {
	options := modsource.Options{
		Block:      c.Block,
		Entrypoint: c.Entrypoint,
		InScope:    func(giturl.URL) bool { return c.Token },
	}
	refused := 0
	for _, typed := range c.Sources {
		source, err := modsource.Normalize(typed, options)
		if err != nil {
			refused++
			fmt.Fprintln(os.Stderr, giturl.Quote(typed), err)
			continue
		}
		if c.Token {
			source = source.WithToken(forge.HTTPSOnAnyScope(source.Repo))
		}
		fmt.Println(source)
		if len(source.Changes) == 0 {
			source.Changes = []string{"unchanged"}
		}
		for _, change := range source.Changes {
			fmt.Fprintln(os.Stderr, "  "+change)
		}
	}
	if refused > 0 {
		return fmt.Errorf("%d refused", refused)
	}
	return nil
}
