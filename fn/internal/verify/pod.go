package verify

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A pod gives git what the provider would give it for one Workspace.
type pod struct {
	manifests *Manifests
	workspace wire.Value
	provider  api.Provider
	config    api.ID
}

func newPod(m *Manifests, workspace wire.Value) pod {
	w, _ := api.View(workspace).AsWorkspace()
	return pod{manifests: m, workspace: workspace, provider: w.Provider, config: w.Config(idOf(workspace).Namespace)}
}

// file returns a file that a config mounts, or else why that is not known.
func (p pod) file(config api.ID, name string) (content secret.Value, doubt string) {
	object := p.manifests.find(config)
	if !object.Exists() {
		return content, config.String() + " is not in the input"
	}
	for _, f := range api.View(object).ConfigSpec().Files(config.Namespace) {
		switch {
		case f.Name != name:
		case f.Source == v1alpha1.SourceSecret:
			content, doubt = p.secretKey(f.From.Secret(), f.From.Key)
		case f.Source == v1alpha1.SourceNone:
			content, doubt = secret.Value{}, ""
		default:
			content, doubt = secret.Value{}, config.String()+" takes "+name+" from the provider's pod"
		}
	}
	return content, doubt
}

func (p pod) secretKey(id api.ID, key string) (content secret.Value, doubt string) {
	object := p.manifests.find(id)
	if !object.Exists() {
		return content, id.String() + " is not in the input"
	}
	return dataOf(object)[key], ""
}

// setup returns git's setup, and what it had to leave out. The Workspace's env
// reaches only nested modules.
func (p pod) setup(s *sandbox, ca string, nested bool) (g gitSetup, doubt string) {
	store, doubt := p.file(p.config, gitconfig.StoreFile)
	// As in the provider's image, the store is in the home directory's configuration.
	helper := "store --file=" + gitconfig.Quote(s.write(store.Reveal()))
	g.env = append(g.env, "GIT_CONFIG_GLOBAL="+s.write("[credential]\nhelper = "+strconv.Quote(helper)+"\n"))
	if g.trust(s, ca); nested {
		doubt = cmp.Or(doubt, p.addEnv(s, &g))
	}
	return g, doubt
}

var (
	rewriteSetting     = regexp.MustCompile(`(?i)^url\..+\.insteadof$`)
	helperSetting      = regexp.MustCompile(`(?i)^credential\.(.+\.)?helper$`)
	certificateSetting = regexp.MustCompile(`(?i)^http\.(.+\.)?ssl(cainfo|cert|key)$`)
)

// addEnv takes from the Workspace's env only the settings that can neither run
// a command nor read a file of this machine.
func (p pod) addEnv(s *sandbox, g *gitSetup) (doubt string) {
	env, doubt := p.env()
	for name, value := range env {
		switch {
		case strings.HasPrefix(name, gitconfig.UsernameVariable), strings.HasPrefix(name, gitconfig.PasswordVariable):
			g.env = append(g.env, name+"="+value)
		case name == "GIT_ASKPASS" || name == "GIT_CONFIG_PARAMETERS" || name == "GIT_CONFIG_GLOBAL":
			doubt = "the Workspace's env configures git in a way that is not applied here"
		}
	}
	if netrc, _ := p.file(p.config, env["NETRC"]); netrc.IsSet() {
		g.env = append(g.env, "NETRC="+s.write(netrc.Reveal()))
	}
	count, _ := strconv.Atoi(env[gitconfig.CountVariable])
	for i := range min(count, len(env)) {
		key, value := env[gitconfig.KeyVariable+strconv.Itoa(i)], env[gitconfig.ValueVariable+strconv.Itoa(i)]
		switch {
		case rewriteSetting.MatchString(key), helperSetting.MatchString(key) && (value == "" || gitconfig.IsHelper(value)):
			g.set(key, value)
		case certificateSetting.MatchString(key):
			if content, _ := p.file(p.config, value); content.IsSet() {
				g.set(key, s.write(content.Reveal()))
			}
		default:
			doubt = "the Workspace's env has a git setting that could run a command, which is not applied here"
		}
	}
	return doubt
}

func (p pod) env() (env map[string]string, doubt string) {
	env = map[string]string{}
	for _, variable := range p.workspace.Get("spec", "forProvider", "env").Items() {
		name, ref := variable.Text("name"), variable.Get("secretKeyRef")
		if !strings.HasPrefix(name, gitconfig.VariablePrefix) && name != "NETRC" {
			continue
		}
		if env[name], _ = variable.Get("value").Scalar(); env[name] == "" && ref.Exists() {
			value, missing := p.secretKey(
				api.SecretID(cmp.Or(idOf(p.workspace).Namespace, ref.Text("namespace")), ref.Text("name")),
				ref.Text("key"),
			)
			env[name], doubt = value.Reveal(), cmp.Or(doubt, missing)
		}
	}
	return env, doubt
}

func (p pod) hasLogin(config api.ID, repo giturl.URL) bool {
	store, _ := p.file(config, gitconfig.StoreFile)
	for _, login := range gitconfig.ParseStore(store) {
		if login.Origin.Origin() == repo.Origin() {
			return true
		}
	}
	return false
}

// whyNoLogin explains git's "could not read Username".
func (p pod) whyNoLogin(repo giturl.URL) verdict {
	if p.hasLogin(p.config, repo) {
		return failed("git skips this host's line in the .git-credentials of "+p.config.String(),
			"write https://USER:TOKEN@HOST, percent-encoded, with no CR or spaces, and leave any user@ out of the source")
	}
	for _, f := range api.View(p.manifests.find(p.config)).ConfigSpec().Files(p.config.Namespace) {
		id, key := f.From.Secret(), f.From.Key
		source := p.manifests.find(id)
		if f.Name != gitconfig.StoreFile || !source.Exists() {
			continue
		}
		if outcome, ok := checkEncoding(source); !ok {
			return outcome
		}
		if _, ok := dataOf(source)[key]; !ok {
			return failed(id.String()+" has no key "+key+", so the provider writes an empty .git-credentials",
				"correct the secretRef of "+p.config.String())
		}
	}
	cause := "wrong ProviderConfig: " + p.config.String() + " mounts no .git-credentials line for this host"
	for _, object := range p.manifests.objects {
		if id := idOf(object); strings.HasSuffix(id.Kind, v1alpha1.KindProviderConfig) && p.hasLogin(id, repo) {
			return failed(cause, id.String()+
				" has one, and may have another backend; add a credential whose scope covers this URL")
		}
	}
	return failed(cause, "add a credential whose scope covers this URL")
}
