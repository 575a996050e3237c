package credential

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/ref"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// This file has every rule on which credential a tenant may reach, and where it
// may go. docs/security.md gives the reasons.

const (
	scopesAnnotation     = names.Domain + "scopes"
	namespacesAnnotation = names.Domain + "allowed-namespaces"
)

// checkScope reports whether a tenant chose the scope's host, and refuses
// tenant text that is neither the whole scope nor inside one path segment.
func checkScope(e *compose.Entry, field string, scope ref.Text) (tenantHost bool) {
	if !scope.Tenant || len(scope.Parts) == 1 {
		return scope.Tenant
	}
	_, afterScheme, hasScheme := strings.Cut(scope.TrustedPrefix(), "://")
	if inPath := strings.Contains(afterScheme, "/") || !hasScheme && strings.Contains(scope.TrustedPrefix(), "@") &&
		strings.Contains(scope.TrustedPrefix(), ":"); !inPath {
		e.Refuse(field, "has text from the XR in its scheme, host or port; make the reference the whole scope, or set trustXR: true")
	}
	for _, part := range scope.Parts {
		// An empty segment, or one that is only .git, would widen the scope.
		if part.Tenant && (strings.TrimSpace(part.Value) != part.Value || strings.Trim(strings.TrimSuffix(part.Value, ".git"), ".") == "" ||
			strings.ContainsAny(part.Value, `/\%`)) {
			e.Refuse(field, "$("+part.Reference+") must be part of one path segment: not empty, with no slash or %; correct the XR, or set trustXR: true")
		}
	}
	return false
}

// statedScopes returns the scopes that a source states for itself.
func statedScopes(c content, m *Material) ([]giturl.URL, error) {
	texts, where := splitList(c.annotations.Text(scopesAnnotation)), "annotation "+scopesAnnotation
	if len(texts) == 0 && m.hasURLKey {
		texts, where = []string{m.Get(URL).Reveal()}, "url key"
	}
	if len(texts) > v1alpha1.MaxScopes {
		return nil, fmt.Errorf("states more than the limit of %d scopes; use a shorter prefix", v1alpha1.MaxScopes)
	}
	var scopes []giturl.URL
	for _, text := range texts {
		scope, err := giturl.ParseScope(text)
		if errors.Is(err, giturl.ErrNoScheme) && strings.EqualFold(strings.TrimSpace(c.data["enableOCI"].Reveal()), "true") {
			scope, err = giturl.ParseScope("oci://" + text)
		}
		if err != nil {
			return nil, fmt.Errorf("has a scope in its %s that %w", where, err)
		}
		scopes = append(scopes, scope)
	}
	if len(texts) == 0 {
		for _, login := range m.logins {
			scopes = append(scopes, login.Origin)
		}
	}
	return scopes, nil
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' || r == '\r' || r == '\t' })
}

// limitScopes applies what the source states to the scopes that a tenant chose.
func (c *Credential) limitScopes(authored, chosen, stated []giturl.URL) {
	if c.source.borrowed && len(stated) > 0 {
		authored, chosen = nil, append(authored, chosen...)
	}
	c.Scopes = authored
	for _, scope := range chosen {
		covered := giturl.Intersect([]giturl.URL{scope}, stated)
		if c.Scopes = append(c.Scopes, covered...); len(covered) == 0 {
			c.uncovered = append(c.uncovered, scope)
		}
	}
	if len(c.Scopes) == 0 {
		c.entry.Refuse("scopes", c.whyUncovered(chosen[0]))
	}
}

func (c *Credential) whyUncovered(scope giturl.URL) string {
	return "the XR's author chose to send " + c.source.label + " to " + giturl.Quote(scope.String()) + ", which is outside the scopes that it states; " +
		"add that URL to the Secret's annotation " + scopesAnnotation + " or its url key, or set trustXR: true"
}

// mayBorrow reports whether a Secret of another namespace admits this tenant.
func mayBorrow(run *compose.Run, e *compose.Entry, id compose.ID, c content) bool {
	for _, allowed := range splitList(c.annotations.Text(namespacesAnnotation)) {
		if allowed == "*" || allowed == run.XR.TenantNamespace {
			return true
		}
	}
	e.Refuse("from.secret", "the XR's author chose "+id.String()+", outside their own namespace; list that namespace, or *, in the Secret's annotation "+
		namespacesAnnotation+", or set trustXR: true")
	return false
}

// checkStoreKey keeps a tenant below the folder that the author wrote.
func checkStoreKey(e *compose.Entry, field string, key ref.Text) {
	prefix := key.TrustedPrefix()
	written := key.Value[len(prefix):]
	switch {
	case key.Value == "":
		e.Refuse(field, "is empty; give the key in the store")
	case !key.Tenant:
	case strings.Trim(prefix, "/") == "" || !strings.HasSuffix(prefix, "/"):
		e.Refuse(field, "lets the XR's author choose any key; put a literal prefix that ends in / before the reference, or set trustXR: true")
	case written == "" || written[0] == '/' || strings.Contains(written, "..") ||
		strings.ContainsFunc(written, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\%?#*:`, r) }):
		e.Refuse(field, "has text from the XR that is empty or could leave the prefix; use letters, digits and -_./ only, or set trustXR: true")
	}
}

// checkSiblingName keeps a tenant from reading just any sibling's secrets.
func checkSiblingName(e *compose.Entry, field string, name ref.Text) {
	if name.Tenant && name.TrustedPrefix() == "" {
		e.Refuse(field, "lets the XR's author choose any resource; put a literal prefix before the reference, or set trustXR: true")
	}
}

// mayWrite reports whether a source's values may go into a namespace.
func mayWrite(run *compose.Run, e *compose.Entry, s *source, shared bool, namespace string) bool {
	if s.own || shared || namespace == "" || namespace != run.XR.TenantNamespace {
		return true
	}
	e.Refuse("shareWithXRNamespace", s.label+" would be written into namespace "+strconv.Quote(namespace)+
		", where the tenant can read it; set shareWithXRNamespace: true, or use a Secret of that namespace")
	return false
}

// MayWriteTo reports whether the credential may be written into a namespace,
// and refuses the input if not.
func (c *Credential) MayWriteTo(namespace string) bool {
	return c.source != nil && mayWrite(c.run, c.entry, c.source, c.shared, namespace)
}

// TenantsOwn reports whether the tenant controls the credential.
func (c *Credential) TenantsOwn() bool {
	return c.source != nil && c.source.own && !c.trustXR && c.Travels() == nil
}

// checkAmbient keeps a tenant's Secret from sending Argo CD's own identity to
// a host. Google's other kinds of key name a file or a URL to take a token from.
func (c *Credential) checkAmbient(m *Material) {
	switch {
	case !c.TenantsOwn():
	case m.Has(AzureWorkloadIdentity):
		c.entry.Refuse("from", c.source.label+" is the tenant's, and asks for Argo CD's own Azure identity; remove useAzureWorkloadIdentity, or set trustXR: true")
	case m.Has(GCPServiceAccountKey) && !isServiceAccountKey(m.Get(GCPServiceAccountKey).Reveal()):
		c.entry.Refuse("from", c.source.label+" is the tenant's, and its GCP key could use Argo CD's own identity; use a key of type service_account, or set trustXR: true")
	}
}
