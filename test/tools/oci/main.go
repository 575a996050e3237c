// Command oci does the two jobs of packaging that usually need Docker.
//
//	oci image BINARY ARCH TARBALL   write the runtime image
//	oci registry ADDRESS            serve an in-memory registry, for tests
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"log"
	"net/http"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

const binaryName = "function-git-access"

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 4 && args[0] == "image":
		err = writeImage(args[1], args[2], args[3])
	case len(args) == 2 && args[0] == "registry":
		err = http.ListenAndServe(args[1], registry.New())
	default:
		err = errors.New("usage: oci image BINARY ARCH TARBALL | oci registry ADDRESS")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// writeImage makes what the Dockerfile makes. It records no time, so the same
// binary gives the same image.
func writeImage(binary, arch, out string) error {
	layer, err := layerOf(binary)
	if err != nil {
		return err
	}
	img, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: arch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint:   []string{"/" + binaryName},
			User:         "2000:2000",
			ExposedPorts: map[string]struct{}{"9443/tcp": {}},
		},
	})
	if err != nil {
		return err
	}
	if img, err = mutate.AppendLayers(img, layer); err != nil {
		return err
	}
	return tarball.WriteToFile(out, name.MustParseReference(binaryName+":runtime"), img)
}

func layerOf(binary string) (v1.Layer, error) {
	content, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	if err := w.WriteHeader(&tar.Header{Name: binaryName, Mode: 0o555, Size: int64(len(content))}); err != nil {
		return nil, err
	}
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(
		func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil },
	)
}
