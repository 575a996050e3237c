package model

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

var (
	errLostBackend = errors.New("lost its backend")
	errLostConfig  = errors.New("lost what it reads")
	errLeak        = errors.New("a value is where it must not be")
	errFlaps       = errors.New("it flaps")
)

// A judge remembers what the properties need of the past.
type judge struct {
	*history
	// backends has each Workspace's backend, as it was last seen.
	backends map[string]string
	// granted has, for each config, the owners whose tokens its Workspaces were ever entitled to.
	granted map[string]map[owner]bool
	// couldRead has, for each Workspace, whose tokens it could read after the last reconcile that was applied.
	couldRead map[string]map[owner]bool
}

// check is called after each reconcile. The composer itself checks that no value is outside Secret data.
func (j *judge) check(r reconciliation) error {
	return errors.Join(
		j.backendsStay(r), j.inlineBackendsStay(r), j.configsStay(), j.valuesStayInScope(), j.checkLifeCycle(r),
	)
}

func (j *judge) backendsStay(r reconciliation) error {
	for key, workspace := range j.cluster.workspaces() {
		config := j.cluster.configOf(workspace)
		before, seen := j.backends[key]
		j.backends[key] = config.Text("spec.configuration")
		// An edit of the original reaches the Workspaces that refer to it, and no function can stop that.
		staysOnOriginal := config.Name() == "default" &&
			(r.before[key].Struct == nil || r.before[key].Text("spec.providerConfigRef.name") == "default")
		if staysOnOriginal || !seen {
			continue
		}
		if r.before[key].Text("spec.providerConfigRef.name") == "default" {
			before = j.cluster.find("ProviderConfig", "default").Text("spec.configuration")
		}
		if config.Struct != nil && j.backends[key] != before {
			return fmt.Errorf("%s %w: it went from\n%s\nto\n%s", key, errLostBackend, before, j.backends[key])
		}
	}
	return nil
}

var inlineStateKey = regexp.MustCompile(`key = "\w+"`)

// inlineBackendsStay holds for the Workspaces that the function serves, while they stay Inline.
func (j *judge) inlineBackendsStay(r reconciliation) error {
	for key, workspace := range j.cluster.workspaces() {
		before := inlineStateKey.FindString(r.before[key].Text("spec.forProvider.module"))
		now := inlineStateKey.FindString(workspace.Text("spec.forProvider.module"))
		if j.terraform && key != j.unselected && before != "" && now != "" && now != before {
			return fmt.Errorf("%s %w: its module went from %s to %s", key, errLostBackend, before, now)
		}
	}
	return nil
}

// secretRefsOf returns each key of a Secret that the provider reads for a Workspace.
func (j *judge) secretRefsOf(workspace rig.Object) []rig.Object {
	var refs []rig.Object
	for _, file := range j.cluster.configOf(workspace).Items("spec.credentials") {
		refs = append(refs, file.At("secretRef"))
	}
	for _, variable := range workspace.Items("spec.forProvider.env") {
		refs = append(refs, variable.At("secretKeyRef"))
	}
	return slices.DeleteFunc(refs, func(ref rig.Object) bool { return ref.Struct == nil })
}

func (j *judge) configsStay() error {
	for key, workspace := range j.cluster.workspaces() {
		if j.cluster.configOf(workspace).Struct == nil {
			return fmt.Errorf("%s %w: its config is gone", key, errLostConfig)
		}
		for _, ref := range j.secretRefsOf(workspace) {
			if _, ok := j.cluster.find("Secret", ref.Text("name")).Data()[ref.Text("key")]; !ok {
				return fmt.Errorf("%s %w: %s is gone", key, errLostConfig, rig.ToJSON(ref.Struct))
			}
		}
	}
	return nil
}

// valuesStayInScope checks that Argo CD has a token only for a URL in its scope,
// that git has it only for its host, and that a Workspace can read it only if a
// source of its own, or nestedCredentials, has called for it.
func (j *judge) valuesStayInScope() error {
	for key, o := range j.cluster.ofKind("Secret") {
		data := o.Data()
		store := data[".git-credentials"]
		if j.cluster.made[key].Struct != nil {
			store = data[".git-credentials-minted"]
		}
		for _, owner := range owners {
			if strings.HasPrefix(data["password"], owner.tokenPrefix()) && !strings.HasPrefix(data["url"], owner.scope()) {
				return fmt.Errorf("%w: %s has %s's token for %s", errLeak, key, owner.name, data["url"])
			}
			for line := range strings.Lines(store) {
				// No host can have the name under which a second minted token is kept.
				isForHost := strings.HasSuffix(line, "@"+owner.host+"\n") || strings.HasSuffix(line, ".aside.invalid\n")
				if strings.Contains(line, owner.tokenPrefix()) && !isForHost {
					return fmt.Errorf("%w: %s has the line %s", errLeak, key, line)
				}
			}
		}
	}
	return j.workspacesReadOnlyTheirTokens()
}

func (j *judge) workspacesReadOnlyTheirTokens() error {
	for key, workspace := range j.cluster.workspaces() {
		config := workspace.Text("spec.providerConfigRef.name")
		if j.granted[config] == nil {
			j.granted[config] = map[owner]bool{}
		}
		for _, owner := range owners {
			// A nested credential is for every Workspace, and stays while one that was given it may need it.
			j.granted[config][owner] = j.granted[config][owner] || j.credentials[owner].nested
			entitled := j.granted[config][owner] || strings.Contains(workspace.Text("spec.forProvider.module"), owner.scope())
			if !entitled && j.canRead(workspace, owner.tokenPrefix()) {
				return fmt.Errorf("%w: %s can read %s's token", errLeak, key, owner.name)
			}
		}
	}
	return nil
}

func (j *judge) canRead(workspace rig.Object, text string) bool {
	return slices.ContainsFunc(j.secretRefsOf(workspace), func(ref rig.Object) bool {
		return strings.Contains(j.cluster.find("Secret", ref.Text("name")).Data()[ref.Text("key")], text)
	})
}
