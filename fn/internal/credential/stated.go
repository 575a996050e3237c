package credential

import (
	"errors"
	"fmt"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// The annotations with which a Secret's owner limits its use.
const (
	ScopesAnnotation     = names.Domain + "scopes"
	NamespacesAnnotation = names.Domain + "allowed-namespaces"
)

// AllowedNamespaces returns what a Secret's annotation lists, and whether it has one.
func (s *Source) AllowedNamespaces() (allowed []string, stated bool) {
	list, stated := s.secret.LookUpAnnotation(NamespacesAnnotation)
	return spec.SplitList(list), stated
}

// Admits reports whether a config's annotation admits the XR.
func (s *Set) Admits(config api.Resource) bool {
	return s.gate.AdmitsTenant(spec.SplitList(config.Annotation(NamespacesAnnotation)))
}

// A Binding says how far the scopes that a source states limit a scope of the input.
type Binding int

// The bindings, from the loosest.
const (
	Unbound Binding = iota
	// BoundByAnnotation is limited by a Secret's annotation, if it has one.
	BoundByAnnotation
	// BoundIfStated is also limited by a url key, or the hosts of a .git-credentials file.
	BoundIfStated
	// MustBeStated serves nothing if the source states nothing.
	MustBeStated
)

// stated is the scopes that a source states for itself.
type stated struct {
	scopes       []giturl.URL
	byAnnotation bool
	// err matters only to a credential that they bind.
	err error
}

// statedBy takes no material for a source that is damaged.
func statedBy(s *Source, m *Material) stated {
	annotation, isAnnotated := s.secret.LookUpAnnotation(ScopesAnnotation)
	texts, where := spec.SplitList(annotation), "annotation "+ScopesAnnotation
	st := stated{byAnnotation: isAnnotated}
	switch {
	case len(texts) > v1alpha1.MaxScopes:
		st.err = fmt.Errorf("states more than the limit of %d scopes; use a shorter prefix", v1alpha1.MaxScopes)
		return st
	case st.byAnnotation || m == nil:
	case m.hasURLKey:
		texts, where = []string{m.Get(URL).Reveal()}, "url key"
	default:
		for _, login := range m.logins {
			st.scopes = append(st.scopes, login.Origin)
		}
	}
	isOCI := strings.EqualFold(strings.TrimSpace(s.data["enableOCI"].Reveal()), "true")
	for _, text := range texts {
		scope, err := giturl.ParseScope(text)
		if errors.Is(err, giturl.ErrNoScheme) && isOCI {
			scope, err = giturl.ParseScope("oci://" + text)
		}
		if err != nil {
			st.err = fmt.Errorf("has a scope in its %s that %w", where, err)
			break
		}
		st.scopes = append(st.scopes, scope)
	}
	return st
}

func (st stated) limits(b Binding) bool {
	switch b {
	case BoundByAnnotation:
		return st.byAnnotation
	case BoundIfStated:
		return st.byAnnotation || len(st.scopes) > 0 || st.err != nil
	default:
		return b == MustBeStated
	}
}

// bind returns the scopes that a credential gets, and those of the input that
// get nothing. An error is a predicate of the source.
func (r *resolver) bind(s *Source, written []spec.Scope, st stated) (granted, unstated []giturl.URL, err error) {
	if len(written) == 0 && !st.limits(BoundIfStated) {
		return nil, nil, errors.New("states no scopes; give the credential scopes, " +
			"or give the Secret a url key or the annotation " + ScopesAnnotation)
	}
	if len(written) == 0 {
		return st.scopes, nil, st.err
	}
	for _, scope := range written {
		if !st.limits(r.gate.Binding(s, scope)) {
			granted = append(granted, scope.URL)
			continue
		}
		if st.err != nil {
			return nil, nil, st.err
		}
		r.snap.Meter.Spend(budget.Scopes, len(st.scopes), 2*comparisonCost)
		covered := giturl.Intersect([]giturl.URL{scope.URL}, st.scopes)
		granted = append(granted, covered...)
		if len(covered) == 0 {
			unstated = append(unstated, scope.URL)
		}
	}
	return granted, unstated, nil
}

func (c *Credential) noScopeLeft(path string) *problem.Problem {
	if len(c.unstated) > 0 {
		return c.notStated(path, "", c.unstated[0])
	}
	return problem.New(problem.ScopeNotStated, path, c.Source.Label+" lists no scope in its annotation "+ScopesAnnotation,
		"list the URLs that it may be sent to")
}

func (c *Credential) notStated(path, lead string, scope giturl.URL) *problem.Problem {
	return problem.New(problem.ScopeNotStated, path,
		lead+"the XR's author chose to send "+c.Source.Label+" to "+giturl.Quote(scope.String())+
			", which is outside the scopes that it states",
		"add that URL to the Secret's annotation "+ScopesAnnotation+", or its url key")
}
