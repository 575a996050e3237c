package policy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// A fieldRule returns why a tenant may not have written a field so, or nil.
type fieldRule func(Policy, spec.Field) *problem.Problem

// tenantFields has, for each section, the fields that a tenant may write, with
// no indexes in their paths. Any other field is taken to grant access.
var tenantFields = map[string]map[string]fieldRule{
	"credentials": withSource(map[string]fieldRule{"name": free, "username": free, "scopes": scopeRule}),
	"terraform": {
		// Package tfcode keeps a tenant's text from becoming code.
		"providerConfig.configuration": free,
		"providerConfig.backendFile":   free,
		// These are judged with the config that mounts the Secret.
		"providerConfig.credentials.secretRef.name":      free,
		"providerConfig.credentials.secretRef.namespace": free,
		"providerConfig.credentials.secretRef.key":       free,
	},
	// A repository's name is judged with its Secret.
	"argocd.repositories":        {"url": free, "type": free, "name": free},
	"argocd.credentialTemplates": {"url": free, "type": free},
	"argocd.bootstrap": {
		"url": free, "name": bootstrapNameRule, "path": free, "targetRevision": free,
		"destination.server": free, "destination.name": free, "destination.namespace": free,
		"syncPolicy.syncOptions": free, "syncPolicy.retry.backoff.duration": free,
		"syncPolicy.retry.backoff.maxDuration": free,
	},
	"argocd.ignoreKeys": {"name": free, "namespace": free, "prefix": free},
	"htpasswd":          {"secret.name": free, "secret.key": free, "secret.namespace": ownNamespaceRule},
	"htpasswd.users":    withSource(map[string]fieldRule{"username": free}),
}

func withSource(rules map[string]fieldRule) map[string]fieldRule {
	// The Secret itself has to admit the tenant: see AdmitReading.
	rules["from.secret.name"], rules["from.secret.namespace"] = free, free
	rules["from.connectionDetails.resource"] = siblingRule
	rules["from.externalSecret.key"] = storeKeyRule
	return rules
}

// AdmitInput judges each field that a tenant wrote.
func (p Policy) AdmitInput() problem.List {
	var problems problem.List
	for _, f := range p.spec.FromXR {
		// A condition only leaves out what the author wrote, as an empty forEach list does.
		if !f.Text.Tenant || f.IsCondition() {
			continue
		}
		rule, listed := tenantFields[f.Section][withoutIndexes(f.Name)]
		if !listed {
			rule = authorOnly
		}
		problems.Add(rule(p, f))
	}
	problems.Add(p.admitSharing())
	return problems
}

// admitSharing keeps one tenant's XR from choosing the config of other tenants' Workspaces.
func (p Policy) admitSharing() *problem.Problem {
	t := p.spec.Terraform
	if t == nil || len(t.SharedConfigs) == 0 || p.xr.TenantNamespace == "" || p.xr.Namespace == "" && p.spec.TrustXR {
		return nil
	}
	return t.Problem(problem.TenantWritten, "sharedConfigs",
		"serves the Workspaces of other tenants, and this XR belongs to namespace "+strconv.Quote(p.xr.TenantNamespace),
		"list it in the Composition of a cluster-scoped XR that has no claim")
}

func withoutIndexes(path string) string {
	before, rest, found := strings.Cut(path, "[")
	if !found {
		return path
	}
	_, after, _ := strings.Cut(rest, "]")
	return before + withoutIndexes(after)
}

func free(Policy, spec.Field) *problem.Problem { return nil }

func authorOnly(_ Policy, f spec.Field) *problem.Problem {
	p := grantsAccess(f.At.Path(f.Name))
	if i := slices.IndexFunc(f.Text.Parts, func(part ref.Part) bool { return part.Tenant }); i >= 0 {
		p.Cause += ", as they can through $(" + f.Text.Parts[i].Reference + ")"
	}
	return p
}

func grantsAccess(path string) *problem.Problem {
	return problem.New(problem.TenantWritten, path, "grants access, so the XR's author may not write it",
		"use a literal, $(env...) or $(namespace)"+orTrustIt)
}

func refuseField(f spec.Field, cause, remedy string) *problem.Problem {
	return problem.New(problem.TenantWritten, f.At.Path(f.Name), cause, remedy+orTrustIt)
}

func ownNamespaceRule(p Policy, f spec.Field) *problem.Problem {
	if p.isTenants(f.Text.Value) {
		return nil
	}
	return authorOnly(p, f)
}

// Through via, nothing here can see whose Application the name would replace.
func bootstrapNameRule(p Policy, f spec.Field) *problem.Problem {
	if p.spec.ArgoCD.Via == nil {
		return nil
	}
	return authorOnly(p, f)
}

// scopeRule lets a tenant write a whole scope, which the source then has to
// state, or text inside one segment of the path.
func scopeRule(_ Policy, f spec.Field) *problem.Problem {
	if len(f.Text.Parts) == 1 {
		return nil
	}
	if !reachesPath(f.Text.TrustedPrefix()) {
		return refuseField(f, "has text from the XR in its scheme, host or port", "make the reference the whole scope")
	}
	for _, part := range f.Text.Parts {
		if part.Tenant && !staysInSegment(part.Value) {
			return refuseField(f, "$("+part.Reference+") must be part of one path segment: not empty, with no slash or %",
				"correct the XR")
		}
	}
	return nil
}

// reachesPath reports whether the start of a URL has its whole scheme, host and port.
func reachesPath(start string) bool {
	if _, afterScheme, hasScheme := strings.Cut(start, "://"); hasScheme {
		return strings.Contains(afterScheme, "/")
	}
	_, isSCP := giturl.CutSCP(start)
	return isSCP
}

// An empty segment, or one that is only .git, would widen the scope.
func staysInSegment(text string) bool {
	return strings.TrimSpace(text) == text && strings.Trim(strings.TrimSuffix(text, ".git"), ".") != "" &&
		!strings.ContainsAny(text, `/\%`)
}

// storeKeyRule keeps a tenant below the folder that the author wrote.
func storeKeyRule(_ Policy, f spec.Field) *problem.Problem {
	prefix := f.Text.TrustedPrefix()
	if strings.Trim(prefix, "/") == "" || !strings.HasSuffix(prefix, "/") {
		return refuseField(f, "lets the XR's author choose any key",
			"put a literal prefix that ends in / before the reference")
	}
	written := f.Text.Value[len(prefix):]
	isSpecial := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\%?#*:`, r) }
	if written == "" || written[0] == '/' || strings.Contains(written, "..") || strings.ContainsFunc(written, isSpecial) {
		return refuseField(f, "has text from the XR that is empty or could leave the prefix",
			"use letters, digits and -_./ only")
	}
	return nil
}

// siblingRule keeps a tenant from reading just any sibling's secrets.
func siblingRule(_ Policy, f spec.Field) *problem.Problem {
	if f.Text.TrustedPrefix() != "" {
		return nil
	}
	return refuseField(f, "lets the XR's author choose any resource", "put a literal prefix before the reference")
}
