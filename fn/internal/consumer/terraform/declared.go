package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A base is the spec that our files are added to.
type base struct {
	// name is what messages call it, and user whatever needs it.
	name, user   string
	spec         api.ConfigSpec
	mounts       []plan.Mount
	hasOwnSuffix bool
	problems     problem.List
}

// fetchBase returns the declared config, or else a copy of the original.
func (p *planner) fetchBase(w *workspace, original api.ID) base {
	if p.in.Declared != nil {
		return p.declaredBase(w, p.in.Declared)
	}
	b := base{name: section + ": " + original.String(), user: w.path()}
	why := p.fetchWhyNotCopyable(w)
	if why == nil {
		b.spec, why = p.fetchOwnSpec(w)
	}
	b.problems.Add(why)
	return b
}

// fetchWhyNotCopyable returns why the XR may not copy a Workspace's own config, or nil. A namespaced
// XR's copy is one that the tenant can read, and it finds Secrets only in that namespace.
func (p *planner) fetchWhyNotCopyable(w *workspace) *problem.Problem {
	id := w.config()
	if id.Kind != api.KindClusterProviderConfig || p.snap.XR.Namespace == "" {
		return nil
	}
	answer := p.fetch(api.ByName(id))
	original, cause := answer.First(), "does not admit this namespace"
	readsSecret := func(f api.File) bool { return f.Source == v1alpha1.SourceSecret }
	switch {
	case answer.Pending != nil:
		return answer.Pending
	case !original.Exists():
		cause = "does not exist"
	case slices.ContainsFunc(original.ConfigSpec().Files(""), readsSecret):
		cause = "mounts a Secret"
	case p.creds.Admits(original):
		return nil
	}
	return w.problem(problem.UnsupportedConfig, "uses "+id.String()+", which a namespaced XR cannot copy, as it "+cause,
		"use a shared config and no credential, declare terraform.providerConfig, or give a config that mounts no Secret "+
			"the annotation "+credential.NamespacesAnnotation)
}

// declaredBase returns the input's config, for a Workspace's group and namespace.
func (p *planner) declaredBase(w *workspace, d *spec.DeclaredConfig) base {
	b := base{name: section + ".providerConfig", user: w.path()}
	if w.Provider.Old && (d.BackendFile != "" || d.PluginCache != nil) {
		b.problems.Add(w.problem(problem.UnsupportedConfig,
			"is of "+w.Provider.Group+", whose configs have no backendFile or pluginCache",
			"remove them, or move to tf.upbound.io"))
	}
	configuration := d.Configuration
	if d.Backend != nil {
		if configuration != "" {
			configuration = strings.TrimRight(configuration, "\n") + "\n\n"
		}
		b.hasOwnSuffix = d.Backend.Suffix == ""
		suffix := cmp.Or(d.Backend.Suffix, p.snap.XR.StateSuffix(w.Provider.Group, w.namespace))
		configuration += tfcode.KubernetesBackend(d.Backend.Namespace, suffix)
	}
	files := make([]api.File, len(d.Files))
	for i, f := range d.Files {
		files[i] = f.File
		if f.Field == "" {
			continue
		}
		namespace := cmp.Or(f.From.Namespace, w.namespace, p.secretNamespace)
		files[i].From.Namespace = namespace
		b.problems.Add(p.checkSecretNamespace(w, f.Field+".namespace", namespace))
		mount := plan.Mount{Path: p.in.At.Path(f.Field), Namespace: namespace, TenantChosen: f.TenantChosen}
		b.mounts = append(b.mounts, mount)
	}
	b.spec = api.NewConfigSpec(configuration, d.BackendFile, d.PluginCache, files)
	return b
}

func (p *planner) checkSecretNamespace(w *workspace, field, namespace string) *problem.Problem {
	if w.Provider.Namespaced && namespace != w.namespace {
		return p.in.Problem(problem.WrongNamespace, field,
			"would be ignored, as a namespaced ProviderConfig reads Secrets in "+w.namespace+" only",
			"put the Secret there, and leave this out")
	}
	return spec.CheckNamespace(p.in.Entry, field, namespace)
}
