package htpasswd

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const (
	// budget is the most that one call spends on bcrypt, so that other XRs get
	// their turn.
	budget = 15 * time.Second
	// reserve is left of a deadline for the rest of the call.
	reserve    = 100 * time.Millisecond
	hashLength = 60
	// A hash of cost 4 takes about this long, and each step doubles it.
	cheapestHash = 2 * time.Millisecond
)

// verified has the hash that was last seen to match a password. It is what
// makes a settled call free of bcrypt, and lets a retry go on where the last
// call stopped.
var verified = memo.New[string](32 << 20)

// A hasher spends one call's time.
type hasher struct {
	stopped  func() error
	deadline time.Time
}

func newHasher(ctx context.Context) hasher {
	h := hasher{stopped: ctx.Err, deadline: time.Now().Add(budget)}
	if deadline, ok := ctx.Deadline(); ok && deadline.Add(-reserve).Before(h.deadline) {
		h.deadline = deadline.Add(-reserve)
	}
	return h
}

func (h hasher) hasTimeFor(cost int) bool {
	return h.stopped() == nil && time.Until(h.deadline) > cheapestHash<<(cost-bcrypt.MinCost)
}

type file struct {
	lines lines
	// unfinished is true if time ran out, and lacksUsers if some user has no
	// line at all for that reason.
	unfinished, lacksUsers bool
}

// file has a line for each user of the available sources, and the old lines of those
// that are awaited. The owner keeps two Secrets from showing, by equal hashes, that
// they have the same password.
func (h hasher) file(owner string, sources []credential.UserSource, old lines, cost int) file {
	oldHashes := make(map[string]string, len(old))
	for _, l := range old {
		oldHashes[l.name] = l.hash
	}
	var f file
	isListed := make(map[string]bool, len(old))
	// New users go first, so that a restart cannot starve them.
	for _, wantKnown := range []bool{false, true} {
		for user, tag := range availableUsers(sources) {
			before, isKnown := oldHashes[user.Name.Reveal()]
			if isKnown != wantKnown {
				continue
			}
			hash, done := h.hash(owner, user, before, cost)
			isListed[user.Name.Reveal()] = true
			f.unfinished, f.lacksUsers = f.unfinished || !done, f.lacksUsers || hash == ""
			if hash != "" {
				f.lines = append(f.lines, line{name: user.Name.Reveal(), hash: hash, source: tag})
			}
		}
	}
	f.lines = append(f.lines, slices.DeleteFunc(old.awaited(sources), func(l line) bool { return isListed[l.name] })...)
	slices.SortFunc(f.lines, func(a, b line) int { return strings.Compare(a.name, b.name) })
	return f
}

func availableUsers(sources []credential.UserSource) iter.Seq2[credential.User, sourceTag] {
	return func(yield func(credential.User, sourceTag) bool) {
		for _, s := range sources {
			if s.Unavailable != nil {
				continue
			}
			tag := tagOf(s)
			for _, user := range s.Users {
				if !yield(user, tag) {
					return
				}
			}
		}
	}
}

// hash returns the observed hash while it verifies, and else a new one. Out of
// time, it returns the observed one unverified.
func (h hasher) hash(owner string, user credential.User, observed string, cost int) (hash string, done bool) {
	if ready, isHash := hashIn(user); isHash {
		return ready, true
	}
	id := memo.KeyOf(owner, user.Name.Reveal(), user.Password.Reveal())
	remembered, ok := verified.Get(id)
	if ok && remembered == observed {
		return observed, true
	}
	password := []byte(user.Password.Reveal())
	// Go's comparison takes junk after a hash, and any cost.
	observedCost, err := bcrypt.Cost([]byte(observed))
	if err != nil || len(observed) != hashLength || observedCost > v1alpha1.MaxBcryptCost {
		observed = ""
	}
	if observed != "" {
		if !h.hasTimeFor(observedCost) {
			return observed, false
		}
		if bcrypt.CompareHashAndPassword([]byte(observed), password) == nil {
			verified.Put(id, strings.Clone(observed), hashLength)
			return observed, true
		}
	}
	if rememberedCost, _ := bcrypt.Cost([]byte(remembered)); rememberedCost == cost {
		return remembered, true
	}
	if !h.hasTimeFor(cost) {
		// The old password is known to be wrong, so it must not work on.
		return "", false
	}
	fresh, err := bcrypt.GenerateFromPassword(password, cost)
	if err != nil {
		return "", false
	}
	verified.Put(id, string(fresh), hashLength)
	return string(fresh), true
}
