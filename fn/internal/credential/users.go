package credential

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A User is a name and a password for an htpasswd file.
type User struct {
	Name, Password secret.Value
	// Where says, with no value, where the user came from.
	Where string
}

// A UserSource is an entry of an htpasswd Secret's users.
type UserSource struct {
	Reading
	Entry spec.Users
	Users []User
}

func (r *resolver) usersOf(h spec.Htpasswd) []UserSource {
	var sources []UserSource
	var tooMany *problem.Problem
	count := 0
	for _, in := range h.Users {
		// Past the limit nothing more is read, and what was written stays.
		in.Unknown = cmp.Or(in.Unknown, tooMany)
		source := r.userSource(in)
		count += len(source.Users)
		if count > v1alpha1.MaxListLength && tooMany == nil {
			cause := fmt.Sprintf("has more than the limit of %d users", v1alpha1.MaxListLength)
			tooMany = h.Problem(problem.LimitExceeded, "users", cause, "split them among several Secrets")
			source.Users, source.Unavailable = nil, tooMany
		}
		sources = append(sources, source)
	}
	return sources
}

func (r *resolver) userSource(in spec.Users) UserSource {
	keys, badKeys := readKeyMap(in.Entry, in.Source.Keys)
	for part := range keys {
		if part != Username && part != Password {
			badKeys = in.Problem(problem.InvalidValue, "keys", "names a part that a user does not have",
				"use username and password only")
		}
	}
	in.Unknown = cmp.Or(in.Unknown, badKeys)
	subject := in.At.Path("")
	source := UserSource{Entry: in, Reading: r.read(in.Entry, subject, in.Source)}
	if source.Unavailable == nil {
		source.Source.data.spendOnReading(r.snap.Meter, keys)
	}
	switch {
	case source.Unavailable != nil:
	case in.EveryKey:
		source.Users = everyKey(source.Source)
	default:
		user, err := oneUser(source.Source, keys, in.Username)
		if err != nil {
			source.Unavailable = damaged(subject, source.Source, err)
		} else {
			source.Users = []User{user}
		}
	}
	return source
}

// everyKey takes a source with no keys to have no users, so that the last one
// can be removed too.
func everyKey(s *Source) []User {
	users := make([]User, 0, len(s.data))
	for _, key := range sorted.Keys(s.data) {
		where := "key " + strconv.Quote(key) + " of " + s.Label
		users = append(users, User{Name: secret.New(key), Password: trim(Password, "", s.data[key]), Where: where})
	}
	return users
}

func oneUser(s *Source, keys keyMap, username string) (User, error) {
	f, err := findParts(s.data, keys)
	if err != nil {
		return User{}, err
	}
	user := User{Name: f[Username].value, Password: f[Password].value, Where: s.Label}
	if username != "" {
		user.Name = secret.New(username)
	}
	if !user.Name.IsSet() || !user.Password.IsSet() {
		return User{}, fmt.Errorf("lacks a username or a password, or has an empty one; "+
			"name them with keys, or set everyKey. Its keys are %s", s.data.keyList())
	}
	return user, nil
}
