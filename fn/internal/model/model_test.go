package model

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/function-git-access/function-git-access/test/rig"
)

var histories = flag.Uint64("histories", 60, "how many seeded histories to run")

const (
	eventsInAHistory = 30
	// Letting go of a config takes a reconcile for each Usage in its way.
	reconcilesToSettle = 8
)

func newHistory(t *testing.T, seed uint64) *history {
	t.Helper()
	h := &history{cluster: newCluster(t), dice: rand.New(rand.NewPCG(seed, 0))}
	h.world = &world{
		namespaced: pick(h, false, true), declaresConfig: pick(h, false, true), terraform: true, argocd: true,
		originalKey: "first", credentials: map[owner]*credential{},
		workspaces: map[string]workspace{}, applications: map[string]owner{},
	}
	for _, o := range owners {
		h.credentials[o] = &credential{listed: true}
	}
	h.told = []string{fmt.Sprintf("namespaced: %t, declares a config: %t", h.namespaced, h.declaresConfig)}
	return h
}

// run returns the first broken property, with the history that led to it.
func (h *history) run() error {
	j := &judge{history: h, backends: map[string]string{}, granted: map[string]map[owner]bool{}}
	for range eventsInAHistory {
		before := h.clone()
		what := pick(h, events...)(h)
		if what == "" {
			continue
		}
		h.told = append(h.told, what)
		// The next event often comes before the last has settled.
		last, err := j.reconcile(pick(h, 1, 2, reconcilesToSettle, reconcilesToSettle))
		if err != nil {
			return fmt.Errorf("%w\nafter:\n  %s", err, strings.Join(h.told, "\n  "))
		}
		// Users mostly undo what is refused. Otherwise little else would ever happen.
		if last.Fatal() != "" && h.dice.IntN(4) > 0 {
			h.world, h.told = before, append(h.told, "(refused, and undone)")
		}
	}
	return nil
}

// reconcile runs until nothing changes, or at most this often. Nothing in the
// world changes meanwhile, so no resource may go and come back.
func (j *judge) reconcile(times int) (last reconciliation, err error) {
	deleted := map[string]bool{}
	for range times {
		previous := last
		last = j.cluster.reconcile(j.world)
		if err := j.check(last); err != nil {
			return last, err
		}
		now := j.cluster.composed()
		for key := range last.before {
			deleted[key] = deleted[key] || now[key].Struct == nil
		}
		for key := range now {
			if deleted[key] {
				return last, fmt.Errorf("%w: %s was deleted and composed again", errFlaps, key)
			}
		}
		same := func(a, b rig.Object) bool { return proto.Equal(a.Struct, b.Struct) }
		if previous.RunFunctionResponse != nil && maps.EqualFunc(last.before, now, same) &&
			last.Message() == previous.Message() {
			return last, nil
		}
	}
	if times == reconcilesToSettle {
		return last, fmt.Errorf("%w: it has not settled after %d reconciles", errFlaps, times)
	}
	return last, nil
}

func TestHistories(t *testing.T) {
	for seed := range *histories {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			if err := newHistory(t, seed).run(); err != nil {
				t.Error(err)
			}
		})
	}
}

// This shows that the histories reach the guard, and that the model would notice its absence.
func TestHistoriesLoseStateWithoutTheBackendGuard(t *testing.T) {
	for seed := range *histories {
		h := newHistory(t, seed)
		h.guardIsOff = true
		if err := h.run(); errors.Is(err, errLostBackend) {
			t.Logf("seed %d: %v", seed, err)
			return
		}
	}
	t.Error("no Workspace lost its backend")
}
