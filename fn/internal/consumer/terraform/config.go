package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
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
	home
	labels []api.Pair
	// offer is set in place of the keys and the content for a shared config, which is another XR's.
	offer  *offer
	spec   api.ConfigSpec
	mounts []plan.Mount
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

// A home is a config and its Secret, by key and identity. Either may not exist.
type home struct {
	key, secretKey string
	id, secretID   api.ID
	// isBesideWorkspace is true if the Secret has to be in a Workspace's namespace.
	isBesideWorkspace bool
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
	c := p.configs[k]
	if c == nil {
		hint := "git"
		if len(own) > 0 {
			hint = own[0].credential.Name
		}
		c = p.fetchNewConfig(w, k, hint, own, all)
		p.configs[k] = c
	}
	return c
}

func (p *planner) fetchNewConfig(w *workspace, k configKey, hint string, own, grants []grant) *config {
	base, id := p.fetchBase(w, k.original), p.configIDFor(w, k)
	var theirs map[string]bool
	if slices.ContainsFunc(grants, func(g grant) bool { return g.use == forGit }) {
		theirs = p.fetchOriginsOf(base, id.Namespace)
	}
	a := p.accessFor(own, grants, w.Provider, theirs)
	c := p.namedConfig(w, k, hint, len(a.env.secretKeys) > 0)
	c.problems = a.problems
	if w.Provider.Old && !a.env.isEmpty() {
		c.problems.Add(w.problem(problem.UnsupportedConfig,
			"needs env for an SSH key, a certificate or two tokens on one host, and "+w.Provider.Group+" has none",
			"move to tf.upbound.io"))
	}
	c.problems.Add(p.underEditedOriginal(c, base.problems...)...)
	c.mounts, c.hasOwnSuffix = base.mounts, base.hasOwnSuffix
	if c.problems.Blocking() != nil {
		return c
	}
	if p.in.Declared == nil {
		setting, pending := p.fetchMoveUnderReaders(c, base.spec)
		c.problems.Add(pending)
		if setting != "" {
			c.stayBehind(&base, p.snap.Observed(c.key), setting, "migrate the states and set terraform.allowBackendChange")
		}
	}

	carried, notes := p.fetchSlotsStillRead(c, a.slots)
	c.problems.Add(notes...)
	c.slots, c.env = slices.Concat(a.slots, carried), a.env.boundTo(c.secretID, w.Provider)
	p.fetchFiles(c, base)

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

// stayBehind keeps a copy's configuration as it was observed.
func (c *config) stayBehind(b *base, observed api.Resource, setting, remedy string) {
	b.spec = b.spec.WithCodeOf(observed.ConfigSpec())
	c.lag = problem.New(problem.OriginalChanged, b.name,
		"has moved its state backend, by its "+setting+", so its copy keeps the configuration that it had",
		"undo that, or "+remedy)
}

// underEditedOriginal turns the refusals of a copy that exists into waits. One edit of an original
// must not stop every XR that copies it.
func (p *planner) underEditedOriginal(c *config, problems ...*problem.Problem) problem.List {
	isCopy := p.in.Declared == nil || names.RoleOf(c.key) == sharedRole
	for _, why := range problems {
		if why.Code == problem.UnsupportedConfig && isCopy && p.snap.Observed(c.key).Exists() {
			why.Code = problem.OriginalChanged
		}
	}
	return problems
}

// fetchFiles gives a config its spec and its Secret's data, from its slots and the base's own files.
func (p *planner) fetchFiles(c *config, b base) {
	p.snap.Meter.Spend(budget.Resources, len(b.spec.Configuration()), time.Nanosecond)
	var ours []string
	var replaced []api.File
	c.data, ours = contentsOf(c.slots)
	c.fallsBack = p.hasToFallBack(c.home, c.slots)
	c.spec, replaced = c.mounting(b.spec, ours)
	for _, theirs := range replaced {
		if unreadable := b.checkMergeable(theirs); unreadable != nil {
			c.problems.Add(p.underEditedOriginal(c, unreadable)...)
			continue
		}
		merged := p.fetchMerged(b.name, theirs)
		c.problems.Add(merged.Unavailable)
		c.merged = append(c.merged, merged)
		c.data.merge(p.snap.Meter, theirs.Name, merged.content)
	}
}

// configIDFor returns all of a config's identity but its name.
func (p *planner) configIDFor(w *workspace, k configKey) api.ID {
	if k.original.Kind == api.KindClusterProviderConfig && p.snap.XR.Namespace == "" {
		return api.ID{APIVersion: k.apiVersion, Kind: k.original.Kind}
	}
	return api.ID{APIVersion: k.apiVersion, Kind: api.KindProviderConfig, Namespace: w.namespace}
}

// namedConfig returns a config that has only its keys and names, which are a stored format.
func (p *planner) namedConfig(w *workspace, k configKey, hint string, envReadsSecret bool) *config {
	c := &config{home: home{id: p.configIDFor(w, k)}}
	// A namespaced config or env reads Secrets only beside the Workspace.
	beside := w.Provider.Namespaced && (c.id.Namespace != "" || envReadsSecret)
	identity := []string{w.Provider.Group, w.namespace, k.original.Kind, k.original.Name, k.grants}
	c.key = names.Key(configRole, hint, identity...)
	c.secretKey = names.Key(secretRole, hint, append(identity, strconv.FormatBool(beside))...)
	c.id.Name = p.snap.XR.Object(hint, c.key)
	c.labels = []api.Pair{{Name: configLabel, Value: c.id.Name}}
	c.secretID = api.SecretID(w.namespace, p.snap.XR.Object(hint, c.secretKey))
	if c.isBesideWorkspace = beside; !beside {
		c.secretID.Namespace = cmp.Or(p.observedFiles(c.secretKey).id.Namespace, p.secretNamespace)
	}
	return c
}

// addConfig adds a config and its Secret to the plan, once. The item has what is particular to a shared one.
func (p *planner) addConfig(c *config, item plan.Item, annotations ...api.Pair) {
	if p.planned[c.key] {
		return
	}
	p.planned[c.key] = true
	p.out.Problems.Add(c.lag)
	if len(c.data) > 0 {
		// A Workspace that works must not be moved to a config that does not.
		item.After = p.addFiles(c.home, c.secretContent)
	}
	item.Key = c.key
	item.Object = api.Config{
		Header: api.Header{ID: c.id, Meta: api.Meta{Labels: c.labels, Annotations: annotations}}, Spec: c.spec,
	}
	p.out.Items = append(p.out.Items, item)
	p.addUsesOfMounted(c.key, c.id, c.spec, c.secretID.Name)
}
