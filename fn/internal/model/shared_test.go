package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// A sharing is a history with three XRs. The history's own cluster has the one that composes a
// shared config for each owner, and each tenant has only terraform: {}.
type sharing struct {
	*history
	// admitted has the namespaces of each owner's entry. It is empty if there is no entry.
	admitted map[owner]string
	tenants  []*tenant
	// backends has each Workspace's backend, as of its last time on a shared config.
	backends map[string]string
}

type tenant struct {
	*cluster
	namespace string
	sources   map[string]owner
}

func newSharing(t *testing.T, seed uint64) *sharing {
	t.Helper()
	s := &sharing{history: newHistory(t, seed), admitted: map[owner]string{}, backends: map[string]string{}}
	for _, namespace := range []string{"team-a", "team-b"} {
		s.tenants = append(s.tenants, &tenant{cluster: newCluster(t), namespace: namespace, sources: map[string]owner{}})
	}
	for _, o := range owners {
		s.admitted[o] = "*"
	}
	return s
}

func (s *sharing) happen() string {
	t, o := pick(s.history, s.tenants...), pick(s.history, owners...)
	return pick(s.history,
		rotate, editOriginal,
		toggleCredential("is missing", func(c *credential) *bool { return &c.missing }),
		toggleCredential("is listed", func(c *credential) *bool { return &c.listed }),
		toggleCredential("is generated", func(c *credential) *bool { return &c.generated }),
		func(h *history) string {
			s.admitted[o] = pick(h, "", "", "*", "team-a")
			return fmt.Sprintf("%s's entry admits %q", o.name, s.admitted[o])
		},
		func(h *history) string {
			key := pick(h, h.newKey("workspace"), cmp.Or(pickKey(h, t.sources), h.newKey("workspace")))
			t.sources[key] = o
			return t.namespace + "'s " + key + " has " + o.name + "'s module"
		},
		func(h *history) string { return drop(h, t.sources) },
		func(h *history) string { return drop(h, t.destroying) },
	)(s.history)
}

// look gives each XR the others' objects, and runs the Usage controller for all.
func (s *sharing) look() {
	all := []*cluster{s.cluster}
	for _, t := range s.tenants {
		all = append(all, t.cluster)
	}
	users := rig.Objects(s.cluster.t,
		s.secrets()+"---\n{apiVersion: tf.m.upbound.io/v1beta1, kind: ClusterProviderConfig, "+
			"metadata: {name: default}, spec: {configuration: "+rig.Quote(s.originalBackend())+"}}")
	s.cluster.runExternalSecrets(s.world)
	for _, c := range all {
		c.users = slices.Clone(users)
		for _, other := range all {
			if other != c {
				c.users = append(c.users, other.own()...)
			}
		}
		c.runUsageController()
	}
}

func (s *sharing) reconcilePlatform() error {
	var credentials, entries []string
	for _, o := range owners {
		if s.credentials[o].listed {
			credentials = append(credentials, s.credentials[o].entriesFor(o)...)
		}
		if s.credentials[o].listed && s.admitted[o] != "" {
			entries = append(entries, fmt.Sprintf("{copyOf: {apiVersion: tf.m.upbound.io/v1beta1, name: default}, "+
				"credentials: [%s], allowedNamespaces: ['%s']}", o.name, s.admitted[o]))
		}
	}
	s.namespaced = false
	s.cluster.composer.XR = s.xr()
	s.cluster.composer.Input = "credentials: [" + strings.Join(credentials, ", ") + "]\n" +
		"terraform: {sharedConfigs: [" + strings.Join(entries, ", ") + "]}"
	s.look()
	if r := s.cluster.reconcileAsSet(s.world); r.Fatal() != "" {
		return errors.New(r.Fatal())
	}
	return errors.Join((&judge{history: s.history}).tokensFollowTheirSources(), s.workspacesKeepWhatTheyRead())
}

func (s *sharing) reconcileTenant(t *tenant) (reconciliation, error) {
	t.composer.XR = "{apiVersion: example.org/v1, kind: X, metadata: {name: " + t.namespace + ", namespace: " +
		t.namespace +
		"}, spec: {crossplane: {compositionRevisionRef: {name: c}}}}"
	t.composer.Input, t.composer.Earlier = "terraform: {}", ""
	for key, o := range t.sources {
		t.composer.Earlier += fmt.Sprintf("%s: {apiVersion: tf.m.upbound.io/v1beta1, kind: Workspace, spec: {"+
			"providerConfigRef: {kind: ClusterProviderConfig, name: default}, forProvider: %s}}\n",
			key, workspace{sources: []owner{o}}.forProvider())
	}
	s.look()
	r := t.reconcileAsSet(s.world)
	for key, o := range t.composed() {
		if kind := o.Text("kind"); kind != "Workspace" && kind != "Usage" {
			return r, fmt.Errorf("%w: %s composes the %s %s", errLeak, t.namespace, kind, key)
		}
		admitted := t.configOf(o).Text("metadata.annotations[gitaccess.fn.crossplane.io/allowed-namespaces]")
		if r.Fatal() == "" && admitted != "" && admitted != "*" && admitted != t.namespace {
			return r, fmt.Errorf("%w: %s's %s is on a config for %s", errLeak, t.namespace, key, admitted)
		}
	}
	return r, s.workspacesKeepWhatTheyRead()
}

func (s *sharing) judgeOf(t *tenant) *judge {
	return &judge{history: &history{world: s.world, cluster: t.cluster}}
}

func (s *sharing) workspacesKeepWhatTheyRead() error {
	s.look()
	for _, t := range s.tenants {
		if err := s.judgeOf(t).configsStay(); err != nil {
			return err
		}
		for key, workspace := range t.workspaces() {
			config := t.configOf(workspace)
			backend := config.Text("spec.configuration")
			if before, wasShared := s.backends[key]; wasShared && before != backend {
				return fmt.Errorf("%s %w: it went from\n%s\nto\n%s", key, errLostBackend, before, backend)
			}
			// An edit of the original reaches the Workspaces that refer to it, and no function can stop that.
			if s.backends[key] = backend; config.Name() == "default" {
				delete(s.backends, key)
			} else if !s.judgeOf(t).isGuarded(config, workspace) {
				return fmt.Errorf("%w: %s does not guard its config", errOrder, key)
			}
		}
	}
	return nil
}

// settle reconciles every XR until nothing more can change, and wants each Workspace that may have a token to have it.
func (s *sharing) settle() error {
	const rounds = 4
	for round := range rounds {
		if err := s.reconcilePlatform(); err != nil {
			return err
		}
		for _, t := range s.tenants {
			r, err := s.reconcileTenant(t)
			if err != nil {
				return err
			}
			for key, o := range t.sources {
				mayHaveIt := s.isAvailable(o) && (s.admitted[o] == "*" || s.admitted[o] == t.namespace)
				if round == rounds-1 && r.Fatal() == "" && mayHaveIt && !s.judgeOf(t).canRead(t.composed()[key], s.token(o)) {
					return fmt.Errorf("%w: %s lacks %s's token: %s", errStale, key, o.name, r.Message())
				}
			}
		}
	}
	return nil
}

func (s *sharing) run() error {
	for range eventsInAHistory {
		s.told = append(s.told, s.happen())
		// The XRs are reconciled in any order.
		var err error
		switch s.dice.IntN(3) {
		case 0:
			s.told, err = append(s.told, "(the platform is reconciled)"), s.reconcilePlatform()
		case 1:
			t := pick(s.history, s.tenants...)
			s.told = append(s.told, "("+t.namespace+" is reconciled)")
			_, err = s.reconcileTenant(t)
		default:
			s.told, err = append(s.told, "(all settles)"), s.settle()
		}
		if err != nil {
			return fmt.Errorf("%w\nafter:\n  %s", err, strings.Join(s.told, "\n  "))
		}
	}
	return s.end()
}

// end takes every Workspace and entry away, and wants nothing to be left.
func (s *sharing) end() error {
	clear(s.admitted)
	for range 2 {
		for _, t := range s.tenants {
			clear(t.sources)
			clear(t.destroying)
		}
		if err := s.settle(); err != nil {
			return err
		}
	}
	if left := s.cluster.own(); len(left) > 0 {
		return fmt.Errorf("%s %s is left", left[0].Text("kind"), left[0].Name())
	}
	return nil
}

func TestHistoriesOfSharedConfigs(t *testing.T) {
	for seed := range *histories / 3 {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			if err := newSharing(t, seed).run(); err != nil {
				t.Error(err)
			}
		})
	}
}
