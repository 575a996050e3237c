package terraform

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/deliver"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// standInSuffix ends the key under which a Secret keeps a file with its stand-ins, since the file's
// own key has the template. It is a stored format.
const standInSuffix = ".stand-in"

// split returns the template for the files with minted tokens, if there are any, and the Secret's data.
// A template that holds other logins too is kept in the Secret, as an ExternalSecret is no secret.
func (c secretContent) split(secretID api.ID) (*api.SecretTemplate, contents) {
	if !slices.ContainsFunc(c.slots, func(s filledSlot) bool { return s.minted }) {
		return nil, c.data
	}
	template, data := &api.SecretTemplate{}, contents{}
	for _, key := range slices.Sorted(maps.Keys(c.data)) {
		minted := c.mintedIn(key)
		switch code, holdsValues := templateOf(c.data[key], minted); {
		case len(minted) == 0:
			data[key] = c.data[key]
		case holdsValues:
			data[key], data[key+standInSuffix] = code, c.data[key]
			template.Hidden = append(template.Hidden, api.SecretKey{Name: secretID.Name, Key: key})
		default:
			template.Data = append(template.Data, api.Pair{Name: key, Value: code.Reveal()})
		}
	}
	return template, data
}

// templateOf turns a file into a template. Stand-ins are replaced only in the slots' own parts of it.
// Otherwise a password with that text would be given the token, for its own host.
func templateOf(file secret.Value, minted []filledSlot) (code secret.Value, holdsValues bool) {
	text := file.Reveal()
	parts := map[int]filledSlot{}
	for _, s := range minted {
		before, _, _ := s.cut(text)
		parts[len(before)] = s
	}
	var b strings.Builder
	writeOthers := func(others string) {
		if others != "" {
			b.WriteString("{{ " + strconv.Quote(others) + " }}")
			holdsValues = true
		}
	}
	end := 0
	for _, start := range slices.Sorted(maps.Keys(parts)) {
		s := parts[start]
		if start < end || !strings.HasPrefix(text[start:], s.value.Reveal()) {
			continue
		}
		writeOthers(text[end:start])
		b.WriteString(s.template())
		end = start + len(s.value.Reveal())
	}
	writeOthers(text[end:])
	return secret.New(b.String()), holdsValues
}

// keyPrefixOf starts the keys that a credential's generator gives.
func keyPrefixOf(credential string) string { return names.Tag(credential) + "_" }

func (s filledSlot) template() string {
	origin, _ := giturl.Parse(s.origin)
	remote, filter := s.recipe.Remote(keyPrefixOf(s.Name)), filterFor(s.key)
	return strings.NewReplacer(
		credential.StandInUsername, deliver.LoginPart(remote, origin, credential.Username, filter),
		credential.StandInPassword, deliver.LoginPart(remote, origin, credential.Password, filter),
	).Replace(s.value.Reveal())
}

// filterFor returns the end of a template's pipeline that keeps a value from changing a file's syntax.
func filterFor(file string) string {
	switch file {
	case gitconfig.StoreFile:
		return ` | urlquery | replace "+" "%20"`
	case netrcFile:
		// The format has no escapes, so such a login cannot work either way.
		return ` | nospace`
	}
	return ` | replace "\\" "\\\\" | replace "\"" "\\\"" | replace "{" "\\u007b"`
}
