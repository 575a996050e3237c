package terraform

import (
	"cmp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// A base is the spec that our files are added to.
type base struct {
	// name is what messages call it.
	name         string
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
	b := base{name: section + ": " + original.String()}
	why := p.checkCopyable(w, original)
	if why == nil {
		b.spec, why = p.fetchOwnSpec(w)
	}
	b.problems.Add(why)
	return b
}

func (p *planner) checkCopyable(w *workspace, original api.ID) *problem.Problem {
	if original.Kind != api.KindClusterProviderConfig || p.snap.XR.Namespace == "" {
		return nil
	}
	return w.problem(problem.UnsupportedConfig,
		"uses "+original.String()+", which a namespaced XR cannot copy without exposing it or losing its Secrets",
		"declare terraform.providerConfig, or give the Workspace a providerConfigRef of kind ProviderConfig")
}

// declaredBase returns the input's config, for a Workspace's group and namespace.
func (p *planner) declaredBase(w *workspace, d *spec.DeclaredConfig) base {
	b := base{name: section + ".providerConfig"}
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
