package terraform

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// A module is a Workspace's module, corrected.
type module struct {
	text string
	// rewritten says what changed, and is empty if nothing did.
	rewritten string
	// grants has the credentials that the module's own sources need.
	grants     []grant
	hasBackend bool
}

// maxRewritten keeps the annotation readable, and far below Kubernetes' limit.
const maxRewritten = 8 << 10

// readModule reports false if the module is refused or has to wait.
func (p *planner) readModule(w *workspace) (module, bool) {
	typed := w.forProvider.Text("module")
	switch w.forProvider.Text("source") {
	case tfapi.SourceRemote:
		m := module{}
		var ok bool
		m.text, ok = p.readSource(w, &m, "module", typed, modsource.Options{Entrypoint: tfapi.Entrypoint(w.forProvider) != ""})
		return m, ok
	case tfapi.SourceInline:
		return p.readInline(w, typed)
	case tfapi.SourceFlux:
		return module{text: typed}, true
	}
	w.refuse("has no valid spec.forProvider.source; set it to Remote, Inline or Flux")
	return module{}, false
}

func (p *planner) readInline(w *workspace, code string) (module, bool) {
	isJSON := tfapi.IsJSON(w.forProvider)
	scanned, err := tfcode.Scan(code, isJSON)
	if err != nil {
		if _, notSource := modsource.Normalize(code, modsource.Options{}); notSource == nil {
			w.refuse("module is an address, but source is Inline; set source: Remote")
		} else {
			w.refuse("the Inline module " + err.Error())
		}
		return module{}, false
	}
	m, allOK := module{hasBackend: scanned.HasBackend}, true
	sources := make([]string, len(scanned.Calls))
	for i, call := range scanned.Calls {
		subject := "module " + strconv.Quote(call.Name) + " source"
		if call.Source == "" {
			w.note(subject + " is not a constant, so it is unchecked and gets only the nestedCredentials")
			continue
		}
		var ok bool
		sources[i], ok = p.readSource(w, &m, subject, call.Source, modsource.Options{Block: true})
		allOK = allOK && ok
	}
	m.text, m.grants = scanned.Rewrite(code, isJSON, sources), sortGrants(m.grants)
	return m, allOK
}

// readSource corrects one source, and adds its credential and changes to m.
func (p *planner) readSource(w *workspace, m *module, subject, typed string, o modsource.Options) (string, bool) {
	needsScope := false
	o.InScope = func(u giturl.URL) bool {
		needsScope = !p.creds.Covers(u)
		return !needsScope
	}
	source, err := modsource.Normalize(typed, o)
	if needsScope && p.creds.Uncertain(false, "", w.key) {
		// A scope that is not known now may be what shows that this is git.
		return "", false
	}
	if err == nil && source.Kind == modsource.Git && !source.NamesRef && p.in.RequireRef {
		w.refuse(subject + " " + giturl.Quote(typed) + " names no ref, and terraform.requireRef is set; add ?ref= with a tag or commit")
		return "", false
	}
	var g grant
	ok := err == nil
	if ok && source.Kind != modsource.Other {
		g, ok, err = p.grantFor(w, &source)
	}
	if err != nil {
		w.refuse(subject + " " + giturl.Quote(typed) + " " + err.Error())
	}
	if !ok {
		return "", false
	}
	if g.credential != nil {
		m.grants = append(m.grants, g)
	}
	if source.Kind == modsource.Git {
		noteProviderPod(w, source.Repo, g, o.Block)
	}
	text := source.String()
	if text != typed && len(m.rewritten) < maxRewritten {
		if m.rewritten != "" {
			m.rewritten += "\n"
		}
		m.rewritten += subject + " was " + giturl.Quote(typed) + ": " + strings.Join(source.Changes, "; ")
	}
	return text, true
}

// checkArchiveRoot refuses to take back the //* that an archive was given, as
// leaving the selector or a scope would. Any other uncorrected source fails
// loudly.
func (w *workspace) checkArchiveRoot(m module) {
	typed := w.forProvider.Text("module")
	if strings.Contains(cmp.Or(m.text, typed), "//*") || !strings.Contains(w.observed.Text("spec", "forProvider", "module"), "//*") {
		return
	}
	o := modsource.Options{Entrypoint: tfapi.Entrypoint(w.forProvider) != "", InScope: func(giturl.URL) bool { return true }}
	if source, err := modsource.Normalize(typed, o); err == nil && source.Kind == modsource.Other && strings.Contains(source.String(), "//*") {
		w.refuse("would lose the //* that this function added to its archive, and Terraform would destroy everything; write " +
			giturl.Quote(source.String()) + " in the earlier step first")
	}
}
