package api

import (
	"encoding/json"

	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// ApplicationID identifies an Application.
func ApplicationID(namespace, name string) ID {
	return ID{APIVersion: argoGroup + "/v1alpha1", Kind: KindApplication, Namespace: namespace, Name: name}
}

// A Bootstrap is the Application that this function composes. It has no
// finalizer, so that deleting it leaves what it deployed.
type Bootstrap struct {
	Header
	Project, RepoURL, Path, TargetRevision string

	Destination v1alpha1.Destination
	SyncPolicy  v1alpha1.SyncPolicy
	Ignore      IgnoreRules
}

func (b Bootstrap) writeContent(w *wire.Writer, _ Meta) {
	spec := wire.Map(
		wire.S("project", b.Project),
		wire.M("source", wire.S("repoURL", b.RepoURL), wire.S("path", b.Path), wire.S("targetRevision", b.TargetRevision)),
		wire.M("destination",
			wire.S("server", b.Destination.Server),
			wire.S("name", b.Destination.Name),
			wire.S("namespace", b.Destination.Namespace),
		),
		wire.F("syncPolicy", encodeSyncPolicy(b.SyncPolicy)),
	)
	w.Object("spec", func() { w.Replace(spec, b.Ignore.changesTo(spec)...) })
}

func encodeSyncPolicy(policy v1alpha1.SyncPolicy) wire.Value {
	if policy.Automated == nil && policy.Retry == nil && len(policy.SyncOptions) == 0 {
		// Argo CD removes an empty policy, and Crossplane would put it back for ever.
		return wire.Value{}
	}
	// Plain fields always marshal, and to valid JSON.
	encoded, _ := json.Marshal(policy)
	v, _ := wire.FromJSON(encoded)
	return v
}
