package function_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

type keys = map[string]string

func shapeComposer(t *testing.T, url, extra string, data keys) *rig.Composer {
	t.Helper()
	return fixture.Composer(t, rig.Composer{
		Credentials: map[string]keys{"git": data},
		Input: "credentials: [{name: git, scopes: ['" + url + "'], " + extra +
			"}]\nargocd: {repositories: [{url: '" + url + "'}]}",
	})
}

func TestShapes(t *testing.T) {
	const https, ssh = "https://github.com/acme/r.git", "git@github.com:acme/r.git"
	key, rsa := rig.NewKey(t).Private, rig.NewKey(t, "-t", "rsa", "-b", "2048", "-m", "PEM").Private
	cert, certKey := rig.NewCA(t).Issue(t)
	gcp := `{"type": "service_account", "client_id": "1", "private_key": "` + fixture.Token + `"}`
	basic, bare := keys{
		"username": "u",
		"password": fixture.Token,
	}, keys{
		"username": "x-access-token",
		"password": fixture.Token,
	}
	app := keys{"githubAppID": "9007199254740993", "githubAppInstallationID": "2", "githubAppPrivateKey": rsa}
	for name, tc := range map[string]struct {
		url, extra string
		data, want keys
	}{
		"BasicAuth":      {https, "", basic, basic},
		"Token":          {https, "", keys{"token": fixture.Token + "\r\n", "note": "x"}, bare},
		"LetterCase":     {https, "", keys{"User_Name": "\ufeffu\n", "ACCESS-TOKEN": fixture.Token + "\n"}, basic},
		"SameValueTwice": {https, "", keys{"token": fixture.Token, "password": fixture.Token + "\n"}, bare},
		"EmptyBeside": {
			https, "", keys{"username": "", "password": "", "token": fixture.Token, "sshPrivateKey": ""}, bare,
		},
		"InnerSpaces": {
			https, "", keys{"username": "u", "password": " a b \n"}, keys{"username": "u", "password": " a b "},
		},
		"Keys": {
			https, "keys: {password: attribute.token}, username: u",
			keys{"attribute.token": fixture.Token, "password": "x", "username": "y"}, basic,
		},
		"Bearer": {https, "", keys{"bearerToken": fixture.Token + "\n"}, keys{"bearerToken": fixture.Token}},
		"JSON": {
			https, "", keys{"secret": `{"url": "https://github.com", "username": "u", "password": "` + fixture.Token +
				`", "x": null}`}, basic,
		},
		"QuotedToken": {https, "", keys{"token": `"` + fixture.Token + "\" \n"}, bare},
		"JSONBesideURL": {
			https, "", keys{"url": "https://github.com", "token": `{"username": "u", "password": "` + fixture.Token + `"}`},
			basic,
		},
		"JSONLikePassword": {
			https, "keys: {password: password}", keys{"password": `{"a": 1}`},
			keys{"username": "x-access-token", "password": `{"a": 1}`},
		},
		"StoreFile": {
			https, "", keys{".git-credentials": "https://a:b@gitlab.com\r\n" +
				"https://u:" + strings.Replace(fixture.Token, "-", "%2D", 1) + "@github.com\r\n"}, basic,
		},
		"SSHAuth": {ssh, "", keys{"ssh-privatekey": key}, keys{"sshPrivateKey": key}},
		"KeyInJSON": {
			ssh, "", keys{"v": `{"url": "git@github.com:acme", "sshPrivateKey": ` + rig.Quote(key) + "}"},
			keys{"sshPrivateKey": key},
		},
		"KeyAsPlainValue": {ssh, "", keys{"token": key}, keys{"sshPrivateKey": key}},
		"KeyBesideToken":  {ssh, "", keys{"sshPrivateKey": key, "password": fixture.Token}, keys{"sshPrivateKey": key}},
		"TokenBesideKey":  {https, "", keys{"sshPrivateKey": key, "password": fixture.Token}, bare},
		"GitHubApp": {
			https, "", keys{
				"githubAppID": "9007199254740993\n", "githubAppInstallationID": "2",
				"githubAppPrivateKey": strings.ReplaceAll(rsa, "\n", " "),
			}, app,
		},
		"GitHubAppInJSON": {
			https, "", keys{"v": `{"app_id": 9007199254740993, "installation_id": 2, "private_key": ` + rig.Quote(rsa) + "}"},
			app,
		},
		"ClientCert": {
			https, "", keys{"token": fixture.Token, "tls.crt": cert, "tls.key": certKey},
			keys{
				"username": "x-access-token", "password": fixture.Token, "tlsClientCertData": cert,
				"tlsClientCertKey": certKey,
			},
		},
		"GCP":           {https, "", keys{"key.json": gcp}, keys{"gcpServiceAccountKey": gcp}},
		"AzureWorkload": {https, "", keys{"useAzureWorkloadIdentity": "True\n"}, keys{"useAzureWorkloadIdentity": "true"}},
		"AzurePrincipal": {
			https, "", keys{"clientId": "c", "tenantId": "t", "clientSecret": fixture.Token},
			keys{
				"azureServicePrincipalClientId": "c", "azureServicePrincipalTenantId": "t",
				"azureServicePrincipalClientSecret": fixture.Token,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := maps.Clone(tc.want)
			want["type"], want["url"] = "git", tc.url
			wantEqual(t, "data", want, only(t, settle(t, shapeComposer(t, tc.url, tc.extra, tc.data)).Role("repo")).Data())
		})
	}
	t.Run("FluxPassphrase", func(t *testing.T) {
		data := only(t, settle(t,
			shapeComposer(t, ssh, "", keys{
				"identity": rig.NewKey(t, "-N", fixture.Token, "-a", "1").Private,
				"password": fixture.Token,
			})).Role("repo")).Data()
		wantEqual(t, "password", "", data["password"])
		wantText(t, data["sshPrivateKey"], "b3BlbnNzaC1rZXktdjEAAAAABG5vbmU") // an OpenSSH key with the cipher "none"
	})
}

func TestDamagedShapes(t *testing.T) {
	key := rig.NewKey(t)
	cert, _ := rig.NewCA(t).Issue(t)
	_, otherKey := rig.NewCA(t).Issue(t)
	for want, data := range map[string]keys{
		"use data and not stringData":                   {},
		"has an empty value under \"token\"":            {"token": " \n"},
		"\"password\" that is a placeholder":            {"password": "<path:a/b#c>"},
		"\"token\" that is a placeholder":               {"token": "<no value>"},
		"\"username\" that is a placeholder":            {"token": fixture.Token, "username": "${USER}"},
		"has a line break":                              {"token": fixture.Token + "\nhost=evil"},
		"keys: {password: KEY}. Its keys are a, b":      {"a": fixture.Token, "b": fixture.Token},
		"Its keys are username":                         {"username": fixture.Token},
		"has both \"password\" and \"token\"":           {"password": fixture.Token, "token": fixture.OtherToken},
		"has both \"password\" and \"bearerToken\"":     {"password": fixture.Token, "bearerToken": fixture.OtherToken},
		"not the client ID":                             {"githubAppID": "Iv1.abc", "githubAppPrivateKey": key.Private},
		"is not an RSA key":                             {"githubAppID": "1", "githubAppPrivateKey": key.Private},
		"an Azure service principal without":            {"clientSecret": fixture.Token},
		"is a public key":                               {"sshPrivateKey": key.Public},
		"is not the unencrypted key of the client":      {"token": fixture.Token, "tls.crt": cert, "tls.key": otherKey},
		"cannot use an SSH key; an HTTPS URL needs":     {"sshPrivateKey": key.Private},
		"a .git-credentials file with no line for this": {".git-credentials": "https://u:" + fixture.Token + "@other.test"},
		"has both \"token\" and \".git-credentials\"": {
			"token": fixture.Token, ".git-credentials": "https://u:p@gitlab.com",
		},
		"whose line 2 is damaged": {".git-credentials": "https://u:p@github.com\nhttps://:@gitlab.com"},
		"whose line 1 is damaged": {".git-credentials": "https://deploy:@gitlab.com"},
		"a second login for its host": {
			".git-credentials": "https://a:p@gitlab.com/a\nhttps://b:q@gitlab.com/b",
		},
		"has JSON under \"token\"":         {"token": `{"username": "u", "password": "` + fixture.Token},
		"has JSON under \"password\"":      {"v": `{"password": {"value": "` + fixture.Token + `"}}`},
		"has an empty value under \"pat\"": {"v": `{"pat": false}`},
		"longer than the limit":            {"token": strings.Repeat("x", 300<<10)},
	} {
		t.Run(want, func(t *testing.T) {
			code := problem.SourceDamaged
			if strings.Contains(want, "an SSH key") || strings.Contains(want, "no line for this") {
				code = problem.UnusableCredential
			}
			rsp := wantWaiting(t, shapeComposer(t, fixture.Network, "", data), code, `credential "git"`, want)
			if len(rsp.Role("repo")) > 0 || !rsp.HoldsBack() {
				t.Error("want no Secret, and an XR that is not ready")
			}
		})
	}
}

func TestTerraformCannotUseAGitHubApp(t *testing.T) {
	app := keys{"githubAppID": "1", "githubAppPrivateKey": rig.NewKey(t, "-t", "rsa", "-b", "2048").Private}
	c := fixture.Composer(t, rig.Composer{
		Input:       fixture.GitLab + fixture.Declared + fixture.ListApps,
		Earlier:     fixture.Remote("w", fixture.Network),
		Credentials: map[string]keys{"git": app},
	})
	rsp := wantWaiting(t, c, problem.UnusableCredential, "cannot use a GitHub App; Terraform takes a token")
	wantEqual(t, "keys", rsp.Keys("gitaccess-repo"), rsp.Keys(""))
	wantText(t, only(t, rsp.Role("repo")).Data()["githubAppPrivateKey"], "BEGIN RSA PRIVATE KEY")
}
