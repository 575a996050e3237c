package function

import (
	"strings"
	"testing"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/function-git-access/function-git-access/test/rig"
)

// farSecret evaluates an ExternalSecret's template as External Secrets does:
// each key by itself, with sprig, on the store's values.
func farSecret(t *testing.T, external rig.Object, store keys) (keys, error) {
	t.Helper()
	data := keys{}
	for key, text := range external.At("spec.target.template.data").GetFields() {
		parsed, err := template.New(key).Option("missingkey=error").Funcs(sprig.TxtFuncMap()).Parse(text.GetStringValue())
		if err != nil {
			t.Fatal(err)
		}
		var value strings.Builder
		if err := parsed.Execute(&value, store); err != nil {
			return nil, err
		}
		data[key] = value.String()
	}
	return data, nil
}

func TestTravellingCredential(t *testing.T) {
	const name, ssh = `{{ .password }} "x"`, "git@gitlab.com:acme/r.git"
	key, rsa := rig.NewKey(t).Private, strings.TrimSpace(rig.NewKey(t, "-t", "rsa", "-b", "2048", "-m", "PEM").Private)
	const appKeys = "keys: {githubAppPrivateKey: pem, githubAppID: id}"
	for title, tc := range map[string]struct {
		url, source, credential string
		store, want             keys
	}{
		"Basic":        {network, "", "", keys{"username": "u\n", "password": token + "\r\n"}, keys{"username": "u", "password": token}},
		"Token":        {network, "", "", keys{"token": token}, keys{"username": "oauth2", "password": token}},
		"Plain":        {network, ", plain: true", "username: u", keys{"token": token + "\n"}, keys{"username": "u", "password": token}},
		"Keys":         {network, "", "keys: {password: a.b}", keys{"a.b": token}, keys{"username": "oauth2", "password": token}},
		"SSH":          {ssh, "", "", keys{"sshPrivateKey": strings.ReplaceAll(key, "\n", `\n`), "password": token}, keys{"sshPrivateKey": strings.TrimSpace(key)}},
		"GitHubApp":    {network, "", appKeys, keys{"pem": rsa, "id": "12\n"}, keys{"githubAppPrivateKey": rsa, "githubAppID": "12"}},
		"AppIDUnnamed": {network, "", "keys: {githubAppPrivateKey: pem}", keys{"pem": rsa, "githubAppID": "1"}, keys{"githubAppPrivateKey": rsa, "githubAppID": "1"}},
		"KeyAsToken":   {network, ", plain: true", "", keys{"token": strings.ReplaceAll(key, "\n", " ")}, nil},
		"TwoLines":     {network, "", "", keys{"token": "a\nb"}, nil},
		"Variable":     {network, "", "", keys{"token": "${TOKEN}"}, nil},
		"TruncatedKey": {ssh, "", "", keys{"identity": key[:200]}, nil},
		"EncryptedKey": {ssh, "", "", keys{"identity": rig.NewKey(t, "-a", "1", "-N", "passphrase").Private}, nil},
		"BadAppID":     {network, "", appKeys, keys{"pem": rsa, "id": "1.2e+07"}, nil},
		"Empty":        {network, "", "", keys{"username": "u"}, nil},
		"Placeholder":  {network, "", "", keys{"password": "<path:a#b>"}, nil},
	} {
		t.Run(title, func(t *testing.T) {
			rsp := run(t, rig.Composer{XR: namespacedXR("name: " + rig.Quote(name)), Input: "credentials: [{name: git, scopes: ['" + tc.url + "'], " +
				"from: {externalSecret: {storeRef: {name: s}, key: k" + tc.source + "}}, " + tc.credential + "}]\n" +
				"argocd: {repositories: [{url: '" + tc.url + "', name: $(xr.spec.name)}], via: {providerKubernetes: {providerConfigRef: {name: far}}}}"})
			external := only(t, rsp.Role("repo")).At("spec.forProvider.manifest")
			wantEqual(t, "label", "repository", external.Text("spec.target.template.metadata.labels[argocd.argoproj.io/secret-type]"))
			got, err := farSecret(t, external, tc.store)
			if tc.want == nil {
				if err == nil || !strings.Contains(err.Error(), "the store has no valid") {
					t.Errorf("want the template to fail, got %v", err)
				}
				return
			}
			tc.want["type"], tc.want["url"], tc.want["name"] = "git", tc.url, name
			wantEqual(t, "data", tc.want, got)
		})
	}
}
