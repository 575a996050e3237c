package api

import (
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// GitHubGeneratorID identifies a GithubAccessToken.
func GitHubGeneratorID(namespace, name string) ID {
	return ID{
		APIVersion: "generators.external-secrets.io/v1alpha1", Kind: "GithubAccessToken", Namespace: namespace, Name: name,
	}
}

// A GitHubGenerator has External Secrets mint tokens that can only read.
type GitHubGenerator struct {
	Header
	// URL is empty for github.com's API.
	URL, AppID, InstallationID string
	// Repositories is empty for all of the installation's.
	Repositories []string
	// Key is in the generator's own namespace.
	Key SecretKey
}

func (g GitHubGenerator) writeContent(w *wire.Writer, _ Meta) {
	w.Object("spec", func() {
		w.Text("url", g.URL)
		w.Text("appID", g.AppID)
		w.Text("installID", g.InstallationID)
		w.Object("permissions", func() { w.Text("contents", "read") })
		if len(g.Repositories) > 0 {
			w.Value("repositories", wire.List(appendNew(nil, g.Repositories...)...))
		}
		w.Object("auth", func() { w.Object("privateKey", func() { g.Key.write(w, "secretRef") }) })
	})
}
