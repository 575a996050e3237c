package stack

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// ForgeURL is where Gitea serves. It has the default port, as real forges do.
const ForgeURL = "https://" + loopback

// Every account has this password. It serves Gitea's API, and is given to no controller.
const (
	giteaAdmin    = "administrator"
	giteaPassword = "only-for-the-api"
)

const giteaConfig = `RUN_MODE = prod
; The tests are root in their namespaces.
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = %[1]s
[server]
PROTOCOL = https
HTTP_ADDR = 127.0.0.1
HTTP_PORT = 443
ROOT_URL = https://127.0.0.1/
CERT_FILE = %[2]s/tls.crt
KEY_FILE = %[2]s/tls.key
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = bcrypt$4
[actions]
ENABLED = false
[cron]
ENABLED = false
`

// Gitea is a real forge. All of its repositories are private.
type Gitea struct {
	client *http.Client

	mu     sync.Mutex
	minted []string
}

func (s *Stack) startGitea() *Gitea {
	s.t.Helper()
	dir := filepath.Join(s.dir, "gitea")
	config := rig.WriteFile(s.t, dir, "app.ini", fmt.Sprintf(giteaConfig, dir, s.certs))
	s.serve("gitea", loopback+":443", func() *exec.Cmd { return s.command("gitea", "--config", config, "web") })
	rig.Must(s.t, s.command("gitea", "--config", config, "admin", "user", "create", "--admin",
		"--username", giteaAdmin, "--password", giteaPassword, "--email", giteaAdmin+"@example.org"))
	return &Gitea{client: &http.Client{Transport: &http.Transport{TLSClientConfig: s.ca.Client(s.t)}}}
}

// Tokens returns every token that was minted.
func (g *Gitea) Tokens() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.minted)
}

// An Account owns repositories, which only its own tokens can read.
type Account struct {
	Name string

	t      *testing.T
	forge  *Gitea
	tokens int
}

// NewAccount makes an account.
func (g *Gitea) NewAccount(t *testing.T, name string) *Account {
	t.Helper()
	admin := &Account{Name: giteaAdmin, t: t, forge: g}
	admin.call(http.MethodPost, "/admin/users", fmt.Sprintf(
		`{"username": %q, "password": %q, "email": "%[1]s@example.org", "must_change_password": false, `+
			`"visibility": "private"}`, name, giteaPassword))
	return &Account{Name: name, t: t, forge: g}
}

// Scope returns the URL that covers the account's repositories.
func (a *Account) Scope() string { return ForgeURL + "/" + a.Name + "/" }

func (a *Account) call(method, path, body string) string {
	a.t.Helper()
	req, err := http.NewRequest(method, ForgeURL+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		a.t.Fatal(err)
	}
	req.Header.Set("Content-Type", "application/json")
	req.SetBasicAuth(a.Name, giteaPassword)
	answer, err := roundTrip(a.forge.client, req)
	if err != nil {
		a.t.Fatal(err)
	}
	return answer
}

// A Token can read an account's repositories, and use its registry, until it is revoked.
type Token struct {
	Value string

	name    string
	account *Account
}

// MintToken makes a token.
func (a *Account) MintToken() Token {
	a.t.Helper()
	a.tokens++
	name := fmt.Sprint("token-", a.tokens)
	answer := a.call(http.MethodPost, "/users/"+a.Name+"/tokens",
		`{"name": "`+name+`", "scopes": ["read:repository", "write:package"]}`)
	token := Token{Value: rig.FromJSON(a.t, answer).Text("sha1"), name: name, account: a}
	a.forge.remember(token.Value)
	return token
}

func (g *Gitea) remember(token string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.minted = append(g.minted, token)
}

// Revoke makes the token useless, and checks that it is.
func (t Token) Revoke() {
	a := t.account
	a.t.Helper()
	before := t.tryLogin()
	a.call(http.MethodDelete, "/users/"+a.Name+"/tokens/"+t.name, "")
	if after := t.tryLogin(); before != nil || after == nil {
		a.t.Fatalf("want the token to work only before it is revoked, got %v and then %v", before, after)
	}
}

func (t Token) tryLogin() error {
	req, err := http.NewRequest(http.MethodGet, ForgeURL+"/api/v1/repos/search", nil)
	if err != nil {
		return err
	}
	req.SetBasicAuth(t.account.Name, t.Value)
	_, err = roundTrip(t.account.forge.client, req)
	return err
}

// A Repository is a private one, with the branch main.
type Repository struct {
	// URL ends in .git.
	URL string

	path    string
	account *Account
}

// NewRepository makes an empty repository.
func (a *Account) NewRepository(name string) Repository {
	a.t.Helper()
	a.call(http.MethodPost, "/user/repos", `{"name": "`+name+`", "private": true, "default_branch": "main"}`)
	return Repository{URL: a.Scope() + name + ".git", path: "/repos/" + a.Name + "/" + name, account: a}
}

// AddFile commits a new file, and returns the commit's ID.
func (r Repository) AddFile(name, content string) string {
	r.account.t.Helper()
	body := `{"content": "` + base64.StdEncoding.EncodeToString([]byte(content)) + `"}`
	return rig.FromJSON(r.account.t, r.account.call(http.MethodPost, r.path+"/contents/"+name, body)).Text("commit.sha")
}
