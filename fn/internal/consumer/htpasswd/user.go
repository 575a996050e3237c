package htpasswd

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

const (
	maxNameLength = 255
	// Bcrypt ignores what follows.
	maxPasswordLength = 72
)

// checked returns the sources, of which those with a bad user have become unavailable.
func checked(in spec.Htpasswd, sources []credential.UserSource) ([]credential.UserSource, problem.List) {
	sources = slices.Clone(sources)
	var problems problem.List
	type place struct {
		source int
		where  string
	}
	first := map[string]place{}
	for i, s := range sources {
		if s.Unavailable == nil && len(s.Users) == 0 {
			problems.Add(s.Entry.Problem(problem.NothingToDo, "", s.Source.Label+" has no keys, and so no users", ""))
		}
		for _, user := range s.Users {
			cause, remedy := faultOf(user)
			other, isRepeated := first[user.Name.Reveal()]
			if isRepeated {
				cause, remedy = "has the same username as "+other.where+", and servers differ on which wins", "keep one"
			} else {
				first[user.Name.Reveal()] = place{source: i, where: user.Where}
			}
			if cause == "" {
				continue
			}
			fault := in.Problem(problem.InvalidUser, "", user.Where+" "+cause, remedy)
			problems.Add(fault)
			sources[i].Unavailable = cmp.Or(sources[i].Unavailable, fault)
			if isRepeated {
				sources[other.source].Unavailable = cmp.Or(sources[other.source].Unavailable, fault)
			}
		}
	}
	return sources, problems
}

var (
	// wholeHash matches bcrypt, apr1, crypt's MD5 and SHA-2, and SHA-1.
	wholeHash = regexp.MustCompile(`^(\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|` +
		`\$(apr1|1|5|6)\$(rounds=\d+\$)?[./A-Za-z0-9]{0,16}\$[./A-Za-z0-9]{22,86}|` +
		`\$y\$[./A-Za-z0-9$]{50,}|\{S?SHA\}[A-Za-z0-9+/]{27,}={0,2})$`)
	looksHashed = regexp.MustCompile(`(^|:)["']?(\$+(2[abxy]\$+\d\d|apr1|argon2[a-z]*)\$|\{SHA\})`)
)

// hashIn returns the hash that a user has in place of a password, alone or as a whole line
// from the htpasswd command. Hashed again, it would become the password.
func hashIn(user credential.User) (hash string, isHash bool) {
	hash = strings.TrimPrefix(strings.TrimSpace(user.Password.Reveal()), user.Name.Reveal()+":")
	return hash, strings.ContainsAny(hash, "${") && wholeHash.MatchString(hash)
}

func faultOf(user credential.User) (cause, remedy string) {
	name, password := user.Name.Reveal(), user.Password.Reveal()
	_, isHash := hashIn(user)
	switch {
	case user.Name.IsPlaceholder() || user.Password.IsPlaceholder():
		return "has a placeholder that nothing resolved", "store the value itself"
	case name == "" || len(name) > maxNameLength || name != strings.TrimSpace(name) || name[0] == '#' ||
		strings.Contains(name, ":") || strings.ContainsFunc(name, unicode.IsControl):
		return "has a username that breaks the file",
			"use 1 to 255 bytes with no colon, control character, outer space or leading #"
	case isHash:
	case looksHashed.MatchString(password):
		return "has a hash in its password that is damaged, of a kind that servers do not read, or another user's",
			"store the password, or one whole bcrypt hash with no quotes or doubled $, for each user"
	case password == "":
		return "has an empty password", "set one"
	case len(password) > maxPasswordLength:
		return "has a password of more than 72 bytes, of which bcrypt would ignore the rest", "shorten it"
	case strings.ContainsFunc(password, unicode.IsControl):
		return "has a control character in its password, which nobody could type", "remove it"
	}
	return "", ""
}
