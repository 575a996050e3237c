package credential

import (
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// Offered returns a credential that stands for a shared config's login for one scope. It has no value.
func Offered(config string, scope giturl.URL, isRegistry bool, sshToHTTPS []giturl.Rewrite) *Credential {
	return &Credential{
		Name: strconv.FormatBool(isRegistry) + " " + scope.String(), SharedConfig: config, Material: StandIn(),
		Scopes: []giturl.URL{scope}, Registry: isRegistry, sshToHTTPS: sshToHTTPS,
	}
}

// SSHToHTTPS returns the input's mappings.
func (c *Credential) SSHToHTTPS() []giturl.Rewrite { return c.sshToHTTPS }

// Instead returns a set of other credentials, under the same rules. Of two for one scope, the first stands.
func (s *Set) Instead(offered []*Credential) *Set {
	type scope struct {
		giturl.Prefix
		isRegistry bool
	}
	set, taken := newSet(s.gate, s.meter), map[scope]bool{}
	for _, c := range offered {
		if key := (scope{c.Scopes[0].Prefix(), c.Registry}); !taken[key] {
			taken[key] = true
			set.add(c)
		}
	}
	return set
}
