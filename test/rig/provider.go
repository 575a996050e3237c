package rig

import (
	"os"
	"strings"
	"testing"
)

// ProviderHome returns a home directory with the git configuration of the
// providers' images.
func ProviderHome(tb testing.TB) string {
	tb.Helper()
	home := tb.TempDir()
	WriteFile(tb, home, ".gitconfig", "[credential]\n\thelper = store --file=$GIT_CRED_DIR/.git-credentials\n")
	return home
}

// BecomeProvider gives this process a provider pod's git environment, with
// this .git-credentials file. The pod trusts the forge, unless that is nil.
func BecomeProvider(tb testing.TB, forge *Forge, gitCredentials string) {
	tb.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") || name == "XDG_CONFIG_HOME" {
			tb.Setenv(name, "") // so that it is restored
			_ = os.Unsetenv(name)
		}
	}
	dir := tb.TempDir()
	WriteFile(tb, dir, ".git-credentials", gitCredentials)
	tb.Setenv("HOME", ProviderHome(tb))
	tb.Setenv("GIT_CRED_DIR", dir)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	tb.Setenv("GIT_TERMINAL_PROMPT", "0")
	if forge != nil {
		tb.Setenv("GIT_SSL_CAINFO", forge.CAFile)
	}
}
