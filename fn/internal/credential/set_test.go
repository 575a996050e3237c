package credential_test

import (
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// Entries of credentials. The Secret absent does not exist.
const (
	wide     = "- {name: git, scopes: ['https://h.test']}\n"
	narrow   = "- {name: other, scopes: ['https://h.test/a']}\n"
	tied     = "- {name: other, scopes: ['https://h.test']}\n"
	missing  = "- {name: missing, scopes: ['https://h.test/a'], from: {secret: {namespace: ns, name: absent}}}\n"
	unscoped = "- {name: unscoped, from: {secret: {namespace: ns, name: absent}}}\n"
	unnamed  = "- {forEach: 'resources[p].status.list', name: team-$(item), from: {stepCredential: git}}\n"
	minted   = "- {name: minted, scopes: ['https://h.test/a'], from: {connectionDetails: {resource: minter}}}\n"
	refused  = "- {name: refused, scopes: ['https://h.test/a'], from: {secret: {namespace: ns, " +
		"name: $(xr.spec.secret)}}}\n"
)

func setOf(t *testing.T, entries string) *credential.Set {
	t.Helper()
	return fixture.Resolved(t, rig.Composer{
		XR: fixture.ClaimXR("secret: theirs"), Input: "credentials:\n" + entries,
		Cluster: fixture.TokenSecret("namespace: ns, name: theirs"),
	}).Credentials
}

func repository(t *testing.T) giturl.URL {
	t.Helper()
	u, err := giturl.Parse("https://h.test/a/r.git")
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestLookup(t *testing.T) {
	for _, tc := range []struct {
		reason, entries string
		// had names the credentials that the resource was given before.
		had, consumer string
		want          credential.Outcome
		wantName      string
	}{
		{reason: "No scope covers it.", entries: "- {name: git, scopes: ['https://h.test/b']}", want: credential.None},
		{reason: "The longest scope wins.", entries: wide + narrow, want: credential.Found, wantName: "other"},
		{reason: "Equal scopes are a tie.", entries: wide + tied, want: credential.Ambiguous, wantName: "other"},
		{
			reason:  "A wider credential does not stand in for a missing one.",
			entries: wide + missing, want: credential.Pending, wantName: "missing",
		},
		{
			reason:  "Nor does it for one that does not admit the tenant.",
			entries: wide + refused, want: credential.Pending, wantName: "refused",
		},
		{
			reason:  "A missing Secret may narrow its scope, so there is no tie yet.",
			entries: narrow + missing, want: credential.Pending, wantName: "missing",
		},
		{reason: "Scopes that are not known could cover it.", entries: unscoped, want: credential.Pending},
		{reason: "So could those of a list that is not known.", entries: unnamed, want: credential.Pending},
		{reason: "They do not hold what is covered.", entries: wide + unscoped, want: credential.Found, wantName: "git"},
		{
			reason:  "They do hold what had that credential.",
			entries: wide + unscoped, had: "unscoped", want: credential.Pending, wantName: "git",
		},
		{
			reason:  "A name that such a list cannot give holds nothing.",
			entries: wide + unnamed, had: "gone", want: credential.Found, wantName: "git",
		},
		{reason: "A minter does without its own token.", entries: minted, consumer: "minter", want: credential.None},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			before := fixture.Resolved(t, rig.Composer{
				Earlier: "r: {metadata: {annotations: {" + credential.Annotation + ": '" + tc.had + "'}}}",
			}).Snapshot.Earlier("r")
			got := setOf(t, tc.entries).Lookup(repository(t), credential.Query{Before: before, Consumer: tc.consumer})
			name := ""
			if got.Credential != nil {
				name = got.Credential.Name
			}
			if got.Outcome != tc.want || name != tc.wantName || (got.Why != nil) != (tc.want == credential.Pending) {
				t.Errorf("want the outcome %d with %q, got %d with %q and %v", tc.want, tc.wantName, got.Outcome, name, got.Why)
			}
		})
	}
}

func TestRecall(t *testing.T) {
	for _, tc := range []struct {
		reason, entries, name string
		want                  credential.Standing
	}{
		{reason: "It is available.", entries: wide, name: "git", want: credential.Renew},
		{reason: "Its Secret is missing.", entries: missing, name: "missing", want: credential.Keep},
		{reason: "Its scopes are missing too.", entries: unscoped, name: "unscoped", want: credential.Keep},
		{reason: "A list that is not known may have it.", entries: unnamed, name: "team-a", want: credential.Keep},
		{reason: "That list cannot have it.", entries: unnamed, name: "git", want: credential.Withdraw},
		{reason: "It left the input, while another waits.", entries: unscoped, name: "git", want: credential.Withdraw},
		{reason: "Its Secret does not admit the tenant.", entries: refused, name: "refused", want: credential.Withdraw},
		{
			reason:  "Its scope has moved.",
			entries: "- {name: git, scopes: ['https://h.test/b']}", name: "git", want: credential.Withdraw,
		},
	} {
		covers := func(scope giturl.URL) bool { return scope.Covers(repository(t)) }
		if got, _ := setOf(t, tc.entries).Recall(credential.Given{Name: tc.name}, covers); got != tc.want {
			t.Errorf("%s Want the standing %d, got %d", tc.reason, tc.want, got)
		}
	}
}

func TestSources(t *testing.T) {
	entry := func(fields string) rig.Composer {
		return rig.Composer{
			Input:   "credentials: [{name: git, " + fields + "}]",
			Cluster: fixture.TokenSecret("namespace: ns, name: s"),
		}
	}
	const (
		scoped = "scopes: ['https://h.test'], "
		store  = "from: {externalSecret: {storeRef: {name: s}, key: k"
	)
	travelling := func(fields string) rig.Composer {
		c := entry(fields + store + "}}")
		c.Input += "\nargocd: {via: {providerKubernetes: {providerConfigRef: {name: c}}}}"
		return c
	}
	forged := entry(scoped + "from: {secret: {name: s}}")
	forged.XR = fixture.LiveXR("claimRef: {namespace: ns}")
	fixture.Run(t, []fixture.Case{
		{Reason: "a step credential", Given: entry(scoped)},
		{Reason: "a Secret", Given: entry(scoped + "from: {secret: {namespace: ns, name: s}}")},
		{Reason: "no such step credential", Given: entry("from: {stepCredential: x}"), Want: problem.UnknownCredential},
		{Reason: "no such Secret", Given: entry("from: {secret: {namespace: ns, name: x}}"), Want: problem.SourceMissing},
		{Reason: "no details yet", Given: entry("from: {connectionDetails: {resource: x}}"), Want: problem.SourceMissing},
		{Reason: "no Secret from the store yet", Given: entry(store + "}}"), Want: problem.SourceMissing},
		{Reason: "no scopes anywhere", Given: entry(""), Want: problem.SourceDamaged, Says: "states no scopes"},
		{Reason: "no such key", Given: entry(scoped + "keys: {password: x}"), Want: problem.SourceDamaged},
		{Reason: "no such part", Given: entry("keys: {pasword: x}"), Want: problem.InvalidValue},
		{Reason: "no duration", Given: entry(store + ", refreshInterval: often}}"), Want: problem.InvalidValue},
		{Reason: "a claimRef that the XR's author wrote", Given: forged, Want: problem.InvalidValue, Says: "nor a claim"},
		{Reason: "no scopes for the far end", Given: travelling(""), Want: problem.InvalidValue, Says: "must name the hosts"},
		{
			Reason: "a passphrase for the far end", Given: travelling(scoped + "keys: {passphrase: p}, "),
			Want: problem.InvalidValue, Says: "cannot be decrypted",
		},
	}, func(_ *testing.T, s fixture.Stages) (problems problem.List) {
		problems.Add(s.Credentials.All()[0].Unavailable)
		return problems
	})
}
