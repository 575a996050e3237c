package credential

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A User is a name and a password for an htpasswd file.
type User struct {
	Name, Password secret.Value
	source, key    string
}

// Where says, with no value, where the user came from.
func (u User) Where() string {
	if u.key == "" {
		return u.source
	}
	return "key " + strconv.Quote(u.key) + " of " + u.source
}

// Users reads the users of one source. It reports false, and says why in the
// run, if they are unavailable.
func Users(run *compose.Run, e *compose.Entry, in v1alpha1.HtpasswdUsers) ([]User, bool) {
	username, keys := e.String("username", in.Username), readKeyMap(e, in.Keys)
	for part := range keys {
		if part != Username && part != Password {
			e.Refuse("keys", "names a part that a user does not have; use username and password only")
		}
	}
	s := openSource(run, e, in.From)
	if s == nil || !mayWrite(run, e, s, in.ShareWithXRNamespace, run.XR.Namespace) {
		return nil, false
	}
	c, err := s.read()
	if err != nil {
		report(run, e.Path(""), err)
		return nil, false
	}
	var users []User
	if in.EveryKey {
		if users = everyKey(c.data); len(users) == 0 {
			run.Note(e.Path("") + ": " + s.label + " has no keys, and so no users")
		}
	} else {
		users, err = oneUser(c.data, keys, username)
	}
	if err != nil {
		report(run, e.Path(""), fmt.Errorf("%s %w", s.label, err))
		return nil, false
	}
	for i := range users {
		users[i].source = s.label
	}
	return users, true
}

// everyKey takes a source with no keys to have no users, so that the last one
// can be removed too.
func everyKey(d data) []User {
	users := make([]User, 0, len(d))
	for _, key := range slices.Sorted(maps.Keys(d)) {
		users = append(users, User{Name: secret.New(key), Password: trim(Password, "", d[key]), key: key})
	}
	return users
}

func oneUser(d data, keys keyMap, username string) ([]User, error) {
	f, err := findParts(d, keys)
	if err != nil {
		return nil, err
	}
	user := User{Name: f[Username].value, Password: f[Password].value}
	if username != "" {
		user.Name = secret.New(username)
	}
	if !user.Name.IsSet() || !user.Password.IsSet() {
		return nil, fmt.Errorf("lacks a username or a password, or has an empty one; name them with keys, or set everyKey. Its keys are %s", d.keyList())
	}
	return []User{user}, nil
}
