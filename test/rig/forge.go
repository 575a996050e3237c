package rig

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// A Login is a username and password. The zero Login makes a repository public.
type Login struct{ Username, Password string }

// A Forge serves private git repositories over HTTPS with git http-backend.
type Forge struct {
	// URL is https://127.0.0.1:PORT.
	URL string
	// CA is the PEM certificate to trust, and CAFile a file that holds it.
	CA, CAFile string
	// Dir holds the bare repositories.
	Dir string
	// Mux takes further handlers.
	Mux *http.ServeMux

	tb     testing.TB
	mu     sync.Mutex
	logins map[string]Login
}

// NewForge starts a forge that stops with the test.
func NewForge(tb testing.TB) *Forge {
	tb.Helper()
	f := &Forge{Dir: tb.TempDir(), Mux: http.NewServeMux(), tb: tb, logins: map[string]Login{}}
	backend := &cgi.Handler{
		Path: Need(tb, "git"), Args: []string{"http-backend"}, Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + f.Dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	f.Mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if !f.admits(r) {
			w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	})
	server := httptest.NewUnstartedServer(f.Mux)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	tb.Cleanup(server.Close)
	f.URL = server.URL
	f.CA = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	f.CAFile = WriteFile(tb, tb.TempDir(), "ca.crt", f.CA)
	return f
}

// Host returns the forge's address and port.
func (f *Forge) Host() string { return strings.TrimPrefix(f.URL, "https://") }

func (f *Forge) admits(r *http.Request) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for path, want := range f.logins {
		if strings.HasPrefix(r.URL.Path, "/"+path+"/") && want != (Login{}) {
			username, password, _ := r.BasicAuth()
			return want == Login{username, password} || r.Header.Get("Authorization") == "Bearer "+want.Password
		}
	}
	return true
}

// SetLogin changes who may read a repository.
func (f *Forge) SetLogin(path string, login Login) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.logins[path] = login
}

// A Repository is a repository of a Forge.
type Repository struct {
	tb         testing.TB
	bare, work string
}

// AddRepository makes a repository, with any files on its branch main.
func (f *Forge) AddRepository(path string, login Login, files map[string]string) *Repository {
	f.tb.Helper()
	f.SetLogin(path, login)
	r := &Repository{tb: f.tb, bare: filepath.Join(f.Dir, path), work: f.tb.TempDir()}
	r.git("init", "--bare", "--initial-branch=main", r.bare)
	r.git("init")
	if files != nil {
		r.Commit("main", files)
	}
	return r
}

// Commit adds files on a branch, or at a tag if ref starts with v, and returns
// the commit's ID.
func (r *Repository) Commit(ref string, files map[string]string) string {
	r.tb.Helper()
	for name, content := range files {
		WriteFile(r.tb, r.work, name, content)
	}
	r.git("add", ".")
	r.git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "--message", ref)
	kind := "heads"
	if strings.HasPrefix(ref, "v") {
		kind = "tags"
	}
	r.git("push", r.bare, "HEAD:refs/"+kind+"/"+ref)
	return strings.TrimSpace(r.git("rev-parse", "HEAD"))
}

func (r *Repository) git(args ...string) string {
	r.tb.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.work, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	return Must(r.tb, cmd)
}
