package verify

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/consumer/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

func (v *verifier) checkArgoSecret(ctx context.Context, s *sandbox, object wire.Value) {
	a := readArgoSecret(object)
	outcome, ok := checkEncoding(object)
	if ok {
		outcome = v.tryArgoSecret(ctx, s, a)
	}
	v.report(idOf(object).String(), a.get("url"), outcome)
}

// checkApplication tries the repositories that have no Secret, and so no check
// of their own.
func (v *verifier) checkApplication(ctx context.Context, s *sandbox, object wire.Value) {
	id := idOf(object)
	application, _ := api.View(object).AsApplication()
	for _, source := range application.Sources() {
		projects := v.registered[argocd.NormalizeURL(source.URL)]
		if slices.Contains(projects, "") || slices.Contains(projects, source.Project) {
			continue
		}
		a := argoSecret{
			namespace: id.Namespace, chart: source.Chart,
			data: map[string]secret.Value{"url": secret.New(source.URL), "type": secret.New(source.Type)},
		}
		if strings.HasPrefix(source.URL, ociScheme) {
			a.data["type"], a.chart = secret.New(v1alpha1.TypeOCI), ""
		}
		a.inherit(v.templates)
		var outcome verdict
		switch repo, _ := giturl.Parse(source.URL); {
		case strings.Contains(source.URL, "{{"):
			outcome = unchecked("its URL is a template", "")
		case repo.Scheme == giturl.SSH && !a.has("sshPrivateKey"):
			outcome = noSecret
		default:
			if outcome = v.tryArgoSecret(ctx, s, a); outcome == verdicts[noLogin] {
				outcome = noSecret
			}
		}
		v.report(id.String(), source.URL, outcome)
	}
}

var noSecret = failed("it needs a login, and no Secret in the input serves this URL in its project",
	"add a credential whose scope covers it, or add its Secret to the input")

const ociScheme = "oci://"

func (v *verifier) tryArgoSecret(ctx context.Context, s *sandbox, a argoSecret) verdict {
	if key, want := a.badValue(); key != "" {
		return failed("Argo CD cannot parse "+key+", which can break every Application",
			"write "+want+" with no line break, or remove the key")
	}
	if isTemplateType(a.secretType) {
		return unchecked("a template names no repository", "it is tried for each repository Secret that inherits from it")
	}
	if !slices.Contains([]string{"", v1alpha1.TypeGit, v1alpha1.TypeHelm, v1alpha1.TypeOCI}, a.get("type")) {
		return failed("its type is unknown", "write git, helm or oci")
	}
	a.inherit(v.templates)
	repo, err := giturl.Parse(a.get("url"))
	if errors.Is(err, giturl.ErrNoScheme) && a.get("type") == v1alpha1.TypeHelm {
		repo, err = giturl.Parse(ociScheme + a.get("url"))
	}
	if err != nil {
		return failed("the url "+err.Error(), "")
	}
	for _, key := range []string{"url", "username", "password", "bearerToken"} {
		if strings.ContainsAny(a.get(key), "\r\n") {
			return failed(key+" has a line break, which Argo CD sends as it stands", "store it without one (echo -n)")
		}
	}
	hasToken := a.has("password") || a.has("bearerToken")
	host, _ := giturl.SplitPort(repo.Host)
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
	case repo.Scheme == giturl.OCI:
		return v.tryRegistry(ctx, a, repo, ca)
	case a.get("type") == v1alpha1.TypeHelm:
		return v.readHelmIndex(ctx, a, ca)
	}
	return listOverHTTP(ctx, s, a, repo, ca)
}

// listOverHTTP logs in twice if the URL has a user. Argo CD lists refs as the Secret's
// user, and fetches as the URL's.
func listOverHTTP(ctx context.Context, s *sandbox, a argoSecret, repo giturl.URL, ca string) verdict {
	outcome := listRemote(ctx, s, a, httpSetup(s, a, ca))
	user, _ := url.PathUnescape(repo.User)
	if outcome.Status != OK || user == "" || user == a.username() || !a.has("password") || a.has("forceHttpBasicAuth") {
		return outcome
	}
	a.data = maps.Clone(a.data)
	a.data["username"] = secret.New(user)
	if listRemote(ctx, s, a, httpSetup(s, a, ca)).Status != OK {
		return failed("Argo CD fetches as the URL's user, for whom the host refuses this password",
			"remove the user and its @ from the URL")
	}
	return outcome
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
		g.set("credential.helper", gitconfig.Helper("0"))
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
		" -o StrictHostKeyChecking=" + strict +
		" -o " + gitconfig.Quote("UserKnownHostsFile="+strconv.Quote(s.write(hosts))) +
		" -i " + gitconfig.Quote(s.write(a.get("sshPrivateKey")+"\n"))
	return listRemote(ctx, s, a, gitSetup{ssh: true, env: []string{"GIT_SSH_COMMAND=" + command}})
}
