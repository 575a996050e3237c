package credential

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// invisible is what a web page or a chat adds to text that is copied from it.
var invisible = strings.NewReplacer("\u200b", "", "\u200c", "", "\u200d", "", "\u2060", "", "\ufeff", "")

// NoTokenPattern matches what people store in a token's place: a header or an assignment around it,
// a reference to it, a masked copy, or a URL.
const NoTokenPattern = `^((?i:bearer|basic|token:?) |-e |[A-Z_]*(TOKEN|PASSWORD|PAT)=[^=]|[“‘]|\*+$|` +
	`arn:aws|@Microsoft\.KeyVault\(|https?://)`

var noToken = regexp.MustCompile(NoTokenPattern)

// repairToken undoes what shells and encoders do to a token. A password could really be so, and
// is refused instead, unless the input's keys name it. An error is a predicate of the value.
func repairToken(v secret.Value, isToken, isNamed bool) (secret.Value, error) {
	typed := invisible.Replace(v.Reveal())
	text := typed
	if strings.Contains(text, `\"`) {
		// One layer of JSON's quotes is gone already.
		if once := strings.TrimSuffix(strings.TrimPrefix(text, `\"`), `\"`); len(once) == len(text)-len(`\"\"`) {
			text = once
		}
	}
	// Some shells' echo prints its flag, and none reads \n without one.
	text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(text, "-n "), `\n`), `\r`)
	switch {
	case strings.TrimSpace(text) == "":
		return v, errors.New("is empty but for what a shell or an editor added; store the credential there")
	case !isNamed && noToken.MatchString(text):
		return v, errors.New("is a header, an assignment, a reference or a masked copy, and no token; " +
			"store the token alone or, if it is really so, name its key with keys: {password: KEY}")
	case text == typed:
	case isToken || giturl.HasTokenPrefix(text):
		text = strings.TrimSpace(text)
	case isNamed:
		text = typed
	default:
		return v, errors.New(`starts with "-n ", ends in a literal \n, or has escaped quotes, as a shell leaves them; ` +
			"store it with printf %s or, if the password is really so, name its key with keys: {password: KEY}")
	}
	repaired := secret.New(text)
	if repaired.IsPlaceholder() {
		return v, errPlaceholder
	}
	return repaired, checkOneLine(repaired)
}

// unquoted returns the JSON object inside a JSON string, as encoding it twice leaves it. Any
// other text is returned as it is.
func unquoted(text string) string {
	var inner string
	if strings.HasPrefix(text, `"{`) && json.Unmarshal([]byte(text), &inner) == nil {
		return inner
	}
	return text
}
