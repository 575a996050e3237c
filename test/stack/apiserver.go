package stack

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/function-git-access/function-git-access/test/rig"
)

var errNotFound = errors.New("not found")

// An apiServer is reached over plain HTTPS. Dozens of scenarios poll at once,
// and starting kubectl for each look would starve the controllers.
type apiServer struct {
	client *http.Client
	// resources maps a Ref with no name or namespace to its resource.
	resources sync.Map
}

type resource struct {
	plural     string
	namespaced bool
}

func newAPIServer(config *tls.Config) *apiServer {
	return &apiServer{client: &http.Client{Transport: &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true}}}
}

func (a *apiServer) ready() error {
	_, err := a.send(http.MethodGet, "/readyz", "", "")
	return err
}

func (a *apiServer) send(method, path, contentType, body string) (string, error) {
	req, err := http.NewRequest(method, "https://"+apiAddress+path, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	req.Header.Set("Content-Type", contentType)
	return roundTrip(a.client, req)
}

// roundTrip returns the body of a successful answer.
func roundTrip(client *http.Client, req *http.Request) (string, error) {
	rsp, err := client.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = rsp.Body.Close() }()
	body, err := io.ReadAll(rsp.Body)
	switch {
	case rsp.StatusCode == http.StatusNotFound:
		return "", fmt.Errorf("%s %s: %w: %s", req.Method, req.URL.Path, errNotFound, body)
	case rsp.StatusCode >= http.StatusBadRequest:
		return "", fmt.Errorf("%s %s: %s: %s", req.Method, req.URL.Path, rsp.Status, body)
	}
	return string(body), err
}

// pathOf returns the path of an object, or of its collection if it has no name.
func (a *apiServer) pathOf(ref Ref) (string, error) {
	base := "/apis/" + ref.APIVersion
	if ref.APIVersion == "v1" {
		base = "/api/v1"
	}
	r, err := a.discover(base, Ref{APIVersion: ref.APIVersion, Kind: ref.Kind})
	if r.namespaced && ref.Namespace != "" {
		base += "/namespaces/" + ref.Namespace
	}
	return path.Join(base, r.plural, ref.Name), err
}

func (a *apiServer) discover(base string, kind Ref) (resource, error) {
	if known, ok := a.resources.Load(kind); ok {
		return known.(resource), nil
	}
	body, err := a.send(http.MethodGet, base, "", "")
	if err != nil {
		return resource{}, err
	}
	list, err := rig.Parse(body)
	if err != nil {
		return resource{}, err
	}
	for _, served := range list[0].Items("resources") {
		if served.Text("kind") == kind.Kind && !strings.Contains(served.Text("name"), "/") {
			r := resource{plural: served.Text("name"), namespaced: served.Get("namespaced").GetBoolValue()}
			a.resources.Store(kind, r)
			return r, nil
		}
	}
	return resource{}, fmt.Errorf("%s serves no %s", base, kind.Kind)
}
