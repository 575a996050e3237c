package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A configKey is what Workspaces that share a config have in common.
type configKey struct {
	apiVersion, namespace string
	// original is the config that ours is a copy of, if it is one.
	original api.ID
	// grants leaves out the nested credentials that every Workspace gets, so
	// that a change to those renames nothing.
	grants string
}

// A config is one of our provider configs, with its Secret. It is of no use if
// any problem is more than a note.
type config struct {
	key, secretKey string
	id, secretID   api.ID
	labels         []api.Pair
	spec           api.ConfigSpec
	mounts         []plan.Mount
	// hasOwnSuffix is true if its backend is unique to the XR.
	hasOwnSuffix bool
	// lag says that the copy stays behind its original. It holds nothing.
	lag *problem.Problem

	secretContent
	env environment
	// given lists the credentials' names.
	given    string
	problems problem.List
}

// fetchConfig returns the config for a Workspace's own grants, and all of its grants.
func (p *planner) fetchConfig(w *workspace, own, all []grant) *config {
	k := configKey{apiVersion: w.APIVersion(), namespace: w.namespace}
	if p.in.Declared == nil {
		k.original = w.config()
	}
	for _, g := range own {
		k.grants += g.id()
	}
	for _, g := range p.nested {
		if g.credential.MadeBy(w.key) {
			k.grants += "\nwithout " + g.id()
		}
	}
	if p.configs[k] == nil {
		hint := "git"
		if len(own) > 0 {
			hint = own[0].credential.Name
		}
		p.configs[k] = p.fetchNewConfig(w, k, hint, own, all)
	}
	return p.configs[k]
}

func (p *planner) fetchNewConfig(w *workspace, k configKey, hint string, own, grants []grant) *config {
	base := p.fetchBase(w, k.original)
	a := p.accessFor(own, grants, w.Provider, p.fetchOriginsOf(base, k, grants))
	c := p.namedConfig(w, k, hint, len(a.env.secretKeys) > 0)
	c.problems = a.problems
	if w.Provider.Old && !a.env.isEmpty() {
		c.problems.Add(w.problem(problem.UnsupportedConfig,
			"needs env for an SSH key, a certificate or two tokens on one host, and "+w.Provider.Group+" has none",
			"move to tf.upbound.io"))
	}
	c.problems.Add(base.problems...)
	c.mounts, c.hasOwnSuffix = base.mounts, base.hasOwnSuffix
	if c.problems.Blocking() != nil {
		return c
	}
	if p.in.Declared == nil {
		setting, pending := p.fetchMoveUnderReaders(c, base.spec)
		c.problems.Add(pending)
		if setting != "" {
			base.spec = base.spec.WithCodeOf(p.snap.Observed(c.key).ConfigSpec())
			c.lag = problem.New(problem.OriginalChanged, base.name,
				"has moved its state backend, by its "+setting+", so its copy keeps the configuration that it had",
				"undo that, or migrate the states and set terraform.allowBackendChange")
		}
	}
	carried, notes := p.fetchSlotsStillRead(c, a.slots)
	c.problems.Add(notes...)
	c.slots, c.env = slices.Concat(a.slots, carried), a.env.boundTo(c.secretID, w.Provider)

	var ours []string
	var replaced []api.File
	c.data, ours = contentsOf(c.slots)
	c.spec, replaced = c.mounting(base.spec, ours)
	for _, theirs := range replaced {
		if unreadable := w.checkMergeable(theirs); unreadable != nil {
			if p.in.Declared == nil && p.snap.Observed(c.key).Exists() {
				// One edit of a shared original must not stop every XR that copies it.
				unreadable.Code = problem.OriginalChanged
			}
			c.problems.Add(unreadable)
			continue
		}
		merged := p.fetchMerged(base.name, theirs)
		c.problems.Add(merged.Unavailable)
		c.merged = append(c.merged, merged)
		c.data.merge(theirs.Name, merged.content)
	}

	given := make([]string, 0, len(grants))
	for _, g := range grants {
		isForDownloads := g.use == forArchive || g.use == forOCI
		if !isForDownloads || !slices.ContainsFunc(grants,
			func(other grant) bool { return other == grant{g.credential, forGit} }) {
			given = append(given, g.credential.Name)
		}
	}
	c.given = strings.Join(given, ",")
	return c
}

// namedConfig returns a config that has only its keys and names, which are a stored format.
func (p *planner) namedConfig(w *workspace, k configKey, hint string, envReadsSecret bool) *config {
	c := &config{id: api.ID{APIVersion: k.apiVersion, Kind: cmp.Or(k.original.Kind, api.KindProviderConfig)}}
	if c.id.Kind == api.KindProviderConfig {
		c.id.Namespace = w.namespace
	}
	// A namespaced config or env reads Secrets only beside the Workspace.
	beside := w.Provider.Namespaced && (c.id.Namespace != "" || envReadsSecret)
	identity := []string{w.Provider.Group, w.namespace, k.original.Kind, k.original.Name, k.grants}
	c.key = names.Key(configRole, hint, identity...)
	c.secretKey = names.Key(secretRole, hint, append(identity, strconv.FormatBool(beside))...)
	c.id.Name = p.snap.XR.Object(hint, c.key)
	c.labels = []api.Pair{{Name: configLabel, Value: c.id.Name}}
	c.secretID = api.SecretID(w.namespace, p.snap.XR.Object(hint, c.secretKey))
	if !beside {
		c.secretID.Namespace = cmp.Or(p.snap.Observed(c.secretKey).ID().Namespace, p.secretNamespace)
	}
	return c
}

// addConfig adds a config and its Secret to the plan, once.
func (p *planner) addConfig(c *config) {
	if p.planned[c.key] {
		return
	}
	p.planned[c.key] = true
	p.out.Problems.Add(c.lag)
	config := api.Config{Header: api.Header{ID: c.id, Meta: api.Meta{Labels: c.labels}}, Spec: c.spec}
	p.out.Items = append(p.out.Items, plan.Item{Key: c.key, Object: config})
	p.addUsesOfMounted(c.key, c.id, c.spec, c.secretID.Name)
	if len(c.data) == 0 {
		return
	}
	p.addSecret(c.item(c.secretKey, api.Header{ID: c.secretID, Meta: api.Meta{Labels: c.labels}}), c.key, c.id, c.slots)
}

// secretContent is what a config's Secret holds, and where that comes from.
type secretContent struct {
	slots  []filledSlot
	merged []mergedFile
	data   contents
}

func (c secretContent) item(key string, header api.Header) plan.Item {
	header.Annotations = []api.Pair{
		{Name: slotsAnnotation, Value: formatSlots(c.slots)},
		{Name: mergedAnnotation, Value: formatMerged(c.merged)},
	}
	item := plan.Item{Key: key, Object: api.Secret{Header: header, Data: api.SortedData(c.data)}}
	for _, s := range c.slots {
		if s.source != nil {
			item.Carries = append(item.Carries, s.source)
		}
	}
	for _, m := range c.merged {
		item.Carries = append(item.Carries, m.Reading.Source)
	}
	return item
}
