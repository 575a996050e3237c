package model

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// A history is a world and its cluster, with the dice that change them.
type history struct {
	*world
	cluster *cluster
	dice    *rand.Rand
	made    int
	// told has what happened so far, for a failure's message.
	told []string
}

func pick[V any](h *history, choices ...V) V { return choices[h.dice.IntN(len(choices))] }

func pickKey[V any](h *history, m map[string]V) string {
	if len(m) == 0 {
		return ""
	}
	return pick(h, slices.Sorted(maps.Keys(m))...)
}

func (h *history) anyOwner() owner { return pick(h, slices.Concat(owners, []owner{public})...) }

func (h *history) anySources() []owner {
	if h.dice.IntN(3) == 0 {
		return []owner{h.anyOwner(), h.anyOwner()}
	}
	return []owner{h.anyOwner()}
}

func (h *history) newKey(prefix string) string {
	h.made++
	return fmt.Sprint(prefix, h.made)
}

// An event changes the world, and says what it did. One with nothing to change says nothing.
type event func(*history) string

// toggle returns an event that flips a setting.
func toggle(what string, setting func(*history) *bool) event {
	return func(h *history) string {
		value := setting(h)
		*value = !*value
		return fmt.Sprint(what, ": ", *value)
	}
}

// toggleCredential returns an event that flips a setting of some credential.
func toggleCredential(what string, setting func(*credential) *bool) event {
	return func(h *history) string {
		o := pick(h, owners...)
		c := h.credentials[o]
		told := toggle(o.name+" "+what, func(*history) *bool { return setting(c) })(h)
		if c.generated {
			// A generator has no Secret, so the owner's two entries would stand differently.
			c.missing, c.damaged, c.shutOut, c.scopeInSecret = false, false, false, false
		}
		return told
	}
}

func rotate(h *history) string {
	o := pick(h, owners...)
	c := h.credentials[o]
	c.rotations++
	c.missing, c.damaged = false, false
	return o.name + " has a new token"
}

func addWorkspace(h *history) string {
	key := h.newKey("workspace")
	h.workspaces[key] = workspace{sources: h.anySources()}
	return fmt.Sprint(key, " is added with ", h.workspaces[key].sources)
}

func moveWorkspace(h *history) string {
	key := pickKey(h, h.workspaces)
	if key == "" {
		return ""
	}
	h.workspaces[key] = workspace{sources: h.anySources(), stateKey: h.workspaces[key].stateKey}
	return fmt.Sprint(key, " moves to ", h.workspaces[key].sources)
}

func editInlineBackend(h *history) string {
	key := pickKey(h, h.workspaces)
	if len(h.workspaces[key].sources) < 2 {
		return ""
	}
	h.workspaces[key] = workspace{sources: h.workspaces[key].sources, stateKey: pick(h, "first", "second")}
	return fmt.Sprintf("%s has a backend with the key %q", key, h.workspaces[key].stateKey)
}

func dropWorkspace(h *history) string {
	return drop(h, h.workspaces)
}

func addApplication(h *history) string {
	key := h.newKey("application")
	h.applications[key] = h.anyOwner()
	return fmt.Sprint(key, " is added with ", h.applications[key])
}

func dropApplication(h *history) string {
	return drop(h, h.applications)
}

func drop[V any](h *history, resources map[string]V) string {
	key := pickKey(h, resources)
	if key == "" {
		return ""
	}
	delete(resources, key)
	return key + " is dropped"
}

func finishDestroy(h *history) string {
	key := pickKey(h, h.cluster.destroying)
	if key == "" {
		return ""
	}
	delete(h.cluster.destroying, key)
	return key + " has destroyed"
}

func editSelector(h *history) string {
	h.unselected = pick(h, "", pickKey(h, h.workspaces))
	return fmt.Sprintf("the selector leaves out %q", h.unselected)
}

func editSuffix(h *history) string {
	h.suffix = pick(h, "", "other")
	return fmt.Sprintf("the declared suffix is %q", h.suffix)
}

func editTeam(h *history) string {
	h.team = pick(h, "", "web", "data")
	return fmt.Sprintf("the label is %q", h.team)
}

func editOriginal(h *history) string {
	h.originalKey = pick(h, "first", "second")
	return fmt.Sprintf("the original's backend has the key %q", h.originalKey)
}

// An event is listed twice to make it more likely.
var events = []event{
	rotate, rotate, rotate,
	toggleCredential("is missing", func(c *credential) *bool { return &c.missing }),
	toggleCredential("is damaged", func(c *credential) *bool { return &c.damaged }),
	toggleCredential("is listed", func(c *credential) *bool { return &c.listed }),
	toggleCredential("is shut out", func(c *credential) *bool { return &c.shutOut }),
	toggleCredential("is switched off", func(c *credential) *bool { return &c.switchedOff }),
	toggleCredential("is in JSON", func(c *credential) *bool { return &c.inJSON }),
	toggleCredential("is generated", func(c *credential) *bool { return &c.generated }),
	toggleCredential("is generated", func(c *credential) *bool { return &c.generated }),
	toggle("the vault's namespace is trusted", func(h *history) *bool { return &h.trustsVault }),
	editTeam,
	toggle("an entry waits", func(h *history) *bool { return &h.awaitsEntry }),
	toggleCredential("is nested", func(c *credential) *bool { return &c.nested }),
	toggleCredential("has its scope in the Secret", func(c *credential) *bool { return &c.scopeInSecret }),
	addWorkspace, addWorkspace, moveWorkspace, moveWorkspace, dropWorkspace, finishDestroy,
	addApplication, dropApplication,
	editSelector, editSuffix, editOriginal, editInlineBackend,
	toggle("the input has terraform", func(h *history) *bool { return &h.terraform }),
	toggle("the input has argocd", func(h *history) *bool { return &h.argocd }),
	toggle("the input declares a config", func(h *history) *bool { return &h.declaresConfig }),
	toggle("Usages are off", func(h *history) *bool { return &h.noUsages }),
}

func (w *world) clone() *world {
	c := *w
	c.workspaces, c.applications = maps.Clone(w.workspaces), maps.Clone(w.applications)
	c.credentials = map[owner]*credential{}
	for o, original := range w.credentials {
		c.credentials[o] = new(*original)
	}
	return &c
}
