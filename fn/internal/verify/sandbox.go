package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
)

// inherited are the only variables of the user's that a check sees.
var inherited = []string{
	"PATH",
	"SYSTEMROOT",
	"HTTPS_PROXY",
	"https_proxy",
	"HTTP_PROXY",
	"http_proxy",
	"NO_PROXY",
	"no_proxy",
}

// A sandbox is a private home directory, with none of the user's git or ssh
// configuration.
type sandbox struct {
	dir     string
	timeout time.Duration
	made    int
	// err is the first failure to write a file.
	err error
}

func inSandbox(o Options, use func(*sandbox)) error {
	dir, err := os.MkdirTemp("", "git-access-verify-")
	if err != nil {
		return fmt.Errorf("cannot make a temporary directory: %w", err)
	}
	s := &sandbox{dir: dir, timeout: o.Timeout}
	use(s)
	return errors.Join(s.err, os.RemoveAll(dir))
}

// newPath returns a path that nothing has yet.
func (s *sandbox) newPath() string {
	s.made++
	return filepath.Join(s.dir, strconv.Itoa(s.made))
}

func (s *sandbox) write(content string) string {
	path := s.newPath()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil && s.err == nil {
		s.err = fmt.Errorf("cannot write a temporary file: %w", err)
	}
	return path
}

// A gitSetup is all that git is told. No command in it comes from a manifest.
type gitSetup struct {
	settings []gitconfig.Setting
	env      []string
	ssh      bool
}

func (g *gitSetup) set(key, value string) {
	g.settings = append(g.settings, gitconfig.Setting{Key: key, Value: value})
}

func (g *gitSetup) trust(s *sandbox, ca string) {
	if ca != "" {
		file := s.write(ca)
		g.set("http.sslCAInfo", file)
		g.env = append(g.env, "SSL_CERT_FILE="+file)
	}
}

func (g *gitSetup) environ(home string) []string {
	protocols := "https:http:git"
	if g.ssh {
		protocols += ":ssh"
	}
	env := append([]string{
		"HOME=" + home, "TMPDIR=" + home, "LC_ALL=C", "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_CEILING_DIRECTORIES=" + filepath.Dir(home), "GIT_ALLOW_PROTOCOL=" + protocols,
	}, g.env...)
	for name, value := range gitconfig.Variables(g.settings, 0) {
		env = append(env, name+"="+value)
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// run runs a command, and returns why it failed.
func (s *sandbox) run(ctx context.Context, g gitSetup, stdin string, argv ...string) trouble {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Env = s.dir, g.environ(s.dir)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	cmd.WaitDelay = time.Second
	killWithChildren(cmd)
	switch err := cmd.Run(); {
	case err == nil:
		return none
	case errors.Is(ctx.Err(), context.Canceled):
		return interrupted
	case ctx.Err() != nil:
		return timedOut
	default:
		return diagnose(err.Error() + "\n" + stderr.String())
	}
}
