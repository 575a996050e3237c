package terraform

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// inputsAnnotation has the versions of the objects that an ExternalSecret reads. External Secrets
// watches none of them, and refreshes when an annotation changes.
const inputsAnnotation = names.Domain + "inputs"

// addMinting adds the ExternalSecret that makes a config's files, and the generators of GitHub Apps.
func (p *planner) addMinting(h home, c secretContent, meta api.Meta, template *api.SecretTemplate) {
	byCredential := map[string]filledSlot{}
	for _, s := range c.slots {
		if s.minted {
			byCredential[s.Name] = s
		}
	}
	x := api.ExternalSecret{Template: template}
	recipes := map[string]*credential.Recipe{}
	var inputs []string
	if len(template.Hidden) > 0 {
		inputs = append(inputs, h.secretKey)
	}
	for _, name := range sorted.Keys(byCredential) {
		s := byCredential[name]
		entry := s.recipe.Remote(keyPrefixOf(name)).Entry
		if !entry.IsGenerated() {
			var keys []string
			entry.Generator, keys = p.addApp(h, s)
			inputs = append(inputs, keys...)
		}
		x.Entries, recipes[name] = append(x.Entries, entry), s.recipe
	}
	slices.SortStableFunc(x.Entries, byInterval)

	for i, key := range inputs {
		inputs[i] = p.snap.Observed(key).Version()
	}
	// Strings always marshal.
	encoded, _ := json.Marshal(recipes)
	x.Header = api.Header{
		ID: api.ExternalSecretID(h.secretID.Namespace, h.secretID.Name+mintedSuffix),
		Meta: meta.WithAnnotations([]api.Pair{
			{Name: recipesAnnotation, Value: string(encoded)},
			{Name: inputsAnnotation, Value: strings.TrimSpace(strings.Join(inputs, " "))},
		}),
	}
	// An App's key is not in what this makes, and has a rule of its own.
	isFromGenerator := func(s filledSlot) bool { return s.minted && s.credential.App == nil }
	key := h.secretKey + mintedSuffix
	p.out.Items = append(p.out.Items, plan.Item{Key: key, Object: x, Carries: c.sources(isFromGenerator)})
	p.addUse(key, h.key, h.id)
}

func byInterval(a, b api.StoreEntry) int {
	// Both have been checked.
	first, _ := time.ParseDuration(a.RefreshInterval)
	second, _ := time.ParseDuration(b.RefreshInterval)
	return cmp.Compare(first, second)
}

// addApp adds a GitHub App's generator and key, which have to be beside the ExternalSecret. The key is
// a copy, since that is repaired, and stays while its source is damaged. It also returns their keys.
func (p *planner) addApp(h home, s filledSlot) (v1alpha1.GeneratorRef, []string) {
	const dataKey = "privateKey"
	namespace := h.secretID.Namespace
	generator := plan.Item{Key: names.Key(generatorRole, s.Name, s.Name, namespace)}
	key := plan.Item{Key: names.Key(appKeyRole, s.Name, s.Name, namespace)}
	id := api.GitHubGeneratorID(namespace, p.snap.XR.Object(s.Name, generator.Key))
	if c := s.credential; c != nil && c.App != nil {
		keyID := api.SecretID(namespace, p.snap.XR.Object(s.Name, key.Key))
		key.Object = api.Secret{Header: api.Header{ID: keyID}, Data: []api.Datum{{Key: dataKey, Value: c.App.Key}}}
		key.Carries, key.BesideWorkspace = []*credential.Source{c.Source}, h.isBesideWorkspace
		generator.Object = api.GitHubGenerator{
			Header: api.Header{ID: id}, URL: c.App.API, AppID: c.App.ID, InstallationID: c.App.InstallationID,
			Repositories: c.App.Repositories, Key: api.SecretKey{Name: keyID.Name, Key: dataKey},
		}
	}
	p.out.Items = append(p.out.Items, key, generator)
	p.addUse(key.Key, h.key, h.id)
	p.addUse(generator.Key, h.key, h.id)
	return v1alpha1.GeneratorRef{APIVersion: id.APIVersion, Kind: id.Kind, Name: id.Name}, []string{key.Key, generator.Key}
}
