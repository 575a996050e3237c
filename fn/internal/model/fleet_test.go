package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// A placement is an Application in a provider-kubernetes Object.
type placement struct {
	owner      owner
	cluster    string
	isOrphaned bool
}

// A fleet is a history whose Secrets follow their Applications.
type fleet struct {
	*history
	placements map[string]placement
}

func (f *fleet) happen() string {
	return pick(f.history,
		rotate, finishDestroy,
		toggleCredential("is missing", func(c *credential) *bool { return &c.missing }),
		toggleCredential("is listed", func(c *credential) *bool { return &c.listed }),
		f.place, f.place,
		func(h *history) string { return drop(h, f.placements) },
	)(f.history)
}

// place adds an Application, or changes the repository or the fate of one.
func (f *fleet) place(h *history) string {
	key := pick(h, h.newKey("application"), cmp.Or(pickKey(h, f.placements), h.newKey("application")))
	cluster := cmp.Or(f.placements[key].cluster, pick(h, "east", "west"))
	f.placements[key] = placement{owner: pick(h, owners...), cluster: cluster, isOrphaned: pick(h, false, true)}
	return fmt.Sprintf("%s is %+v", key, f.placements[key])
}

func (f *fleet) reconcile() reconciliation {
	f.namespaced, f.terraform, f.argocd = false, false, false
	c := f.cluster
	c.users = rig.Objects(c.t, f.secrets())
	c.composer.XR, c.composer.Earlier = f.xr(), ""
	c.composer.Input = f.input() + "argocd: {via: {providerKubernetes: {exposeCredentials: true}}}"
	for key, p := range f.placements {
		policy := map[bool]string{false: "Delete", true: "Orphan"}[p.isOrphaned]
		c.composer.Earlier += fmt.Sprintf("%[1]s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, "+
			"metadata: {name: %[1]s}, spec: {deletionPolicy: %[2]s, providerConfigRef: {name: %[3]s}, forProvider: {manifest: "+
			"{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {repoURL: '%[4]sapps.git'}}}}}}\n",
			key, policy, p.cluster, p.owner.scope())
	}
	r := c.reconcileAsSet(f.world)
	for _, o := range c.ofKind("Object") {
		o.SetCondition("Ready", "True")
	}
	return r
}

// A delivery is an owner's token in a cluster.
type delivery struct {
	cluster string
	owner   owner
}

// deliveries returns the Objects that hold a token, by where it goes.
func deliveries(objects map[string]rig.Object) map[delivery]rig.Object {
	all := map[delivery]rig.Object{}
	for _, object := range objects {
		for _, o := range owners {
			if len(tokensOf(o, object.At("spec.forProvider.manifest"))) > 0 {
				all[delivery{object.Text("spec.providerConfigRef.name"), o}] = object
			}
		}
	}
	return all
}

func isOrphaning(object rig.Object) bool { return object.Text("spec.deletionPolicy") == "Orphan" }

func (f *fleet) check(r reconciliation) error {
	now := deliveries(f.cluster.composed())
	for d, object := range now {
		token := tokensOf(d.owner, object.At("spec.forProvider.manifest"))[0]
		if f.isWithdrawn(d.owner) || f.isAvailable(d.owner) && token != f.token(d.owner) {
			return fmt.Errorf("%w, or is withdrawn: %s has %s", errStale, d.cluster, token)
		}
	}
	for d, object := range deliveries(r.before) {
		isGone := f.cluster.find("Object", object.Name()).Struct == nil
		if isGone && isOrphaning(object) && f.isWithdrawn(d.owner) {
			return fmt.Errorf("%w: %s's was orphaned in %s", errInService, d.owner.name, d.cluster)
		}
	}
	for key, p := range f.placements {
		secret := now[delivery{p.cluster, p.owner}]
		switch {
		case r.Resource(key).Struct == nil || !f.isAvailable(p.owner) && secret.Struct == nil:
		case secret.Struct == nil:
			return fmt.Errorf("%w: %s has no Secret in its cluster", errOrder, key)
		case p.isOrphaned && !isOrphaning(secret) && strings.Contains(rig.ToJSON(r.Resource(key).Struct), p.owner.scope()):
			return fmt.Errorf("%s would be orphaned without its Secret", key)
		}
	}
	return nil
}

func (f *fleet) run() error {
	for range eventsInAHistory {
		f.told = append(f.told, f.happen())
		for range pick(f.history, 1, 3) {
			if err := f.check(f.reconcile()); err != nil {
				return fmt.Errorf("%w\nafter:\n  %s", err, strings.Join(f.told, "\n  "))
			}
		}
	}
	clear(f.placements)
	for range reconcilesToSettle {
		f.reconcile()
		clear(f.cluster.destroying)
	}
	if left := f.cluster.composed(); len(left) > 0 {
		return fmt.Errorf("%v are left", slices.Sorted(maps.Keys(left)))
	}
	return nil
}

func TestHistoriesOfAFleet(t *testing.T) {
	for seed := range *histories / 3 {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			f := &fleet{history: newHistory(t, seed), placements: map[string]placement{}}
			if err := f.run(); err != nil {
				t.Error(err)
			}
		})
	}
}
