package function_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

// following returns an argocd section whose Secrets follow their Applications.
func following(more string) string {
	return "argocd: {via: {providerKubernetes: {exposeCredentials: true}}, " + more + "}\n"
}

// appIn returns an Application for an owner's repository, in a cluster-scoped Object with more spec.
func appIn(key, cluster, owner, spec string) string {
	return fmt.Sprintf("%[1]s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: {name: %[1]s}, "+
		"spec: {providerConfigRef: {name: %[2]s}, forProvider: {manifest: {apiVersion: argoproj.io/v1alpha1, "+
		"kind: Application, metadata: {name: %[1]s}, spec: {%[3]s}}}, %[4]s}}\n",
		key, cluster, fixture.Reading(repositoryOf(owner)), spec)
}

// placements has a line for each Secret: its cluster, its token, and whether it is orphaned.
func placements(rsp rig.Response) []string {
	var lines []string
	for _, o := range rsp.Role("repo") {
		line := fmt.Sprint(o.Text("spec.providerConfigRef.name"), " ", tokensIn(o))
		policies := o.Get("spec.managementPolicies")
		if o.Text("spec.deletionPolicy") == "Orphan" || policies != nil && !strings.Contains(rig.ToJSON(policies), "*") {
			line += " orphaned"
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func fleetOf(t *testing.T, more string, applications ...string) *rig.Composer {
	t.Helper()
	return fixture.Composer(t, rig.Composer{
		Input: following(more) + credentialsOf("a", "b"), Cluster: vault{"a": "1", "b": "1"}.String(),
		Earlier: strings.Join(applications, ""),
	})
}

func TestEachSecretFollowsItsApplication(t *testing.T) {
	c := fleetOf(t, "", appIn("one", "east", "a", ""), appIn("two", "west", "a", ""), appIn("three", "west", "a", ""),
		appIn("four", "west", "b", ""), fixture.Application("here", fixture.Reading(repositoryOf("b"))))
	rsp := settle(t, c)
	wantEqual(t, "Secrets", []string{" [b-1]", "east [a-1]", "west [a-1]", "west [b-1]"}, placements(rsp))
	wantEqual(t, "notes", nil, rsp.Codes())
	wantEqual(t, "Usages", 4, len(rsp.Role("usage")))

	c.Cluster = vault{"b": "2"}.String()
	wantEqual(t, "Secrets", []string{" [b-2]", "east [a-1]", "west [a-1]", "west [b-2]"},
		placements(wantWaiting(t, c, problem.SourceMissing)))
}

func TestFollowingKeepsTheSecretOfANamedConfig(t *testing.T) {
	c := fleetOf(t, "", appIn("one", "far", "a", ""))
	before := settle(t, c)
	c.Input = "argocd: {" + viaFar + "}\n" + credentialsOf("a", "b")
	sameDesired(t, before, c.Reconcile(t))
}

func TestListedEntriesGoOnlyWhereTheyAreRead(t *testing.T) {
	rsp := settle(t, fleetOf(t,
		"repositories: [{url: '"+repositoryOf("a")+"', project: p}, {url: 'https://h.test/a/unread'}], "+
			"credentialTemplates: [{url: 'https://h.test/b/'}]",
		appIn("one", "east", "a", ""), appIn("two", "west", "b", "")))
	wantEqual(t, "Secrets", []string{"east [a-1]", "west [b-1]", "west [b-1]"}, placements(rsp))
	wantText(t, rsp.Message(), "repositories[1]: gets no Secret, as there is no Application for it to follow")
}

func TestASecretSharesItsApplicationsFate(t *testing.T) {
	for spec, want := range map[string]string{
		"deletionPolicy: Orphan":                                        "east [a-1] orphaned",
		"managementPolicies: [Observe]":                                 "east [a-1] orphaned",
		"managementPolicies: ['*'], deletionPolicy: Orphan":             "east [a-1] orphaned",
		"managementPolicies: [Observe, Delete], deletionPolicy: Orphan": "east [a-1]",
		"managementPolicies: ['*']":                                     "east [a-1]",
	} {
		t.Run(spec, func(t *testing.T) {
			c := fleetOf(t, "", appIn("one", "east", "a", ""), appIn("two", "east", "a", spec))
			wantEqual(t, "Secrets", []string{want}, placements(settle(t, c)))
			c.Input = strings.Replace(c.Input, "exposeCredentials", "managementPolicies: ['*'], exposeCredentials", 1)
			wantEqual(t, "with policies of its own", []string{"east [a-1]"}, placements(settle(t, c)))
		})
	}
}

func TestALoginIsOrphanedOnlyWithItsApplication(t *testing.T) {
	const orphaned = "deletionPolicy: Orphan"
	for name, tc := range map[string]struct {
		edit       func(*rig.Composer)
		next, last []string
	}{
		"TheApplicationIsDropped": {edit: func(c *rig.Composer) { c.Earlier = "" }},
		"TheCredentialIsWithdrawn": {
			edit: func(c *rig.Composer) { c.Input = following("") + credentialsOf("b") }, next: []string{"east []"},
		},
		"TheApplicationReadsAnother": {
			edit: func(c *rig.Composer) { c.Earlier = appIn("one", "east", "b", orphaned) },
			next: []string{"east []", "east [b-1] orphaned"}, last: []string{"east [b-1] orphaned"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := fleetOf(t, "", appIn("one", "east", "a", orphaned))
			settle(t, c)
			tc.edit(c)
			wantEqual(t, "the next reconcile", tc.next, placements(c.Reconcile(t)))
			wantEqual(t, "the one after", tc.last, placements(c.Reconcile(t)))
		})
	}
}

func TestADroppedApplicationKeepsItsClustersSecret(t *testing.T) {
	c := fleetOf(t, "", appIn("one", "east", "a", ""), appIn("two", "west", "a", ""))
	settle(t, c)
	drop(c, "one")
	c.Earlier, c.Cluster = appIn("two", "west", "a", ""), vault{"a": "2", "b": "1"}.String()
	wantEqual(t, "while it goes", []string{"east [a-2]", "west [a-2]"}, placements(settle(t, c)))
	c.Objects = nil
	wantEqual(t, "afterwards", []string{"west [a-2]"}, placements(settle(t, c)))
}

func TestFollowingCannotLeadAValueToTheTenant(t *testing.T) {
	inNamespace := func(namespace, kind string) string {
		app := strings.Replace(appIn("one", "theirs, kind: "+kind, "a", ""),
			"kubernetes.crossplane.io/v1alpha2", "kubernetes.m.crossplane.io/v1alpha1", 1)
		return strings.Replace(app, "metadata: {", "metadata: {namespace: "+namespace+", ", 1)
	}
	c := fleetOf(t, "", inNamespace("team-a", "ProviderConfig"))
	c.XR, c.Input = fixture.ClaimXR(""), strings.ReplaceAll(c.Input, "shareWithXRNamespace: true, ", "")
	wantRefused(t, c, problem.NotShared)

	c.Earlier = inNamespace("team-a", "ClusterProviderConfig")
	wantEqual(t, "the namespace", "crossplane-system", only(t, settle(t, c).Role("repo")).Text("metadata.namespace"))

	c.Input, c.Observed = "argocd: {via: {providerKubernetes: {}}}\n"+credentialsOf("a"), nil
	wantRefused(t, c, problem.ExposedInObject)
}

func TestViaThatIsRefused(t *testing.T) {
	for input, field := range map[string]string{
		following("bootstrap: {url: '" + fixture.Network +
			"'}"): "providerConfigRef: is required with bootstrap",
		"argocd: {via: {providerKubernetes: {managementPolicies: [Observe]}}}": "managementPolicies: would keep",
		"argocd: {via: {providerKubernetes: {managementPolicies: []}}}":        "managementPolicies: would keep",
		"argocd: {via: {providerKubernetes: {managementPolicies: [Orphan]}}}":  "managementPolicies[0]: must be one of",
	} {
		wantRefused(t, fixture.Composer(t, rig.Composer{Input: input}), problem.InvalidInput, field)
	}
}
