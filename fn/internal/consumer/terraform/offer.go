package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// A shared config says in its metadata whom it serves, and with what. People may write that by
// hand, and other XRs read it, so it is a stored format. Its scopes and namespaces are in the
// annotations that a Secret has for them.
const (
	// copyOfLabel has the original's name. If that does not fit, it is an annotation too.
	copyOfLabel          = names.Domain + "copy-of"
	registriesAnnotation = names.Domain + "registry-scopes"
	// rewritesAnnotation has the from and the to of each sshToHTTPS, in turn.
	rewritesAnnotation = names.Domain + "ssh-to-https"
	// ownLoginsAnnotation has the origins for which the original has a login of its own.
	ownLoginsAnnotation = names.Domain + "original-logins"
	// retiredAnnotation marks a config that stays only for the Workspaces that are on it.
	retiredAnnotation = names.Domain + "retired"
)

// labelValueOf returns a config's name, unless that is too long for a label.
func labelValueOf(name string) string {
	const maxLabel = 63
	if len(name) > maxLabel {
		return names.Label(name)
	}
	return name
}

func originalOf(shared api.Resource) api.ID {
	id := shared.ID()
	label, _ := shared.Label(copyOfLabel)
	id.Name = cmp.Or(shared.Annotation(copyOfLabel), label)
	return id
}

// terms are what a shared config has logins for.
type terms struct {
	scopes, registries []giturl.URL
	rewrites           []giturl.Rewrite
}

func (t terms) annotations() []api.Pair {
	var rewrites []giturl.URL
	for _, r := range t.rewrites {
		rewrites = append(rewrites, r.From, r.To)
	}
	return []api.Pair{
		{Name: credential.ScopesAnnotation, Value: formatScopes(t.scopes)},
		{Name: registriesAnnotation, Value: formatScopes(t.registries)},
		{Name: rewritesAnnotation, Value: formatScopes(rewrites)},
	}
}

// separators are escaped, so that one scope cannot be read as two.
var separators = strings.NewReplacer(",", "%2C", " ", "%20")

func formatScopes(scopes []giturl.URL) string {
	texts := make([]string, len(scopes))
	for i, scope := range scopes {
		if texts[i] = separators.Replace(scope.String()); scope.Directory {
			texts[i] += "/"
		}
	}
	return strings.Join(texts, ",")
}

func ownLogins(origins map[string]bool) api.Pair {
	return api.Pair{Name: ownLoginsAnnotation, Value: strings.Join(sorted.Keys(origins), ",")}
}

// An offer is a shared config, as the XRs that use it see it.
type offer struct {
	api.Resource
	terms
	ownLogins map[string]bool
	isRetired bool
	// notes are on what could not be read.
	notes problem.List
	// config is nil until a Workspace gets it.
	config *config
}

func readOffer(r api.Resource) *offer {
	o := &offer{Resource: r, ownLogins: map[string]bool{}}
	o.isRetired = r.Annotation(retiredAnnotation) != "" || r.IsBeingDeleted()
	o.scopes, o.registries = o.readScopes(credential.ScopesAnnotation), o.readScopes(registriesAnnotation)
	for pair := range slices.Chunk(o.readScopes(rewritesAnnotation), 2) {
		if len(pair) == 2 && pair[0].Scheme == giturl.SSH && pair[1].Scheme == giturl.HTTPS {
			o.rewrites = append(o.rewrites, giturl.Rewrite{From: pair[0], To: pair[1]})
		}
	}
	for _, origin := range spec.SplitList(r.Annotation(ownLoginsAnnotation)) {
		o.ownLogins[origin] = true
	}
	if _, isStated := r.LookUpAnnotation(credential.NamespacesAnnotation); !isStated {
		o.notes.Add(problem.New(problem.SharedConfig, o.path(), "admits no namespace",
			"give it the annotation "+credential.NamespacesAnnotation))
	}
	return o
}

func (o *offer) path() string { return section + ": " + o.ID().String() }

func (o *offer) readScopes(annotation string) []giturl.URL {
	var scopes []giturl.URL
	for _, text := range spec.SplitList(o.Annotation(annotation)) {
		scope, err := giturl.ParseScope(text)
		if err != nil {
			o.notes.Add(problem.FromError(problem.SharedConfig, o.path(), "has a scope in "+annotation+" that", err))
			continue
		}
		scopes = append(scopes, scope)
	}
	return scopes
}

// credentials returns a stand-in for the login of each scope.
func (o *offer) credentials() []*credential.Credential {
	var all []*credential.Credential
	for _, scope := range o.scopes {
		if scope.Scheme != giturl.SSH {
			all = append(all, credential.Offered(o.Name(), scope, false, o.rewrites))
		}
	}
	for _, scope := range o.registries {
		all = append(all, credential.Offered(o.Name(), scope, true, nil))
	}
	return all
}

// depthFor returns the length of the longest scope that covers a stand-in's, and whether one does.
func (o *offer) depthFor(c *credential.Credential) (depth int, covers bool) {
	scopes := o.scopes
	if c.Registry {
		scopes = o.registries
	}
	for _, scope := range scopes {
		if scope.Covers(c.Scopes[0]) {
			depth, covers = max(depth, scope.Prefix().Depth()), true
		}
	}
	return depth, covers
}
