package htpasswd_test

import (
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/consumer/htpasswd"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestPlan(t *testing.T) {
	const entry = "{cost: 4, secret: {namespace: ns, name: auth}, " +
		"users: [{from: {stepCredential: staff}, everyKey: true}, {from: {stepCredential: one}}]}"
	withUser := func(username, password string) rig.Composer {
		return rig.Composer{Input: "htpasswd: [" + entry + "]", Credentials: map[string]map[string]string{
			"staff": {"a": fixture.Token}, "one": {"username": username, "password": password},
		}}
	}
	invalid := func(reason string, given rig.Composer, says string) fixture.Case {
		return fixture.Case{Reason: reason, Given: given, Want: problem.InvalidUser, Says: says}
	}
	twice, elsewhere := withUser("b", "p"), withUser("b", "p")
	twice.Input, elsewhere.XR = "htpasswd: ["+entry+", "+entry+"]", fixture.NamespacedXR("")
	fixture.Run(t, []fixture.Case{
		{Reason: "the longest password", Given: withUser("b@x", strings.Repeat("é", 36))},
		invalid("a longer one", withUser("b", strings.Repeat("p", 73)), "more than 72 bytes"),
		invalid("a colon in a name", withUser("b:c", "p"), "breaks the file"),
		invalid("a comment as a name", withUser("#b", "p"), "breaks the file"),
		invalid("a control character in a name", withUser("b\x00", "p"), "breaks the file"),
		invalid("a placeholder as a name", withUser("<path:a/b#user>", "p"), "placeholder"),
		invalid("a placeholder as a password", withUser("b", "<no value>"), "placeholder"),
		invalid("one name in two sources", withUser("a", "p"), "the same username"),
		{Reason: "one Secret in two entries", Given: twice, Want: problem.DuplicateName},
		{Reason: "a namespaced XR elsewhere", Given: elsewhere, Want: problem.WrongNamespace},
	}, func(t *testing.T, s fixture.Stages) problem.List {
		t.Helper()
		return s.Plan(htpasswd.Plan).Problems
	})
}
