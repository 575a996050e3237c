package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

var (
	booleanKeys = []string{
		"insecure", "insecureIgnoreHostKey", "enableLfs", "enableOCI", "insecureOCIForceHttp",
		"forceHttpBasicAuth", "useAzureWorkloadIdentity", "webhookManifestCacheWarmDisabled",
	}
	integerKeys = []string{"githubAppID", "githubAppInstallationID", "depth"}
	// exchangeKeys are credentials that Argo CD first trades for a token.
	exchangeKeys = []string{
		"githubAppPrivateKey",
		"gcpServiceAccountKey",
		"useAzureWorkloadIdentity",
		"azureServicePrincipalClientSecret",
	}
	// loginKeys are the keys that a template gives to a Secret with none.
	loginKeys = append(
		[]string{"username", "password", "bearerToken", "sshPrivateKey", "tlsClientCertData", "tlsClientCertKey"},
		exchangeKeys...)
)

// An argoSecret is one of Argo CD's repository Secrets or templates.
type argoSecret struct {
	secretType, namespace string
	data                  map[string]secret.Value
	// chart is set if it stands for an Application's source that names one.
	chart string
}

func readArgoSecret(object wire.Value) argoSecret {
	return argoSecret{secretType: secretType(object), namespace: idOf(object).Namespace, data: dataOf(object)}
}

func (a argoSecret) get(key string) string { return a.data[key].Reveal() }

func (a argoSecret) has(key string) bool {
	if slices.Contains(booleanKeys, key) {
		on, _ := strconv.ParseBool(a.get(key))
		return on
	}
	return a.data[key].IsSet()
}

func (v *verifier) indexArgoSecrets() {
	v.registered = map[string][]string{}
	for _, object := range v.manifests.objects {
		if object.Text("kind") == "ExternalSecret" {
			template := object.Get("spec", "target", "template", "data")
			url := argocd.NormalizeURL(template.Text("url"))
			v.registered[url] = append(v.registered[url], template.Text("project"))
		}
		switch t := secretType(object); {
		case isTemplateType(t):
			v.templates = append(v.templates, readArgoSecret(object))
		case t == api.TypeRepository:
			a := readArgoSecret(object)
			url := argocd.NormalizeURL(a.get("url"))
			v.registered[url] = append(v.registered[url], a.get("project"))
		}
	}
}

// inherit takes the login of the longest matching template, as Argo CD does.
func (a argoSecret) inherit(templates []argoSecret) {
	if slices.ContainsFunc(loginKeys, a.has) {
		return
	}
	var best argoSecret
	longest := 0
	for _, t := range templates {
		prefix := argocd.NormalizeURL(t.get("url"))
		sameUse := (t.secretType == api.TypeWriteTemplate) == (a.secretType == api.TypeWriteRepository)
		if sameUse && t.namespace == a.namespace && len(prefix) > longest &&
			strings.HasPrefix(argocd.NormalizeURL(a.get("url")), prefix) {
			best, longest = t, len(prefix)
		}
	}
	for _, key := range append([]string{"insecureOCIForceHttp"}, loginKeys...) {
		if best.has(key) {
			a.data[key] = best.data[key]
		}
	}
}

// badValue returns the first key that Argo CD cannot parse.
func (a argoSecret) badValue() (key, want string) {
	for _, key := range slices.Concat(booleanKeys, integerKeys) {
		if _, present := a.data[key]; !present {
			continue
		}
		if slices.Contains(booleanKeys, key) {
			if _, err := strconv.ParseBool(a.get(key)); err != nil {
				return key, "true or false"
			}
		} else if _, err := strconv.ParseInt(a.get(key), 10, 64); err != nil {
			return key, "a whole number"
		}
	}
	return "", ""
}
