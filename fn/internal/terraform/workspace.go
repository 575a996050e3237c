package terraform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A workspace is a Workspace of an earlier step.
type workspace struct {
	run *compose.Run
	key string
	api tfapi.API
	// namespace is empty for a cluster-scoped Workspace.
	namespace         string
	body, forProvider wire.Value
	// observed is absent until the Workspace exists.
	observed wire.Value
}

func newWorkspace(run *compose.Run, key string) *workspace {
	w := &workspace{run: run, key: key, body: run.Request.Desired.Resources[key].Body, observed: run.Observed(key)}
	w.forProvider = w.body.Get("spec", "forProvider")
	if w.api, _ = tfapi.Of(w.body); w.api.Namespaced {
		w.namespace = run.IDOf(key, w.body).Namespace
	}
	return w
}

func (w *workspace) say(message string) string {
	return "Workspace " + strconv.Quote(w.key) + ": " + message
}

func (w *workspace) refuse(message string) { w.run.Refuse("terraform", w.say(message)) }
func (w *workspace) wait(message string)   { w.run.Wait("terraform: " + w.say(message)) }
func (w *workspace) note(message string)   { w.run.Note("terraform: " + w.say(message)) }

// checkScope catches what renders well and fails in a cluster.
func (w *workspace) checkScope() bool {
	switch {
	case w.api.Namespaced && w.namespace == "":
		w.refuse("is of a namespaced kind and has no namespace; set metadata.namespace")
	case !w.api.Namespaced && w.run.XR.Namespace != "":
		w.refuse("is cluster-scoped, which a namespaced XR cannot compose; use tf.m.upbound.io or opentofu.m.upbound.io")
	default:
		return true
	}
	return false
}

// edits are the fields of a Workspace that this function sets.
type edits struct {
	labels, annotations, forProvider []wire.Field
	// configRef is left alone if it has no name.
	configRef wire.Field
}

func (w *workspace) with(e edits) wire.Value {
	meta, spec := w.body.Get("metadata"), w.body.Get("spec")
	return w.body.Set(
		w.body.Edit("metadata", meta.Edit("labels", e.labels...), meta.Edit("annotations", e.annotations...)),
		w.body.Edit("spec", spec.Edit("forProvider", e.forProvider...), e.configRef),
	)
}

// hold keeps a new Workspace back, and pins a live one to the module and the
// credentials that it has. Its other fields still follow the earlier step.
func (w *workspace) hold() {
	if !w.observed.Exists() {
		w.run.Withhold(w.key)
		return
	}
	live := w.observed.Get("spec", "forProvider")
	e := edits{
		labels:      compose.OwnFields(w.observed.Get("metadata", "labels")),
		annotations: compose.OwnFields(w.observed.Get("metadata", "annotations")),
		configRef:   wire.F("providerConfigRef", w.observed.Get("spec", "providerConfigRef")),
	}
	// A new entrypoint in the old module could be an empty directory.
	for _, name := range []string{"module", "source", "entrypoint", "inlineFormat"} {
		if pinned := live.Get(name); pinned.Text() != w.forProvider.Text(name) {
			e.forProvider = append(e.forProvider, wire.F(name, pinned))
		}
	}
	env := slices.DeleteFunc(w.forProvider.Get("env").Items(), isForGit)
	env = append(env, slices.DeleteFunc(live.Get("env").Items(), func(v wire.Value) bool { return !isForGit(v) })...)
	if len(env) > 0 || w.forProvider.Get("env").Exists() {
		e.forProvider = append(e.forProvider, wire.F("env", wire.List(env...)))
	}
	w.run.Edit(w.key, w.with(e))
}

func isForGit(variable wire.Value) bool {
	return strings.HasPrefix(variable.Text("name"), gitconfig.VariablePrefix)
}
