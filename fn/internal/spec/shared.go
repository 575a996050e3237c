package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A SharedConfig is an entry of sharedConfigs.
type SharedConfig struct {
	Entry
	Original api.ID
	// Name is empty if it is to be generated.
	Name string
	// Each of these is nil unless all of it is known.
	Credentials, AllowedNamespaces []string
	// Origin stands for the entry as it was written.
	Origin string
}

func (r *reader) sharedConfigs(in []v1alpha1.SharedConfig) []SharedConfig {
	const section = "terraform.sharedConfigs"
	var all []SharedConfig
	for i, s := range in {
		origin := names.Tag(s.ForEach, s.CopyOf.APIVersion, s.CopyOf.Name, s.Name)
		unknown := each(r.entry(section, problem.Index(section, i)), s.Repeat, &all,
			func(e *entryReader) SharedConfig { return e.sharedConfig(s, origin) })
		if unknown != nil {
			all = append(all, SharedConfig{Entry: *unknown, Origin: origin})
		}
	}
	return all
}

func (e *entryReader) sharedConfig(in v1alpha1.SharedConfig, origin string) SharedConfig {
	s := SharedConfig{Original: e.original(in.CopyOf), Origin: origin}
	if in.Name != "" {
		s.Name = e.name("name", in.Name)
		// The name goes into labels, of ours and of the provider's.
		const maxLabel = 63
		if len(s.Name) > maxLabel || s.Name == s.Original.Name {
			e.refuse("name", "is the original's, or longer than 63 characters", "choose another, or leave it out")
		}
	}
	before := len(e.failed)
	for i, name := range in.Credentials {
		s.Credentials = append(s.Credentials, e.required(problem.Index("credentials", i), name))
	}
	if len(e.failed) > before {
		s.Credentials = nil
	}
	s.AllowedNamespaces = e.namespaces("allowedNamespaces", in.AllowedNamespaces)
	s.Entry = e.done()
	if len(s.Credentials) == 0 || s.Original.APIVersion == "" {
		s.Unknown = cmp.Or(s.Unknown, e.Problem(problem.InvalidInput, "credentials", "is required", ""))
	}
	return s
}

func (e *entryReader) namespaces(list string, templates []string) []string {
	var all []string
	for i, template := range templates {
		field := problem.Index(list, i)
		listed := SplitList(e.expand(field, template))
		isInvalid := func(namespace string) bool {
			return namespace != "*" && CheckNamespace(e.Entry, field, namespace) != nil
		}
		if len(listed) == 0 || slices.ContainsFunc(listed, isInvalid) {
			e.refuse(field, "is no namespace's name", `write whole names, or "*" alone for all`)
			return nil
		}
		all = append(all, listed...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (e *entryReader) original(in v1alpha1.ConfigRef) api.ID {
	id := api.ID{APIVersion: e.required("copyOf.apiVersion", in.APIVersion), Name: e.name("copyOf.name", in.Name)}
	provider, isKnown := api.ProviderOf(id.APIVersion)
	id.Kind = provider.ClusterConfigKind()
	switch kind := e.expand("copyOf.kind", in.Kind); {
	case !isKnown:
		e.refuse("copyOf.apiVersion", "is of neither provider",
			"write one such as tf.m.upbound.io/v1beta1 or opentofu.upbound.io/v1beta1")
	case kind != "" && kind != id.Kind:
		e.refuse("copyOf.kind", "is not the cluster-scoped kind of "+provider.Group, "write "+id.Kind)
	}
	return id
}

// SplitList reads a list as people write it in one string: with commas, spaces or line breaks.
func SplitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", \n\r\t", r) })
}
