package verify

import (
	"context"
	"fmt"
	"io"

	getter "github.com/hashicorp/go-getter"
)

// Limits on an archive.
const (
	maxArchiveSize  = 1 << 30
	maxArchiveFiles = 100_000
)

// Download fetches the source on stdin into dir, as the providers do. go-getter
// runs git with the process's own environment, so each download needs a process.
func Download(ctx context.Context, stdin io.Reader, dir string) error {
	source, err := io.ReadAll(stdin)
	if err != nil {
		return fmt.Errorf("cannot read the source: %w", err)
	}
	web := &getter.HttpGetter{MaxBytes: maxArchiveSize, Netrc: true}
	client := getter.Client{
		Ctx: ctx, Src: string(source), Dst: dir, Pwd: dir, Mode: getter.ClientModeDir,
		// The others would use the files or the cloud identity of this machine.
		Detectors:     []getter.Detector{new(getter.GitHubDetector), new(getter.GitLabDetector), new(getter.GitDetector)},
		Getters:       map[string]getter.Getter{"git": new(getter.GitGetter), "http": web, "https": web},
		Decompressors: getter.LimitedDecompressors(maxArchiveFiles, maxArchiveSize),
	}
	return client.Get()
}
