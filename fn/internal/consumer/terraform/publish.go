package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/plan"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
)

// This file composes shared configs. borrow.go has their use.

func (p *planner) addSharedConfigs() {
	for i := range p.in.SharedConfigs {
		in := &p.in.SharedConfigs[i]
		if in.Unknown == nil {
			p.addSharedConfig(in)
			continue
		}
		observed := p.observedFor(in)
		for _, key := range observed {
			p.sharedEntries[p.snap.Observed(key).ID()] = in
		}
		if p.out.Problems.Add(in.Unknown); len(observed) == 0 {
			p.out.Items = append(p.out.Items, plan.Item{Blocked: in.Unknown})
		}
	}
}

// observedFor returns the keys of the configs that an entry which is not known now may come to.
func (p *planner) observedFor(in *spec.SharedConfig) []string {
	return slices.DeleteFunc(plan.ComposedFor(p.snap, sharedRole, in.Origin), func(key string) bool {
		return p.sharedEntries[p.snap.Observed(key).ID()] != nil
	})
}

func (p *planner) addSharedConfig(in *spec.SharedConfig) {
	c := p.namedShared(in)
	if first := p.sharedEntries[c.id]; first != nil && first.Unknown == nil {
		p.out.Problems.Add(in.Problem(problem.DuplicateName, "name", "would be that of "+first.At.Path(""),
			"give each a name of its own"))
		return
	}
	p.sharedEntries[c.id] = in

	annotations := p.fetchSharedContent(c, in)
	p.out.Problems.Add(c.problems...)
	if blocked := c.problems.Blocking(); blocked != nil {
		// If it exists, it is kept with the other leftovers.
		p.out.Items = append(p.out.Items, plan.Item{Key: c.key, Blocked: blocked})
		return
	}
	item := plan.Item{Origin: in.Origin}
	if in.Name != "" {
		item.NamedBy = in.At.Path("name")
	}
	p.addConfig(c, item, annotations...)
}

// namedShared returns a config that has only its keys and names, which are a stored format. A
// credential can be added to an entry, or a named one changed in any way, and no Workspace moves.
func (p *planner) namedShared(in *spec.SharedConfig) *config {
	hint, identity := in.Name, []string{in.Original.Group(), in.Name}
	if in.Name == "" {
		hint = in.Credentials[0]
		identity = append(identity, in.Original.Name, hint)
	}
	c := &config{home: home{id: in.Original, key: names.Key(sharedRole, hint, identity...)}}
	c.id.Name = cmp.Or(in.Name, p.snap.XR.Object(hint, c.key))
	c.secretKey = secretKeyOfShared(c.key)
	namespace := cmp.Or(p.observedFiles(c.secretKey).id.Namespace, p.secretNamespace)
	c.secretID = api.SecretID(namespace, p.snap.XR.Object(hint, c.secretKey))
	return c
}

func secretKeyOfShared(key string) string { return strings.Replace(key, sharedRole, secretRole, 1) }

// fetchSharedContent works a shared config out, and returns its annotations.
func (p *planner) fetchSharedContent(c *config, in *spec.SharedConfig) []api.Pair {
	b := p.fetchOriginal(c, in)
	a, offered := p.sharedAccess(in)
	theirs := p.fetchOriginsOf(b, "")
	c.problems = slices.Concat(b.problems, a.problems)
	if c.problems.Blocking() != nil {
		return nil
	}

	observed := p.snap.Observed(c.key)
	reconfigured := p.fetchSharedBackend(c, &b, observed)
	c.slots = a.slots
	p.fetchFiles(c, b)
	for _, s := range parseSlots(p.observedFiles(c.secretKey).Annotation(slotsAnnotation)) {
		if !slices.Contains(in.Credentials, s.Name) {
			c.problems.Add(credential.Withdrawal(section, s.Name))
		}
	}

	original := in.Original.Name
	if c.lag != nil {
		// The Workspaces of another original must not get the backend that stays.
		original = originalOf(observed).Name
	}
	c.labels = []api.Pair{{Name: configLabel, Value: c.id.Name}, {Name: copyOfLabel, Value: labelValueOf(original)}}
	annotations := append(offered.annotations(), ownLogins(theirs), reconfigured, p.fetchNamespaces(in))
	if labelValueOf(original) != original {
		annotations = append(annotations, api.Pair{Name: copyOfLabel, Value: original})
	}
	return annotations
}

// fetchNamespaces returns the annotation that says whom a shared config admits. The copy of another shared
// config has that one's logins too, and so admits no more than it does.
func (p *planner) fetchNamespaces(in *spec.SharedConfig) api.Pair {
	allowed, original := in.AllowedNamespaces, p.fetch(api.ByName(in.Original)).First()
	theirs := spec.SplitList(original.Annotation(credential.NamespacesAnnotation))
	if _, isShared := original.Label(copyOfLabel); isShared && !slices.Contains(theirs, "*") {
		allowed = slices.DeleteFunc(theirs, func(namespace string) bool {
			return !slices.Contains(in.AllowedNamespaces, namespace) && !slices.Contains(in.AllowedNamespaces, "*")
		})
		if slices.Sort(allowed); !slices.Equal(allowed, in.AllowedNamespaces) {
			p.out.Problems.Add(in.Problem(problem.SharedConfig, "allowedNamespaces",
				"counts only as far as the shared "+in.Original.String()+" admits them, whose logins this copy has too",
				"list only those, or copy the config that it copies"))
		}
	}
	return api.Pair{Name: credential.NamespacesAnnotation, Value: strings.Join(allowed, ",")}
}

func (p *planner) fetchOriginal(c *config, in *spec.SharedConfig) base {
	b := base{name: section + ": " + in.Original.String(), user: in.At.Path("copyOf")}
	// A query for an object of a missing kind would fail the reconcile, and stop every rotation.
	if p.snap.XR.InCluster && p.snap.AnswersSchemas() && !p.snap.Observed(c.key).Exists() {
		if missing := plan.MissingKind(in.Original, p.fetch); missing != nil {
			b.problems.Add(missing)
			return b
		}
	}
	if in.Name != "" && !p.snap.Observed(c.key).Exists() {
		// Whether the name is free is asked now, as Crossplane calls only six times in a reconcile.
		p.fetch(api.ByName(c.id))
	}
	var why *problem.Problem
	if b.spec, why = p.fetchNextSpec(in.Original); why == nil && !b.spec.Exists() {
		why = in.Problem(problem.ConfigMissing, "copyOf", in.Original.String()+" does not exist in "+in.Original.APIVersion,
			api.CreateIt)
	}
	b.problems.Add(why)
	return b
}

// fetchSharedBackend keeps a shared config's backend from moving, which no input allows. It returns
// the annotation that tells the Workspaces of a harmless edit.
func (p *planner) fetchSharedBackend(c *config, b *base, observed api.Resource) api.Pair {
	reconfigured := api.Pair{Name: reconfiguredAnnotation, Value: observed.Annotation(reconfiguredAnnotation)}
	current := observed.ConfigSpec()
	if !current.Exists() || current.HasCodeOf(b.spec) {
		return reconfigured
	}
	now, next := p.placeOf(&api.Workspace{}, current), p.placeOf(&api.Workspace{}, b.spec)
	setting := next.MovedFrom(now)
	// There can be thousands of Workspaces, so they are fetched only if a module's backend could read the edit.
	if setting == "" && strings.Contains(current.Configuration(), "locals") {
		var pending *problem.Problem
		setting, pending = p.fetchMoveFor(c.id, current, b.spec)
		c.problems.Add(pending)
	}
	if setting != "" {
		c.stayBehind(b, observed, setting, "give the entry another name, and move each Workspace's state to that config")
	} else if next.NeedsReconfigure(now) {
		reconfigured.Value = "true"
	}
	return reconfigured
}

// sharedAccess returns the slots of an entry's credentials. They are all files, since a
// Workspace's env reads Secrets only in its own namespace.
func (p *planner) sharedAccess(in *spec.SharedConfig) (a access, offered terms) {
	provider, _ := api.ProviderOf(in.Original.APIVersion)
	var registries []scopedToken
	byOrigin := map[string]*credential.Credential{}
	for i, name := range in.Credentials {
		field := problem.Index("credentials", i)
		c, why := p.creds.Named(in.At.Path(field), name)
		if why == nil {
			p.addRead(c)
			why = c.Unavailable
		}
		if why != nil {
			a.problems.Add(why)
			continue
		}
		h := holder{Credential: c, nested: true}
		tokens, _ := h.uses()
		var oci []scopedToken
		if provider.IsOpenTofu() {
			oci = h.ociTokens()
		}
		switch {
		case len(tokens)+len(oci) == 0:
			a.problems.Add(problem.New(problem.UnusableCredential, c.String(), "a shared config cannot use "+c.Material.Kind(),
				"give it a token with an https:// scope, or a GitHub App with mintToken: true"))
		case c.Registry:
			registries, offered.registries = append(registries, tokens...), append(offered.registries, scopesOf(tokens)...)
			continue
		}
		for _, t := range tokens {
			origin := t.scope.Origin()
			if first := cmp.Or(byOrigin[origin], c); first != c {
				a.problems.Add(in.Problem(problem.AmbiguousCredential, field,
					"is a second one for "+t.scope.Host+", beside "+strconv.Quote(first.Name)+", and git's file has one for a host",
					"give each an entry of sharedConfigs"))
			}
			byOrigin[origin] = c
			a.addSlot(gitconfig.StoreFile, origin, h)
			a.addCertificates(origin, h, []scopedToken{t})
		}
		registries = append(registries, oci...)
		offered.scopes = slices.Concat(offered.scopes, scopesOf(tokens), scopesOf(oci))
		offered.rewrites = append(offered.rewrites, c.SSHToHTTPS()...)
	}
	a.addOnePerHost(registries, provider.CLIConfig)
	return a, offered
}

func scopesOf(tokens []scopedToken) []giturl.URL {
	scopes := make([]giturl.URL, len(tokens))
	for i, t := range tokens {
		scopes[i] = t.scope
	}
	return scopes
}

// fetchIsSharedNeeded reports whether a shared config that was not worked out anew has to stay.
func (p *planner) fetchIsSharedNeeded(key string) bool {
	observed := p.snap.Observed(key)
	// It is retired first, so that no XR gives it a Workspace while it goes.
	if p.sharedEntries[observed.ID()] != nil || observed.Annotation(retiredAnnotation) == "" || observed.InUse() {
		return true
	}
	// These have no Usage: a Workspace under usages: false, and one that refers to the config by itself.
	isRead, _ := p.fetchReader(observed.ID(), func(reader) bool { return true })
	records := p.fetch(api.ProviderUsagesOf(observed.ID()))
	isRecorded := func(r api.Resource) bool { return r.IsProviderUsageOf(observed.ID()) }
	return isRead || records.Pending != nil || slices.ContainsFunc(records.Items, isRecorded)
}

// fetchKeptOffer returns the annotations that change on a shared config that is kept. It gains
// no scope, and loses those that are withdrawn.
func (p *planner) fetchKeptOffer(observed api.Resource, secrets []keptSecret) []api.Pair {
	isGone := func(scope giturl.URL) bool {
		isFor := func(s filledSlot) bool {
			c := s.credential
			return s.origin != "" && !s.emptied && s.isOnOrigin(scope) && (c == nil || len(c.Scopes) == 0 || c.Covers(scope))
		}
		return !slices.ContainsFunc(secrets, func(s keptSecret) bool { return slices.ContainsFunc(s.slots, isFor) })
	}
	offered := readOffer(observed).terms
	if len(secrets) > 0 {
		offered.scopes = slices.DeleteFunc(offered.scopes, isGone)
		offered.registries = slices.DeleteFunc(offered.registries, isGone)
	}

	in, retired := p.sharedEntries[observed.ID()], api.Pair{Name: retiredAnnotation}
	if in != nil && in.AllowedNamespaces != nil {
		return append(offered.annotations(), retired, p.fetchNamespaces(in))
	}
	if in != nil {
		return offered.annotations()
	}
	retired.Value = "true"
	p.out.Problems.Add(problem.New(problem.SharedConfig, section+": "+observed.ID().String(),
		"has left the input, and stays for as long as Workspaces use it", ""))
	// Its Workspaces go back once the original has a login for them.
	original := originalOf(observed)
	spec, _ := p.fetchNextSpec(original)
	theirs := p.fetchOriginsOf(base{name: original.String(), spec: spec}, "")
	return append(offered.annotations(), retired, ownLogins(theirs))
}
