package credential

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/spec"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// A Gate has the rules that have to be applied while credentials are read.
// Package policy implements it.
type Gate interface {
	// AdmitReading returns why the XR may not use a source that was found, or nil.
	AdmitReading(*Source) *problem.Problem
	// AdmitsTenant reports whether a list of namespaces, which an owner has stated, admits the XR.
	AdmitsTenant(allowed []string) bool
	// Binding says how far a source's own scopes limit one of the input's.
	Binding(*Source, spec.Scope) Binding
}

// A resolver builds one Set.
type resolver struct {
	snap *api.Snapshot
	spec *spec.Spec
	gate Gate

	// These let credentials that share a source share the work.
	secrets   map[api.ID]data
	materials materials
}

// Resolve reads the spec's credentials and users. What is wrong with one of them
// is in its Reading; the list has the problems of the whole.
func Resolve(snap *api.Snapshot, s *spec.Spec, gate Gate) (*Set, problem.List) {
	r := &resolver{snap: snap, spec: s, gate: gate, secrets: map[api.ID]data{}, materials: materials{}}
	set := newSet(gate, snap.Meter)
	var problems problem.List
	places := map[string]problem.Place{}
	for _, in := range s.Credentials {
		if first, taken := places[in.Name]; taken && in.Name != "" {
			problems.Add(in.Problem(problem.DuplicateName, "name",
				strconv.Quote(in.Name)+" is also the name of "+first.Path(""), "give each credential its own"))
			continue
		}
		places[in.Name] = in.At
		c := r.credential(in)
		spendOnScopes(snap.Meter, c.Scopes)
		set.add(c)
	}
	for _, h := range s.Htpasswd {
		set.users = append(set.users, r.usersOf(h))
	}
	return set, problems
}

func (r *resolver) credential(in spec.Credential) *Credential {
	c := &Credential{
		Name: in.Name, Username: in.Username, sshToHTTPS: in.SSHToHTTPS, consumers: in.Consumers,
		namePrefix: in.NamePrefix,
	}
	for _, scope := range in.Scopes {
		c.Scopes = append(c.Scopes, scope.URL)
	}
	var badKeys *problem.Problem
	c.keys, badKeys = readKeyMap(in.Entry, in.Source.Keys)
	in.Unknown = cmp.Or(in.Unknown, badKeys, c.checkRewrites(in))
	c.Reading = r.read(in.Entry, c.String(), in.Source)
	c.from = provenanceOf(c.Reading)
	if c.Source != nil {
		c.Source.HoldsAppKey = in.MintInterval != ""
	}
	if sibling := in.Source.From.ConnectionDetails; sibling != nil {
		c.Minter = sibling.Resource
	}

	switch {
	case c.Source == nil || c.Source.External == nil:
	case c.Source.External.Entry.IsGenerated():
		// A copy of a short-lived token would expire whenever no function runs.
		c.Unavailable = cmp.Or(r.checkFarEnd(c, in, "from a generator"), checkRenewal(in))
		c.ReadAtFarEnd = c.Unavailable == nil
		if !c.ReadAtFarEnd {
			c.Source = nil
		}
	case r.spec.ArgoCD != nil && r.spec.ArgoCD.Via != nil && c.serves(v1alpha1.ConsumerArgoCD):
		refused := r.checkFarEnd(c, in, "that travels through argocd.via")
		c.ReadAtFarEnd = refused == nil
		c.Unavailable = cmp.Or(refused, c.Unavailable)
	case r.mayBeIdle(c):
		// It is fetched once a Workspace needs it. Only its value can tell that, if it has to state its scopes.
		isOpaque := r.checkFarEnd(c, in, "") != nil
		c.ReadAtFarEnd = !isOpaque || r.spec.Terraform == nil || !c.serves(v1alpha1.ConsumerTerraform)
		if isOpaque && c.ReadAtFarEnd {
			c.Scopes = nil
		}
	}
	if c.Unavailable == nil && !c.isGenerated() {
		r.load(c, in)
	}
	if in.MintInterval != "" && c.Material != nil {
		c.App, c.cannotMint = appOf(c, in)
	}

	isElsewhere := func(u giturl.URL) bool { return u.Host != "app.terraform.io" }
	c.Registry = in.Registry || len(c.Scopes) > 0 && !slices.ContainsFunc(c.Scopes, isElsewhere)
	return c
}

// mayBeIdle reports whether a store's credential, which has not been fetched so far, may be for a
// section that is switched off. Switching something off must not bring a value into this cluster.
func (r *resolver) mayBeIdle(c *Credential) bool {
	isForArgoCD := r.spec.ArgoCD != nil && c.serves(v1alpha1.ConsumerArgoCD)
	return r.spec.HasSwitchedOff && !isForArgoCD && !r.snap.Observed(c.Source.External.Key).Exists()
}

// checkFarEnd refuses what would need a look at a credential that this function never sees.
func (r *resolver) checkFarEnd(c *Credential, in spec.Credential, which string) *problem.Problem {
	needsStating := func(scope spec.Scope) bool { return r.gate.Binding(c.Source, scope) == MustBeStated }
	if len(in.Scopes) == 0 || slices.ContainsFunc(in.Scopes, needsStating) {
		return in.Problem(problem.InvalidValue, "scopes",
			"must name the hosts, as this function never reads a credential "+which,
			"write the scopes in the Composition")
	}
	if _, named := c.keys[Passphrase]; named {
		return in.Problem(problem.InvalidValue, "keys",
			"names a passphrase, but a key "+which+" cannot be decrypted", "store it unencrypted")
	}
	return nil
}

// load gives a credential its material and final scopes, or else makes it unavailable.
func (r *resolver) load(c *Credential, in spec.Credential) {
	read := r.materials.read(r.snap.Meter, c.Source, c.keys)
	if read.err != nil && !read.stated.byAnnotation {
		c.Unavailable = damaged(c.String(), c.Source, read.err)
		return
	}
	// An owner's annotation holds even if the values beside it are damaged.
	granted, unstated, err := r.bind(c.Source, in.Scopes, read.stated)
	c.unstated = unstated
	switch {
	case err != nil:
		c.Unavailable = damaged(c.String(), c.Source, err)
	case len(granted) == 0:
		c.Unavailable, c.Withdrawn = c.noScopeLeft(in.At.Path("scopes")), true
	case read.err != nil:
		c.Scopes, c.Unavailable = granted, damaged(c.String(), c.Source, read.err)
	default:
		c.Scopes, c.Material = granted, read.material.withUsernameOf(c.Username)
		// A module registry takes the token alone.
		if err := c.Material.checkUsername(granted); err != nil && !in.Registry {
			c.Material, c.Unavailable = nil, damaged(c.String(), c.Source, err)
		}
	}
}
