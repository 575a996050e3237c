package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/function-git-access/function-git-access/fn/internal/verify"
)

type verifyCommand struct {
	Files      []string             `arg:"" help:"Manifests, as YAML or JSON. - reads standard input." name:"file"`
	Output     string               `default:"text" enum:"text,json" help:"text, or json for one object a line." short:"o"`
	Timeout    time.Duration        `default:"1m" help:"The time limit for each download or listing."`
	Parallel   int                  `default:"8" help:"How many checks run at once."`
	CAFile     kong.FileContentFlag `help:"The CAs that the pods trust, in PEM." name:"ca-file" placeholder:"FILE"`
	KnownHosts kong.FileContentFlag `help:"The SSH host keys that Argo CD knows." placeholder:"FILE"`
}

func (c *verifyCommand) Validate() error {
	if c.Parallel < 1 || c.Timeout <= 0 {
		return errors.New("--parallel and --timeout must be positive")
	}
	return nil
}

func (c *verifyCommand) Run(ctx context.Context) error {
	manifests := &verify.Manifests{}
	for _, name := range c.Files {
		if err := read(manifests, name); err != nil {
			return err
		}
	}
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot find this program: %w", err)
	}
	failures, err := verify.Run(ctx, manifests, verify.Options{
		Timeout: c.Timeout, Parallel: c.Parallel, JSON: c.Output == "json",
		CA: string(c.CAFile), KnownHosts: string(c.KnownHosts), Downloader: []string{self, "download"},
	}, os.Stdout)
	if err == nil && failures > 0 {
		return fmt.Errorf("%d failed", failures)
	}
	return err
}

func read(into *verify.Manifests, name string) error {
	if name == "-" {
		return into.Read("standard input", os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory; name the files in it", name)
	}
	return into.Read(name, file)
}

// downloadCommand is the process that verify starts for each download.
type downloadCommand struct {
	Dir string `arg:""`
}

func (c *downloadCommand) Run(ctx context.Context) error {
	return verify.Download(ctx, os.Stdin, c.Dir)
}
