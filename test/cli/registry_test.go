package cli

import (
	"net/http"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

func TestVerifyRegistries(t *testing.T) {
	forge := rig.NewForge(t)
	forge.Mux.HandleFunc("/v2/", func(w http.ResponseWriter, r *http.Request) {
		switch username, password, _ := r.BasicAuth(); {
		case username != login.Username || password != login.Password:
			w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/v2/" || r.URL.Path == "/v2/acme/web/tags/list":
			_, _ = w.Write([]byte(`{"tags": ["1.0.0"]}`))
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	})
	secret := func(secretType, kind, url, password string) string {
		return argoSecret(secretType,
			keys{"type": kind, "url": url, "enableOCI": "true", "username": "u", "password": password})
	}
	chart := func(folder, name string) string {
		return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: NAME, namespace: argocd}, " +
			"spec: {source: {repoURL: '" + forge.Host() + folder + "', chart: " + name + "}}}\n"
	}
	verifyAll(t, "", []check{
		{secret("repository", "helm", forge.Host()+"/one", token), "ok"},
		{secret("repository", "helm", forge.Host()+"/two", "wrong"), "failed wrong token"},
		{secret("repository", "oci", "oci://"+forge.Host()+"/acme/web", token), "ok"},
		{secret("repository", "oci", "oci://"+forge.Host()+"/acme/gone", token), "failed no such repository"},
		{secret("repo-creds", "helm", forge.Host()+"/acme", token), "unchecked"},
		{chart("/acme", "web"), "ok"},
		{chart("/other", "web"), "failed it needs a login"},
	}, nil, "--ca-file", forge.CAFile)
}

func TestVerifyFetchesAsTheURLsUser(t *testing.T) {
	forge := rig.NewForge(t)
	forge.AddRepository("acme/r.git", login, keys{"a": ""})
	as := func(user string) string {
		url := strings.Replace(forge.URL, "://", "://"+user+"@", 1) + "/acme/r.git"
		return argoSecret("repository", keys{"url": url, "username": login.Username, "password": token})
	}
	verifyAll(t, "", []check{
		{as(login.Username), "ok"},
		{as("alice"), "failed Argo CD fetches as the URL's user"},
	}, nil, "--ca-file", forge.CAFile)
}
