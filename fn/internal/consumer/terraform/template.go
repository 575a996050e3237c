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
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
)

// split returns the template for the files with minted tokens, if there are any, and the Secret's data.
// A template that holds other logins too is kept in the Secret, as an ExternalSecret is no secret.
func (c secretContent) split(secretID api.ID) (*api.SecretTemplate, contents) {
	if !slices.ContainsFunc(c.slots, isMintedSlot) {
		return nil, c.data
	}
	template, data := &api.SecretTemplate{}, maps.Clone(c.data)
	for _, file := range sorted.Keys(c.data) {
		minted, key := c.mintedIn(file), file+mintedSuffix
		if len(minted) == 0 {
			continue
		}
		code, holdsValues := templateOf(c.data[file], minted)
		if holdsValues {
			data[key], template.Hidden = code, append(template.Hidden, api.SecretKey{Name: secretID.Name, Key: key})
			continue
		}
		template.Data = append(template.Data, api.Pair{Name: key, Value: code.Reveal()})
		if !c.fallsBack {
			delete(data, file)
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
	for _, start := range sorted.Keys(parts) {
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
