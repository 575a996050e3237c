package spec

import (
	"cmp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Bootstrap is the app-of-apps Application.
type Bootstrap struct {
	Entry
	// Repository is an entry of its own, as its Secret needs none of the other fields.
	Repository Repository

	// Name is empty if it is to be generated.
	Name, Path, TargetRevision string
	Destination                v1alpha1.Destination
	SyncPolicy                 v1alpha1.SyncPolicy
}

func (r *reader) bootstrap(a *ArgoCD, in *v1alpha1.Bootstrap) *Bootstrap {
	const section = "argocd.bootstrap"
	listed := v1alpha1.Repository{Connection: v1alpha1.Connection{URL: in.URL}, Project: in.Project, Public: in.Public}
	b := &Bootstrap{Repository: r.entry(section, section).repository(listed, a.Project)}
	b.Repository.Origin = originOf(section, listed.Connection)

	e := r.entry(section, section)
	if in.Name != "" {
		b.Name = e.name("name", in.Name)
	}
	// Argo CD refuses an absolute path.
	b.Path = cmp.Or(strings.Trim(strings.TrimSpace(e.expand("path", in.Path)), "/"), ".")
	b.TargetRevision = strings.TrimSpace(e.expand("targetRevision", in.TargetRevision))
	if b.TargetRevision == "" {
		e.refuse("targetRevision", "is empty", "name a branch, tag or commit, or leave it out for HEAD")
	}
	b.Destination = e.destination(in.Destination, a.Namespace)
	b.SyncPolicy = e.syncPolicy(*in.SyncPolicy)
	b.Entry = e.done()
	return b
}

func (e *entryReader) destination(in v1alpha1.Destination, defaultNamespace string) v1alpha1.Destination {
	if in.Server == "" && in.Name == "" {
		in.Server = "https://kubernetes.default.svc"
	}
	d := v1alpha1.Destination{
		Server:    e.expand("destination.server", in.Server),
		Name:      e.expand("destination.name", in.Name),
		Namespace: cmp.Or(e.expand("destination.namespace", in.Namespace), defaultNamespace),
	}
	if d.Server+d.Name == "" && e.Unknown == nil {
		e.refuse("destination", "has an empty server or name", "give one a value")
	}
	return d
}

func (e *entryReader) syncPolicy(in v1alpha1.SyncPolicy) v1alpha1.SyncPolicy {
	const at = "syncPolicy."
	policy := v1alpha1.SyncPolicy{Automated: in.Automated, Retry: in.Retry}
	for i, option := range in.SyncOptions {
		policy.SyncOptions = append(policy.SyncOptions, e.expand(problem.Index(at+"syncOptions", i), option))
	}
	if in.Retry != nil && in.Retry.Backoff != nil {
		backoff := *in.Retry.Backoff
		backoff.Duration = e.expand(at+"retry.backoff.duration", backoff.Duration)
		backoff.MaxDuration = e.expand(at+"retry.backoff.maxDuration", backoff.MaxDuration)
		policy.Retry = &v1alpha1.Retry{Limit: in.Retry.Limit, Backoff: &backoff}
	}
	return policy
}
