// Package gogetter runs go-getter. It is apart from package rig, so that `make render` need not compile the cloud SDKs.
package gogetter

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	getter "github.com/hashicorp/go-getter"
)

// Download fetches a root module as the providers do: into a directory that
// already exists. The source has to be on loopback.
func Download(tb testing.TB, source string) (dir string, err error) {
	tb.Helper()
	// The cases name public forges, and a fault in the code under test could leave one in the source.
	address, err := url.Parse(strings.TrimPrefix(source, "git::"))
	if err != nil || !net.ParseIP(address.Hostname()).IsLoopback() {
		tb.Fatalf("refusing to download %q, which is not on loopback", source)
	}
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
