package deliver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

type keys = map[string]string

func TestTravellingCredential(t *testing.T) {
	const name, ssh = `{{ .password }} "x"`, "git@gitlab.com:acme/r.git"
	key, rsa := rig.NewKey(t).Private, strings.TrimSpace(rig.NewKey(t, "-t", "rsa", "-b", "2048", "-m", "PEM").Private)
	const appKeys = "keys: {githubAppPrivateKey: pem, githubAppID: id}"
	for title, tc := range map[string]struct {
		url, source, credential string
		store, want             keys
	}{
		"Basic": {
			fixture.Network, "", "", keys{"username": "u\n", "password": fixture.Token + "\r\n"},
			keys{"username": "u", "password": fixture.Token},
		},
		"Token": {
			fixture.Network, "", "", keys{"token": fixture.Token}, keys{"username": "oauth2", "password": fixture.Token},
		},
		"QuotedToken": {
			fixture.Network, "", "", keys{"token": "\ufeff\"" + fixture.Token + "\"\n"},
			keys{"username": "oauth2", "password": fixture.Token},
		},
		"Paths": {
			fixture.Network, "", "keys: {password: 'config.json.logins[1].token', username: config.json.id}",
			keys{"config.json": `{"id": 12345678901, "logins": [null, {"token": "` + fixture.Token + `"}]}`},
			keys{"username": "12345678901", "password": fixture.Token},
		},
		"LiteralKeyBeforeAPath": {
			fixture.Network, "", "keys: {password: a.b}", keys{"a.b": fixture.Token, "a": `{"b": "wrong"}`},
			keys{"username": "oauth2", "password": fixture.Token},
		},
		"PathIntoAPlainValue": {
			fixture.Network, ", plain: true", "keys: {password: a.b}", keys{"token": `{"a": {"b": "` + fixture.Token + `"}}`},
			keys{"username": "oauth2", "password": fixture.Token},
		},
		"PathToNull":        {fixture.Network, "", "keys: {password: a.b}", keys{"a": `{"b": null}`}, nil},
		"PathPastAList":     {fixture.Network, "", "keys: {password: 'a[1].b'}", keys{"a": `["` + fixture.Token + `"]`}, nil},
		"PathIntoPlainText": {fixture.Network, "", "keys: {password: a.b}", keys{"a": fixture.Token}, nil},
		"PathToAnObject":    {fixture.Network, "", "keys: {password: a.b}", keys{"a": `{"b": {"c": "d"}}`}, nil},
		"QuotedPassword": {
			fixture.Network, "", "", keys{"password": "'p'"}, keys{"username": "oauth2", "password": "'p'"},
		},
		"KeyWithALineMissing": {
			ssh, "", "", keys{"identity": strings.Join(slices.Delete(strings.Split(key, "\n"), 3, 4), "\n")}, nil,
		},
		"Plain": {
			fixture.Network, ", plain: true", "username: u", keys{"token": fixture.Token + "\n"},
			keys{"username": "u", "password": fixture.Token},
		},
		"Keys": {
			fixture.Network, "", "keys: {password: a.b}", keys{"a.b": fixture.Token},
			keys{"username": "oauth2", "password": fixture.Token},
		},
		"SSH": {
			ssh, "", "", keys{"sshPrivateKey": strings.ReplaceAll(key, "\n", `\n`), "password": fixture.Token},
			keys{"sshPrivateKey": strings.TrimSpace(key)},
		},
		"GitHubApp": {
			fixture.Network, "", appKeys, keys{"pem": rsa, "id": "12\n"}, keys{"githubAppPrivateKey": rsa, "githubAppID": "12"},
		},
		"AppIDUnnamed": {
			fixture.Network, "", "keys: {githubAppPrivateKey: pem}", keys{"pem": rsa, "githubAppID": "1"},
			keys{"githubAppPrivateKey": rsa, "githubAppID": "1"},
		},
		"JobToken": {
			fixture.Network, "", "", keys{"token": "glcbt-x\n"}, keys{"username": "gitlab-ci-token", "password": "glcbt-x"},
		},
		"AtlassianToken": {
			"https://bitbucket.org/a/r.git", ", plain: true", "", keys{"token": "ATATTx"},
			keys{"username": "x-bitbucket-api-token-auth", "password": "ATATTx"},
		},
		"EnterpriseApp": {
			"https://h.test/a/r.git", "", appKeys, keys{"pem": rsa, "id": "1"},
			keys{"githubAppPrivateKey": rsa, "githubAppID": "1", "githubAppEnterpriseBaseUrl": "https://h.test/api/v3"},
		},
		"JSONKey": {
			fixture.Network, "", "username: _json_key", keys{"password": "{\n\"type\": \"service_account\"}\n"},
			keys{"username": "_json_key", "password": `{"type": "service_account"}`},
		},
		"OtherJSON":    {fixture.Network, "", "username: _json_key", keys{"password": `{"a": 1}`}, nil},
		"JSONTwice":    {fixture.Network, "", "", keys{"token": `"{\"token\": \"x\"}"`}, nil},
		"DeployToken":  {fixture.Network, "", "", keys{"token": "gldt-x"}, nil},
		"SOPS":         {fixture.Network, "", "", keys{"token": "ENC[AES256_GCM,data:x]"}, nil},
		"EchoFlag":     {fixture.Network, "", "", keys{"token": "-n x"}, nil},
		"LiteralBreak": {fixture.Network, "", "", keys{"token": `x\n`}, nil},
		"ZeroWidth":    {fixture.Network, "", "", keys{"token": "x\u200b"}, nil},
		"KeyAsToken":   {fixture.Network, ", plain: true", "", keys{"token": strings.ReplaceAll(key, "\n", " ")}, nil},
		"TwoLines":     {fixture.Network, "", "", keys{"token": "a\nb"}, nil},
		"Variable":     {fixture.Network, "", "", keys{"token": "${TOKEN}"}, nil},
		"TruncatedKey": {ssh, "", "", keys{"identity": key[:200]}, nil},
		"EncryptedKey": {ssh, "", "", keys{"identity": rig.NewKey(t, "-a", "1", "-N", "passphrase").Private}, nil},
		"BadAppID":     {fixture.Network, "", appKeys, keys{"pem": rsa, "id": "1.2e+07"}, nil},
		"Empty":        {fixture.Network, "", "", keys{"username": "u"}, nil},
		"Placeholder":  {fixture.Network, "", "", keys{"password": "<path:a#b>"}, nil},
	} {
		t.Run(title, func(t *testing.T) {
			_, rsp := fixture.Composer(t, rig.Composer{
				XR: fixture.NamespacedXR("name: " + rig.Quote(name)),
				Input: "credentials: [{name: git, scopes: ['" + tc.url + "'], " +
					"from: {externalSecret: {storeRef: {name: s}, key: k" + tc.source + "}}, " + tc.credential + "}]\n" +
					"argocd: {repositories: [{url: '" + tc.url +
					"', name: $(xr.spec.name)}], via: {providerKubernetes: {providerConfigRef: {name: far}}}}",
			}).Run(t)
			external := rsp.Role("repo")[0].At("spec.forProvider.manifest")
			label := external.Text("spec.target.template.metadata.labels[argocd.argoproj.io/secret-type]")
			if label != "repository" {
				t.Errorf("the Secret would have the type %q", label)
			}
			got, err := fixture.MadeBy(t, external, tc.store)
			if tc.want == nil {
				if err == nil || !strings.Contains(err.Error(), "the store has no valid") {
					t.Errorf("want the template to fail, got %v", err)
				}
				return
			}
			tc.want["type"], tc.want["url"], tc.want["name"] = "git", tc.url, name
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
