package terraform

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
)

// A config's files are in a Secret of ours. A file with a minted token is instead made by an
// ExternalSecret, which needs no function to run. If that is all there is, there is no Secret.

// mintedSuffix turns the key and name of a config's Secret into those of its ExternalSecret. It also ends
// the key of a file's template, and of what is made from that.
const mintedSuffix = "-minted"

// secretContent is what a config's Secret holds, and where that comes from.
type secretContent struct {
	slots  []filledSlot
	merged []mergedFile
	data   contents
	// fallsBack is true while files with minted tokens are read from the Secret, without those tokens.
	fallsBack bool
}

// hasToFallBack reports whether a config that exists has to do without an ExternalSecret that is not
// working. Its stored logins would otherwise be missing too, or a withdrawn one stay in service.
func (p *planner) hasToFallBack(h home, slots []filledSlot) bool {
	if !p.snap.XR.InCluster || !slices.ContainsFunc(slots, isMintedSlot) {
		return false
	}
	observed := p.observedFiles(h.secretKey)
	if observed.external.Condition("Ready").IsTrue() {
		return false
	}
	readsSecret := func(f api.File) bool {
		return f.From.Name == h.secretID.Name && len(secretContent{slots: slots}.mintedIn(f.Name)) > 0
	}
	isGone := func(old slot) bool {
		isSame := func(s filledSlot) bool { return s.hasPlaceOf(old) && s.Name == old.Name && !s.emptied }
		return !old.emptied && !slices.ContainsFunc(slots, isSame)
	}
	return slices.ContainsFunc(p.snap.Observed(h.key).ConfigSpec().Files(""), readsSecret) ||
		slices.ContainsFunc(parseSlots(observed.Annotation(slotsAnnotation)), isGone)
}

func isMintedSlot(s filledSlot) bool { return s.minted }

func (c secretContent) mintedIn(key string) []filledSlot {
	var minted []filledSlot
	for _, s := range c.slots {
		if s.minted && s.key == key {
			minted = append(minted, s)
		}
	}
	return minted
}

// placeOf returns where the provider has to read a file.
func (c secretContent) placeOf(file string, secret api.ID) api.SecretKey {
	if len(c.mintedIn(file)) > 0 && !c.fallsBack {
		return api.SecretKey{Namespace: secret.Namespace, Name: secret.Name + mintedSuffix, Key: file + mintedSuffix}
	}
	return api.SecretKey{Namespace: secret.Namespace, Name: secret.Name, Key: file}
}

// isFrom reports whether a file is in a config's Secret, or in the one that its ExternalSecret makes.
func isFrom(f api.File, secret api.ID) bool {
	return secret.Name != "" && (f.From.Name == secret.Name || f.From.Name == secret.Name+mintedSuffix)
}

// addFiles adds whatever holds a config's files to the plan, with the siblings that mint its tokens.
// Destroying one of those may revoke the token. It returns the keys that a new config has to wait for.
func (p *planner) addFiles(h home, c secretContent) (awaited []string) {
	p.planned[h.secretKey] = true
	meta := api.Meta{
		Labels: []api.Pair{{Name: configLabel, Value: h.id.Name}},
		Annotations: []api.Pair{
			{Name: slotsAnnotation, Value: formatSlots(c.slots)},
			{Name: mergedAnnotation, Value: formatMerged(c.merged)},
		},
	}
	template, data := c.split(h.secretID)
	if len(data) > 0 {
		item := plan.Item{Key: h.secretKey, Carries: c.sources(func(s filledSlot) bool { return !s.minted })}
		item.Object = api.Secret{Header: api.Header{ID: h.secretID, Meta: meta}, Data: api.SortedData(data)}
		for _, m := range c.merged {
			item.Carries = append(item.Carries, m.Reading.Source)
		}
		p.out.Items = append(p.out.Items, item)
		p.addUse(h.secretKey, h.key, h.id)
		if names.RoleOf(h.key) == sharedRole {
			awaited = append(awaited, h.secretKey)
		}
	}
	if template != nil {
		p.addMinting(h, c, meta, template)
		awaited = append(awaited, h.secretKey+mintedSuffix)
	}
	for _, s := range c.slots {
		p.addRead(s.credential)
		if s.credential != nil && s.credential.Minter != "" && s.value.IsSet() {
			p.addUse(s.credential.Minter, h.key, h.id)
		}
	}
	return awaited
}

// sources returns those of the new values in the slots that pass a test.
func (c secretContent) sources(test func(filledSlot) bool) []*credential.Source {
	var sources []*credential.Source
	for _, s := range c.slots {
		if s.source != nil && test(s) {
			sources = append(sources, s.source)
		}
	}
	return sources
}

// observedFiles is what an earlier reconcile wrote for a config's files.
type observedFiles struct {
	// The Resource lists the slots. It is the Secret, or else the ExternalSecret.
	api.Resource
	// id is the Secret's, whether or not there is one.
	id       api.ID
	external api.Resource
}

func observedSecretKeys(snap *api.Snapshot) []string {
	keys := slices.Clone(snap.Ours(secretRole))
	for i, key := range keys {
		keys[i] = strings.TrimSuffix(key, mintedSuffix)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (p *planner) observedFiles(secretKey string) observedFiles { return filesUnder(p.snap, secretKey) }

func filesUnder(snap *api.Snapshot, secretKey string) observedFiles {
	o := observedFiles{Resource: snap.Observed(secretKey), external: snap.Observed(secretKey + mintedSuffix)}
	// A Secret that is no longer needed is emptied first, and then lists nothing.
	if o.external.Exists() && o.Annotation(slotsAnnotation) == "" {
		o.Resource = o.external
	}
	id := o.ID()
	if id.Kind == api.KindExternalSecret {
		id.Name = strings.TrimSuffix(id.Name, mintedSuffix)
	}
	o.id = api.SecretID(id.Namespace, id.Name)
	return o
}

// content leaves out the templates. A file with nothing but minted tokens is not in it.
func (o observedFiles) content() contents {
	data := o.Data()
	maps.DeleteFunc(data, func(key string, _ secret.Value) bool { return strings.HasSuffix(key, mintedSuffix) })
	return data
}

// recipesAnnotation has, as JSON, the credential.Recipe of each minted credential. So a token
// goes on being minted while its entry, or its App's Secret, is missing. It is a stored format.
const recipesAnnotation = names.Domain + "recipes"

// mintedAsBefore is empty if the ExternalSecret, and with it the recipe, has been deleted.
func (o observedFiles) mintedAsBefore(s slot) filledSlot {
	var recipes map[string]*credential.Recipe
	if json.Unmarshal([]byte(o.external.Annotation(recipesAnnotation)), &recipes) != nil || recipes[s.Name] == nil {
		s.minted, s.emptied = false, true
		return filledSlot{slot: s}
	}
	return filledSlot{slot: s, value: s.valueFrom(credential.StandIn()), recipe: recipes[s.Name]}
}
