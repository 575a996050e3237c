package stack

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The numbers of a GitHub's one App and its installation.
const (
	GitHubAppID          = "12"
	GitHubInstallationID = "34"
)

// A GitHub stands for a GitHub Enterprise host with one App. It mints installation tokens as GitHub's
// API does, and serves an account's repositories from Gitea to those that are still valid.
type GitHub struct {
	// Scope covers the account's repositories here, and AppKey is the App's private key.
	Scope, AppKey string

	forge    *Gitea
	key      *rsa.PublicKey
	lifetime time.Duration

	mu     sync.Mutex
	grants map[string]*Grant
}

// A Grant is what one installation token may do.
type Grant struct {
	// Repositories is empty for all, and Permissions for all of the App's.
	Repositories []string          `json:"repositories"`
	Permissions  map[string]string `json:"permissions"`
	Expires      time.Time         `json:"-"`
}

// NewGitHub starts one whose tokens last this long. It reads from Gitea with a token of the account.
func (s *Stack) NewGitHub(t *testing.T, token Token, lifetime time.Duration) *GitHub {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := tls.LoadX509KeyPair(s.cert("tls.crt"), s.cert("tls.key"))
	if err != nil {
		t.Fatal(err)
	}
	g := &GitHub{forge: s.Forge, key: &key.PublicKey, lifetime: lifetime, grants: map[string]*Grant{}}
	g.AppKey = string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))

	gitea := &httputil.ReverseProxy{Transport: s.Forge.client.Transport, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "https", Host: loopback})
		r.Out.SetBasicAuth(token.account.Name, token.Value)
	}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/v3/app/installations/"+GitHubInstallationID+"/access_tokens", g.mint)
	mux.Handle("/"+token.account.Name+"/{repository}/", g.guard(gitea))
	server := httptest.NewUnstartedServer(mux)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	server.StartTLS()
	t.Cleanup(server.Close)
	g.Scope = server.URL + "/" + token.account.Name + "/"
	return g
}

// isSignedByApp checks a request's JWT, which GitHub wants signed with RS256.
func (g *GitHub) isSignedByApp(r *http.Request) bool {
	jwt := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	dot := max(0, strings.LastIndexByte(jwt, '.'))
	signature, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(jwt[dot:], "."))
	_, encodedClaims, _ := strings.Cut(jwt[:dot], ".")
	claims, _ := base64.RawURLEncoding.DecodeString(encodedClaims)
	digest := sha256.Sum256([]byte(jwt[:dot]))
	return rsa.VerifyPKCS1v15(g.key, crypto.SHA256, digest[:], signature) == nil &&
		strings.Contains(string(claims), `"iss":"`+GitHubAppID+`"`)
}

func (g *GitHub) mint(w http.ResponseWriter, r *http.Request) {
	if !g.isSignedByApp(r) {
		http.Error(w, `{"message": "bad JWT"}`, http.StatusUnauthorized)
		return
	}
	grant, token := &Grant{Expires: time.Now().Add(g.lifetime)}, "ghs_"+rand.Text()
	// The body may be empty.
	_ = json.NewDecoder(r.Body).Decode(grant)
	g.mu.Lock()
	g.grants[token] = grant
	g.mu.Unlock()
	g.forge.remember(token)
	w.WriteHeader(http.StatusCreated)
	_ = json.NewEncoder(w).Encode(map[string]string{"token": token, "expires_at": grant.Expires.Format(time.RFC3339)})
}

func (g *GitHub) guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, token, _ := r.BasicAuth()
		grant, repository := g.GrantOf(token), strings.TrimSuffix(r.PathValue("repository"), ".git")
		switch {
		case time.Now().After(grant.Expires):
			w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
			w.WriteHeader(http.StatusUnauthorized)
		case len(grant.Repositories) > 0 && !slices.Contains(grant.Repositories, repository):
			w.WriteHeader(http.StatusNotFound)
		default:
			next.ServeHTTP(w, r)
		}
	}
}

// GrantOf is zero, and so has expired, for a token that was never minted.
func (g *GitHub) GrantOf(token string) Grant {
	g.mu.Lock()
	defer g.mu.Unlock()
	if grant := g.grants[token]; grant != nil {
		return *grant
	}
	return Grant{}
}

// Reads reports whether a token can read a repository now.
func (g *GitHub) Reads(token, repository string) bool {
	req, err := http.NewRequest(http.MethodGet, g.Scope+repository+".git/info/refs?service=git-upload-pack", nil)
	if err != nil {
		return false
	}
	req.SetBasicAuth("x-access-token", token)
	_, err = roundTrip(g.forge.client, req)
	return err == nil
}
