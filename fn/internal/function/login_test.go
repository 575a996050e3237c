package function_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

const (
	serviceAccount = "{\n\"type\": \"service_account\",\n\"private_key\": \"a\\nb\"\n}\n"
	keyOnOneLine   = `{"type": "service_account","private_key": "a\nb"}`
)

func dockerConfig(registry, entry string) string {
	return `{"auths": {"` + registry + `": {` + entry + `}}}`
}

func auth(pair string) string {
	return `"auth": "` + base64.StdEncoding.EncodeToString([]byte(pair)) + `"`
}

// listing returns a composer with one repository, and one credential whose scope that is.
func listing(t *testing.T, url, credential string, data keys) *rig.Composer {
	t.Helper()
	return fixture.Composer(t, rig.Composer{
		Input:       "argocd: {repositories: [{url: '" + url + "'}]}\ncredentials: [{name: git, " + credential + "}]",
		Credentials: map[string]keys{"git": data},
	})
}

func TestLoginsAsPeopleStoreThem(t *testing.T) {
	const registry, git, token = "oci://reg.test/acme/web", "https://h.test/acme/r.git", fixture.Token
	for name, tc := range map[string]struct {
		url, credential    string
		data               keys
		username, password string
	}{
		"JSONKey":      {registry, "", keys{"username": "_json_key", "password": serviceAccount}, "_json_key", keyOnOneLine},
		"JSONKeyAlone": {registry, "", keys{"key.json": serviceAccount}, "_json_key", keyOnOneLine},
		"JSONKeyNamed": {registry, ", keys: {password: k}", keys{"k": serviceAccount}, "_json_key", keyOnOneLine},
		"Docker":       {registry, "", keys{".dockerconfigjson": dockerConfig("reg.test", auth("u:p:q"))}, "u", "p:q"},
		"DockerPlain": {
			registry, "", keys{"c": dockerConfig("https://reg.test/v1/", `"username": "u", "password": "p"`)},
			"u", "p",
		},
		"DockerNamed": {registry, ", keys: {password: c}", keys{"c": dockerConfig("reg.test", auth("u:p"))}, "u", "p"},
		"DockerHub": {
			"oci://registry-1.docker.io/a/b", "",
			keys{"c": dockerConfig("https://index.docker.io/v1/", auth("u:p"))}, "u", "p",
		},
		"DockerFolders": {
			registry, "", keys{"c": `{"auths": {"reg.test/acme": {` + auth("u:p") + `}, "reg.test": {` + auth("x:y") + `}}}`},
			"u", "p",
		},
		"OldDocker":    {registry, "", keys{".dockercfg": `{"reg.test": {` + auth("u:p") + `}}`}, "u", "p"},
		"ECR":          {"oci://1.dkr.ecr.eu-west-1.amazonaws.com/a", "", keys{"token": token}, "AWS", token},
		"DeployToken":  {git, ", username: deployer", keys{"token": "gldt-x"}, "deployer", "gldt-x"},
		"JSONTwice":    {git, "", keys{"c": `"{\"username\": \"u\", \"token\": \"p\"}"`}, "u", "p"},
		"QuotedTwice":  {git, "", keys{"token": `"\"` + token + `\""`}, "x-access-token", token},
		"EchoFlag":     {git, "", keys{"token": "-n " + token + "\n"}, "x-access-token", token},
		"LiteralBreak": {git, "", keys{"password": `ghp_x\n`}, "x-access-token", "ghp_x"},
		"ZeroWidth":    {git, "", keys{"password": "\u200b" + token + "\u200b"}, "x-access-token", token},
		"ReallyEndsSo": {git, ", keys: {password: password}", keys{"password": `p\n`}, "x-access-token", `p\n`},
	} {
		t.Run(name, func(t *testing.T) {
			c := listing(t, tc.url, "scopes: ['"+tc.url+"']"+tc.credential, tc.data)
			got := only(t, settle(t, c).Role("repo")).Data()
			wantEqual(t, "the login", []string{tc.username, tc.password}, []string{got["username"], got["password"]})
		})
	}
}

func TestDockerConfigStatesItsRegistries(t *testing.T) {
	data := keys{".dockerconfigjson": dockerConfig("reg.test", auth("u:p"))}
	settle(t, listing(t, "oci://reg.test/a", "", data))
	wantRefused(t, listing(t, "oci://other.test/a", "", data), problem.NoCredential)
}

func TestWhatIsNoTokenNeverReplacesOne(t *testing.T) {
	for name, data := range map[string]keys{
		"SOPS":           {"token": "ENC[AES256_GCM,data:x,iv:y,type:str]"},
		"OnePassword":    {"password": "op://vault/item/field"},
		"Vals":           {"token": "ref+vault://a/b#c"},
		"EchoFlag":       {"password": "-n secret"},
		"OnlyTheFlag":    {"token": "-n \u200b"},
		"LiteralBreak":   {"password": `secret\n`},
		"JSONTwice":      {"password": `"{\"unknown\": 1}"`},
		"DeployToken":    {"token": "gldt-x"},
		"Header":         {"token": "Bearer x"},
		"Assignment":     {"token": "GITHUB_TOKEN=x"},
		"Masked":         {"password": "********"},
		"Reference":      {"token": "arn:aws:secretsmanager:eu-west-1:1:secret:x"},
		"URL":            {"token": "https://u:p@h.test"},
		"DockerHubToken": {"token": "dckr_pat_x"},
		"HelperKeepsIt":  {".dockerconfigjson": `{"auths": {"h.test": {}}, "credsStore": "desktop"}`},
	} {
		t.Run(name, func(t *testing.T) {
			c := listing(t, "https://h.test/r.git", "scopes: ['https://h.test']", keys{"token": fixture.Token})
			before := settle(t, c)
			c.Credentials["git"] = data
			sameDesired(t, before, wantWaiting(t, c, problem.SourceDamaged))
		})
	}
}

func TestCodeCommitPasswordNeedsItsUsername(t *testing.T) {
	const url = "https://git-codecommit.eu-west-1.amazonaws.com/v1/repos/r"
	c := listing(t, url, "scopes: ['"+url+"']", keys{"password": "p"})
	wantWaiting(t, c, problem.SourceDamaged, "add a username key")
	c.Credentials["git"]["username"] = "me-at-1"
	settle(t, c)
}

func TestGitHubAppAsksItsOwnHost(t *testing.T) {
	key := rig.NewKey(t, "-t", "rsa", "-b", "2048", "-m", "PEM").Private
	for _, tc := range []struct{ host, stored, want string }{
		{"github.com", "", ""},
		{"git.corp.test", "", "https://git.corp.test/api/v3"},
		{"acme.ghe.com", "", "https://api.acme.ghe.com"},
		{"git.corp.test", "https://api.corp.test", "https://api.corp.test"},
	} {
		c := listing(t, "https://"+tc.host+"/a/r.git", "scopes: ['https://"+tc.host+"']",
			keys{"githubAppID": "1", "githubAppPrivateKey": key, "githubAppBaseURL": tc.stored})
		wantEqual(t, tc.host, tc.want, only(t, settle(t, c).Role("repo")).Data()["githubAppEnterpriseBaseUrl"])
	}
}

func TestRemediesForURLsWork(t *testing.T) {
	key := keys{"identity": rig.NewKey(t).Private, "token": fixture.Token}
	const codeCommit = "git-codecommit.eu-west-1.amazonaws.com/v1/repos/r"
	for _, tc := range []struct{ typed, says, corrected string }{
		{"ssh://me@corp.test@h.test/r.git", "%40", "ssh://me%40corp.test@h.test/r.git"},
		{"ssh://" + codeCommit, "SSH_KEY_ID", "ssh://APKAEIBAERJR2EXAMPLE@" + codeCommit},
		{
			"https://h.test/api/v4/projects/acme%2Fcharts/packages/helm/stable", "project's number",
			"https://h.test/api/v4/projects/42/packages/helm/stable",
		},
	} {
		scopes := "scopes: ['" + tc.corrected + "']"
		wantRefused(t, listing(t, tc.typed, scopes, key), problem.InvalidURL, tc.says)
		settle(t, listing(t, tc.corrected, scopes, key))
	}
}

func TestHashIsNeverHashed(t *testing.T) {
	made, _ := bcrypt.GenerateFromPassword([]byte("pw"), bcrypt.MinCost)
	composer := func(password string) *rig.Composer {
		return fixture.Composer(t, rig.Composer{
			Input:   htpasswdOf("auth", "alice"),
			Cluster: rig.SecretManifest("namespace: vault, name: alice", keys{"username": "alice", "password": password}),
		})
	}
	for _, hash := range []string{
		string(made), "$apr1$r31.....$HqJZimcKQFAMYayBlzkrA/", "{SHA}VBPuJHI7uixaa6LQGWx4s+5GKNE=",
		"$6$salt$" + strings.Repeat("a", 86),
	} {
		for _, stored := range []string{hash, "alice:" + hash + "\n"} {
			wantEqual(t, "the file", "alice:"+hash+"\n", only(t, settle(t, composer(stored)).Role("htpasswd")).Data()["auth"])
		}
	}
	for _, damaged := range []string{
		string(made[:30]), "bob:" + string(made), `"` + string(made) + `"`, strings.ReplaceAll(string(made), "$", "$$"),
		"$argon2id$v=19$m=65536",
	} {
		wantWaiting(t, composer(damaged), problem.InvalidUser, "has a hash")
	}
}

func TestHtpasswdSecretGetsAType(t *testing.T) {
	typed := func(secretType string) string {
		return strings.Replace(htpasswdOf("auth", "alice"), "namespace: web,", "namespace: web, type: "+secretType+",", 1)
	}
	c := fixture.Composer(t, rig.Composer{Input: htpasswdOf("auth", "alice"), Cluster: userSecret("alice", "a")})
	before := settle(t, c)
	c.Input = typed("Opaque")
	sameDesired(t, before, settle(t, c))

	c.Input = typed("nginx.org/htpasswd")
	after := c.Reconcile(t)
	wantEqual(t, "the type", "nginx.org/htpasswd", only(t, after.Role("htpasswd")).Text("type"))
	wantEqual(t, "a new key, as a type cannot change", false, before.Keys("")[0] == after.Keys("")[0])
	c.Input = typed("kubernetes.io/basic-auth")
	wantRefused(t, c, problem.InvalidValue, "secret.type")
}
