package verify

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/function-git-access/function-git-access/fn/internal/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

var (
	booleanKeys = []string{
		"insecure", "insecureIgnoreHostKey", "enableLfs", "enableOCI", "insecureOCIForceHttp",
		"forceHttpBasicAuth", "useAzureWorkloadIdentity", "webhookManifestCacheWarmDisabled",
	}
	integerKeys = []string{"githubAppID", "githubAppInstallationID", "depth"}
	// exchangeKeys are credentials that Argo CD first trades for a token.
	exchangeKeys = []string{"githubAppPrivateKey", "gcpServiceAccountKey", "useAzureWorkloadIdentity", "azureServicePrincipalClientSecret"}
	// loginKeys are the keys that a template gives to a Secret with none.
	loginKeys = append([]string{"username", "password", "bearerToken", "sshPrivateKey", "tlsClientCertData", "tlsClientCertKey"}, exchangeKeys...)
)

// An argoSecret is one of Argo CD's repository Secrets or templates.
type argoSecret struct {
	secretType, namespace string
	data                  map[string]secret.Value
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

func findTemplates(m *Manifests) []argoSecret {
	var templates []argoSecret
	for _, object := range m.objects {
		if isTemplateType(secretType(object)) {
			templates = append(templates, readArgoSecret(object))
		}
	}
	return templates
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
		sameUse := (t.secretType == argocd.TypeWriteTemplate) == (a.secretType == argocd.TypeWriteRepository)
		if sameUse && t.namespace == a.namespace && len(prefix) > longest && strings.HasPrefix(argocd.NormalizeURL(a.get("url")), prefix) {
			best, longest = t, len(prefix)
		}
	}
	for _, key := range loginKeys {
		a.data[key] = best.data[key]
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

func (v *verifier) checkArgoSecret(ctx context.Context, s *sandbox, object wire.Value) {
	a := readArgoSecret(object)
	v.report(idOf(object).String(), a.get("url"), v.tryArgoSecret(ctx, s, a))
}

func (v *verifier) tryArgoSecret(ctx context.Context, s *sandbox, a argoSecret) verdict {
	if key, want := a.badValue(); key != "" {
		return failed("Argo CD cannot parse "+key+", which can break every Application", "write "+want+" with no line break, or remove the key")
	}
	if isTemplateType(a.secretType) {
		return unchecked("a template names no repository", "it is tried for each repository Secret that inherits from it")
	}
	if a.get("type") == v1alpha1.TypeOCI || a.has("enableOCI") {
		return unchecked("OCI registries are not tried", "")
	}
	a.inherit(v.templates)
	repo, err := giturl.Parse(a.get("url"))
	if err != nil {
		return failed("the url "+err.Error(), "")
	}
	for _, key := range []string{"url", "username", "password", "bearerToken"} {
		if strings.ContainsAny(a.get(key), "\r\n") {
			return failed(key+" has a line break, which Argo CD sends as it stands", "store it without one (echo -n)")
		}
	}
	hasToken := a.has("password") || a.has("bearerToken")
	host, _, _ := strings.Cut(repo.Host, ":")
	ca := strings.TrimSpace(v.CA + "\n" + v.manifests.configMap(a.namespace, "argocd-tls-certs-cm").Text(host))
	switch {
	case repo.Scheme == giturl.SSH && (hasToken || !a.has("sshPrivateKey")):
		return failed("an SSH URL needs an SSH key and no password, which would win over it", "keep sshPrivateKey alone")
	case repo.Scheme == giturl.SSH:
		return v.listOverSSH(ctx, s, a)
	case !hasToken && a.has("sshPrivateKey"):
		return failed("an SSH key does not work with an HTTP URL", "use the SSH URL, or a token")
	case !hasToken && slices.ContainsFunc(exchangeKeys, a.has):
		return unchecked("Argo CD trades this credential for a token, which is not done here", "")
	case a.get("type") == v1alpha1.TypeHelm:
		return v.readHelmIndex(ctx, a, ca)
	}
	return listRemote(ctx, s, a, httpSetup(s, a, ca))
}

func listRemote(ctx context.Context, s *sandbox, a argoSecret, g gitSetup) verdict {
	return verdicts[s.run(ctx, g, "", "git", "ls-remote", "--", a.get("url"), "HEAD")]
}

func (a argoSecret) username() string { return cmp.Or(a.get("username"), "x-access-token") }

func httpSetup(s *sandbox, a argoSecret, ca string) gitSetup {
	var g gitSetup
	g.trust(s, ca)
	g.set("http.followRedirects", "false")
	switch {
	case a.has("bearerToken"):
		g.set("http.extraHeader", "Authorization: Bearer "+a.get("bearerToken"))
	case a.has("password"):
		g.set("credential.helper", gitconfig.Helper(0))
		g.env = append(g.env, gitconfig.UsernameVariable+"0="+a.username(), gitconfig.PasswordVariable+"0="+a.get("password"))
	}
	if a.has("tlsClientCertData") && (a.has("password") || a.has("bearerToken")) {
		g.set("http.sslCert", s.write(a.get("tlsClientCertData")))
		g.set("http.sslKey", s.write(a.get("tlsClientCertKey")))
	}
	if a.has("insecure") {
		g.set("http.sslVerify", "false")
	}
	return g
}

// listOverSSH needs both of Argo CD's readers to take the key: Go's and ssh.
func (v *verifier) listOverSSH(ctx context.Context, s *sandbox, a argoSecret) verdict {
	if _, err := ssh.ParsePrivateKey([]byte(a.get("sshPrivateKey"))); err != nil {
		return verdicts[damagedKey]
	}
	strict := "yes"
	if a.has("insecure") || a.has("insecureIgnoreHostKey") {
		strict = "no"
	}
	hosts := v.KnownHosts + "\n" + v.manifests.configMap(a.namespace, "argocd-ssh-known-hosts-cm").Text("ssh_known_hosts")
	command := "ssh -F none -o BatchMode=yes -o IdentitiesOnly=yes -o IdentityAgent=none -o GlobalKnownHostsFile=none" +
		" -o StrictHostKeyChecking=" + strict + " -o " + gitconfig.Quote("UserKnownHostsFile="+strconv.Quote(s.write(hosts))) +
		" -i " + gitconfig.Quote(s.write(a.get("sshPrivateKey")+"\n"))
	return listRemote(ctx, s, a, gitSetup{ssh: true, env: []string{"GIT_SSH_COMMAND=" + command}})
}
