// Package gogetter runs go-getter. It is apart from package rig, so that `make render` need not compile the cloud SDKs.
package gogetter

import (
	"crypto/tls"
	"net/http"
	"testing"

	getter "github.com/hashicorp/go-getter"
)

// Download fetches a root module as the providers do: into a directory that
// already exists.
func Download(tb testing.TB, source string) (dir string, err error) {
	tb.Helper()
	dir = tb.TempDir()
	// Go reads its CAs once, so the HTTP getter cannot be given each forge's.
	web := &getter.HttpGetter{
		Client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}},
	}
	client := getter.Client{
		Src: source, Dst: dir, Pwd: dir, Mode: getter.ClientModeDir,
		Getters: map[string]getter.Getter{"git": new(getter.GitGetter), "https": web},
	}
	return dir, client.Get()
}
